// Asks the app's WebAssembly engine some questions, outside a browser.
// Standard input is JSON: `files`, from each name to its path, and `questions`. Standard output is a list of replies.
import { readFileSync } from "node:fs";
import { Engine, initSync } from "../../web/generated/engine.js";

globalThis.reportProgress = () => {};
initSync({ module: readFileSync(new URL("../../web/generated/engine_bg.wasm", import.meta.url)) });

const { files, questions } = JSON.parse(readFileSync(0, "utf8"));
const engine = new Engine();
for (const [name, path] of Object.entries(files)) engine.add_file(name, readFileSync(path));
const replies = questions.map((question) => {
  const reply = JSON.parse(engine.ask(JSON.stringify(question)));
  const bytes = engine.take_bytes();
  return bytes ? { answer: Buffer.from(bytes).toString("latin1") } : reply;
});
process.stdout.write(JSON.stringify(replies));
