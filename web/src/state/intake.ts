// Files that are dropped, chosen or pasted: what each is for, and how it joins the work.
import { signal } from "@preact/signals";
import { Refusal, type NamedBlob } from "../engine/client";
import { listed, say } from "../words";
import { withAwaitedRoster, withFile, withReplacement, workFile } from "./files";
import { attempt, dialog, draftRules, goTo, toast } from "./screen";
import { ask, change, NO_WORK, sourcesOf, work, type Use, type Work, type WorkFile } from "./work";

/** The engine has 4 GB to work in, and holds the files as well as what it makes of them. */
const LIMIT_MB = 200;

export type Purpose = Use | "replacement" | "decisions";

/** Files whose purpose only the user can tell. */
export const undecided = signal<NamedBlob[]>([]);

async function withDecisions(to: Work, file: NamedBlob): Promise<Work | null> {
  const sheet = to.awaited.find(({ use }) => use === "decisions")?.sheet ?? null;
  const read = await ask("open_decisions", { file: { name: file.name, sheet } }, to, [file]);
  if (!read) return null;
  const known = to.decisions.map((decision) => JSON.stringify(decision));
  const decisions = [...to.decisions, ...read.filter((decision) => !known.includes(JSON.stringify(decision)))];
  return { ...to, decisions, awaited: to.awaited.filter(({ use }) => use !== "decisions") };
}

/** Takes a rules file. Its set-up, if it has one, replaces the choices made here. */
export async function withRules(to: Work, file: NamedBlob): Promise<Work> {
  const { rules, options, roster, decisions } = await ask("open_setup", { file: file.name }, to, [file]);
  const awaited: Work["awaited"] = [];
  if (roster && sourcesOf(to, "roster").length === 0) awaited.push({ ...roster, use: "roster" });
  if (decisions && to.decisions.length === 0) awaited.push({ ...decisions, use: "decisions" });
  const kept = to.options.filter(([name]) => !["set", "column", "hide"].includes(name));
  return withAwaitedRoster({ ...to, rules, guessing: false, options: options.length ? options : kept, awaited });
}

async function withPurpose(to: Work, files: NamedBlob[], purpose: Purpose): Promise<Work> {
  const results = to.files.filter((file) => file.use === "results");
  if (purpose === "replacement") {
    if (results[0] && files[0] && results.length === 1 && files.length === 1)
      return withReplacement(to, results[0], files[0]);
    return withPurpose({ ...to, files: to.files.filter((file) => file.use !== "results") }, files, "results");
  }
  for (const file of files) {
    if (purpose === "decisions") {
      const next = await withDecisions(to, file);
      if (!next) toast.value = { text: say("intake.not_decisions", { file: file.name }), failure: true };
      to = next ?? to;
    } else {
      const sheet = to.awaited.find(({ use }) => use === purpose)?.sheet;
      to = withFile(to, workFile(file, purpose, sheet ? [sheet] : []));
    }
  }
  return to;
}

/** The first files of a job are its results, unless one alone fits no sport: that is the entry list. */
async function withFirstFiles(to: Work, files: NamedBlob[]): Promise<Work> {
  const unfit: NamedBlob[] = [];
  if (files.length > 1 && "built_in" in to.rules && to.awaited.length + sourcesOf(to, "roster").length === 0) {
    for (const file of files) {
      const fits = await ask("fits", {}, { ...NO_WORK, files: [workFile(file, "results")] });
      if (fits.length === 0) unfit.push(file);
    }
  }
  for (const file of files) {
    to = withFile(to, workFile(file, unfit.length === 1 && unfit[0] === file ? "roster" : "results"));
  }
  return to;
}

async function withAnyFiles(to: Work, files: NamedBlob[]): Promise<Work> {
  const isRules = (file: NamedBlob) => file.name.toLowerCase().endsWith(".toml");
  const hadResults = to.files.some((file) => file.use === "results");
  const taken: string[] = [];
  const unknown: NamedBlob[] = [];
  for (const file of files.filter(isRules)) {
    try {
      to = await withRules(to, file);
      taken.push(file.name);
    } catch (error) {
      if (!(error instanceof Refusal) || error.said.line === null) throw error;
      draftRules.value = await file.blob.text();
      dialog.value = "rules";
    }
  }
  for (const file of files.filter((file) => !isRules(file))) {
    const old = to.files.find(({ name }) => name === file.name);
    const awaited = to.awaited.find(({ name }) => name === file.name);
    let next: Work | null;
    if (awaited?.use === "roster") next = withFile(to, workFile(file, "results"));
    else if (old) next = withReplacement(to, old, file);
    else next = await withDecisions(to, file);
    if (next) taken.push(file.name);
    else unknown.push(file);
    to = next ?? to;
  }
  if (!hadResults) return withAwaitedRoster(await withFirstFiles(to, unknown));
  undecided.value = unknown;
  const said = files.some(isRules) ? "intake.taken_rules" : "intake.taken";
  if (taken.length) toast.value = { text: say(said, { files: listed(taken) }), before: work.value };
  return withAwaitedRoster(to);
}

/** A copy, since the file on the disk may change or go while the work lasts. */
async function copies(files: File[]): Promise<NamedBlob[]> {
  const copied: NamedBlob[] = [];
  let bytes = 0;
  for (const file of work.value.files) {
    if (!files.some(({ name }) => name === file.name)) bytes += file.blob.size;
  }
  for (const file of files) {
    bytes += file.size;
    if (bytes > LIMIT_MB * 1e6) {
      toast.value = { text: say("intake.too_large", { file: file.name, limit: LIMIT_MB }), failure: true };
      return [];
    }
    // Files of one name from two folders are two files.
    let name = file.name;
    for (let copy = 2; copied.some((other) => other.name === name); copy++)
      name = file.name.replace(/(\.\w+)?$/, ` (${copy})$1`);
    try {
      copied.push({ name, blob: new Blob([await file.arrayBuffer()]) });
    } catch {
      toast.value = { text: say("intake.unreadable", { file: file.name }), failure: true };
      return [];
    }
  }
  return copied;
}

async function take(files: NamedBlob[], purpose?: Purpose): Promise<void> {
  if (files.length === 0) return;
  const before = work.value;
  const next = await (purpose ? withPurpose(before, files, purpose) : withAnyFiles(before, files));
  if (next !== before) change(next);
  if (!before.files.some((file) => file.use === "results")) goTo("table");
  if (purpose === "published") goTo("decisions");
}

export function receive(files: File[], purpose?: Purpose): void {
  attempt(async () => take(await copies(files), purpose));
}

export function decide(purpose: Purpose): void {
  const files = undecided.value;
  undecided.value = [];
  attempt(() => take(files, purpose));
}

export function replaceFile(old: WorkFile, files: File[]): void {
  attempt(async () => {
    const [file] = await copies(files);
    if (file) change(withReplacement(work.value, old, file));
  });
}

export function receiveText(text: string): void {
  let name = say("intake.pasted");
  for (let copy = 2; work.value.files.some((file) => file.name === `${name}.txt`); copy++) {
    name = `${say("intake.pasted")} ${copy}`;
  }
  if (text.trim()) receive([new File([text], `${name}.txt`)]);
}
