// Bytes as text, five characters for four. Base64 would make the page a quarter of a megabyte larger.
// The alphabet has nothing that a script element or a string literal would have to escape.
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#%&()*+,-.:;=>?@[]^_{|";

/**
 * The first character says how many bytes of padding end the last group.
 * @param {Uint8Array} bytes
 */
export function encode(bytes) {
  const padded = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  padded.set(bytes);
  const groups = new DataView(padded.buffer);
  let text = String(padded.length - bytes.length);
  for (let at = 0; at < padded.length; at += 4) {
    for (let place = 85 ** 4; place >= 1; place /= 85) text += DIGITS[Math.floor(groups.getUint32(at) / place) % 85];
  }
  return text;
}

/** @param {string} text */
export function decode(text) {
  const values = new Uint8Array(128);
  [...DIGITS].forEach((digit, value) => (values[digit.charCodeAt(0)] = value));
  const groups = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
  for (let at = 0, read = 1; read < text.length; at += 4) {
    let group = 0;
    for (let digit = 0; digit < 5; digit++) group = group * 85 + (values[text.charCodeAt(read++)] ?? 0);
    groups.setUint32(at, group);
  }
  return new Uint8Array(groups.buffer, 0, groups.byteLength - Number(text[0]));
}
