//! Bytes to text, a block at a time. Nothing is guessed: the encoding is UTF-8, the file's own, or the one named.

use crate::base::error::{Error, Location, Result};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::io::{ErrorKind, Read};

/// Spare room after the text, so that a block can be padded without being moved.
const PADDING: usize = 128;
/// The most room that is reserved ahead of what has been read.
const LARGEST_LEAP: usize = 1 << 20;

/// The encoding to read a file in.
pub(super) struct Encoded {
    pub(super) encoding: &'static Encoding,
    pub(super) file: String,
}

pub(crate) struct Text {
    /// Gone once it is exhausted, so that many small files do not hold as many handles.
    reader: Option<Box<dyn Read + Send>>,
    decoder: Decoder,
    encoded: Encoded,
    bytes: Vec<u8>,
    /// Decoded and not yet taken.
    pub(crate) pending: String,
    /// The error that stopped the reading, just after the pending text.
    pub(crate) failure: Option<Error>,
    /// The failure is that the file ends in the middle of a character.
    pub(super) ends_mid_character: bool,
}

impl Text {
    pub(super) fn new(reader: Box<dyn Read + Send>, encoded: Encoded) -> Self {
        Self::with_decoder(reader, encoded.encoding.new_decoder_without_bom_handling(), encoded)
    }

    /// Text that no option governs: UTF-8, unless it has a byte-order mark.
    pub(super) fn utf8(reader: Box<dyn Read + Send>) -> Self {
        let encoded = Encoded { encoding: UTF_8, file: String::new() };
        Self::with_decoder(reader, UTF_8.new_decoder(), encoded)
    }

    fn with_decoder(reader: Box<dyn Read + Send>, decoder: Decoder, encoded: Encoded) -> Self {
        let (bytes, pending) = (vec![0; 96 << 10], String::new());
        Self { reader: Some(reader), decoder, encoded, bytes, pending, failure: None, ends_mid_character: false }
    }

    /// All the text, if it is no longer than `most`.
    pub(super) fn whole(mut self, most: usize, too_large: impl FnOnce() -> Error) -> Result<String> {
        self.fill(most + 1);
        match self.failure {
            Some(failure) => Err(failure.at(Location::default().line(u64::from(line_ends(&self.pending)) + 1))),
            None if self.pending.len() > most => Err(too_large()),
            None => Ok(self.pending),
        }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.reader.is_none()
    }

    /// Reads until there is this much pending text, or no more.
    pub(crate) fn fill(&mut self, wanted: usize) {
        while self.pending.len() < wanted && !self.is_exhausted() {
            match self.read(wanted - self.pending.len()) {
                Ok(true) => {}
                outcome => (self.reader, self.bytes, self.failure) = (None, Vec::new(), outcome.err()),
            }
        }
    }

    /// Returns whether there may be more.
    fn read(&mut self, wanted: usize) -> Result<bool> {
        let (Some(reader), most) = (&mut self.reader, wanted.min(self.bytes.len())) else { return Ok(false) };
        let count = match reader.read(&mut self.bytes[..most]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            outcome => outcome.map_err(|error| Error::io(&error))?,
        };
        let mut bytes = &self.bytes[..count];
        loop {
            // Each size that a buffer passes through takes fresh pages, so a long text leaps to the size wanted.
            let room = if count == self.bytes.len() { wanted.min(LARGEST_LEAP) } else { 0 };
            self.pending.reserve(room.max(bytes.len()) + PADDING);
            let (result, read) =
                self.decoder.decode_to_string_without_replacement(bytes, &mut self.pending, count == 0);
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => return Ok(count > 0),
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(length, after) => {
                    self.ends_mid_character = count == 0;
                    let at = (count - bytes.len()).saturating_sub(usize::from(length + after));
                    return Err(self.encoded.misfit(&self.bytes[..count], at));
                }
            }
        }
    }

    pub(crate) fn abandon(&mut self) {
        (self.reader, self.pending) = (None, String::new());
    }

    /// Takes the first `length` bytes of the pending text.
    pub(crate) fn take(&mut self, length: usize) -> String {
        let rest = self.pending.split_off(length);
        std::mem::replace(&mut self.pending, rest)
    }

    /// Passes over the first `length` bytes of the pending text.
    pub(crate) fn skip(&mut self, length: usize) {
        self.pending.drain(..length);
    }
}

/// The bytes up to the last line break, and the number of the line after it if that has anything.
pub(super) fn without_unfinished_line(
    mut reader: impl Read,
    encoding: &'static Encoding,
) -> Result<(Vec<u8>, Option<u32>)> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map_err(|error| Error::io(&error))?;
    let breaks: [&[u8]; 2] = match encoding {
        _ if encoding == UTF_16LE => [b"\n\0", b"\r\0"],
        _ if encoding == UTF_16BE => [b"\0\n", b"\0\r"],
        _ => [b"\n", b"\r"],
    };
    let unit = breaks[0].len();
    let Some(last_break) = bytes.chunks_exact(unit).rposition(|character| breaks.contains(&character)) else {
        return Ok((bytes, None));
    };
    let unfinished = bytes.split_off((last_break + 1) * unit);
    let decoded = |bytes| encoding.decode_without_bom_handling(bytes).0;
    let waiting = (!decoded(&unfinished).trim().is_empty()).then(|| line_ends(&decoded(&bytes)) + 1);
    Ok((bytes, waiting))
}

/// The lines of a text, which may end in LF, CRLF or a lone CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The line ends in some text: LF, CRLF or a lone CR.
pub(crate) fn line_ends(text: &str) -> u32 {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .count() as u32
}
