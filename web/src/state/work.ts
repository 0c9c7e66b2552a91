// Everything that the user has given or chosen, as one value, and its history.
import { batch, computed, signal } from "@preact/signals";
import { askEngine, type NamedBlob } from "../engine/client";
import type { Decision, Job, Option, Questions, RulesSource, Source } from "../engine/types";
import { language } from "../words";

export type Use = "results" | "roster" | "published";

export interface WorkFile extends NamedBlob {
  /** Changes with the content. */
  id: string;
  use: Use;
  /** None means whichever has the columns. */
  sheets: string[];
  /** The sheet that is the entry list, in a workbook of results that has one. */
  rosterSheet: string;
}

export interface Work {
  files: WorkFile[];
  rules: RulesSource;
  /** The sport follows the files until the user chooses one, or makes a choice that belongs to it. */
  guessing: boolean;
  options: Option[];
  decisions: Decision[];
  /** Files that an opened set-up names, and that have not been given yet. */
  awaited: (Source & { use: "roster" | "decisions" })[];
}

export const NO_WORK: Work = {
  files: [],
  rules: { built_in: "contest" },
  guessing: true,
  options: [],
  decisions: [],
  awaited: [],
};

const HISTORY = 100;

export const work = signal(NO_WORK);
export const earlier = signal<Work[]>([]);
export const later = signal<Work[]>([]);
export const options = computed(() => work.value.options);
export const hasResults = computed(() => work.value.files.some((file) => file.use === "results"));

let lastField: Element | null = null;

/** Makes a change that can be undone. All that is typed in one field is one step. */
export function change(changed: Partial<Work>): void {
  const field = document.activeElement?.matches("input[type=text]") ? document.activeElement : null;
  batch(() => {
    if (!field || field !== lastField) earlier.value = [...earlier.value.slice(-HISTORY), work.value];
    later.value = [];
    work.value = { ...work.value, ...changed };
  });
  lastField = field;
}

export function changeOptions(edit: (options: Option[]) => Option[]): void {
  const changed = edit(options.value);
  const belongsToSport = changed.some(([name]) => name === "set" || name === "column");
  change({ options: changed, guessing: work.value.guessing && !belongsToSport });
}

export function changeFile(name: string, changed: Partial<WorkFile>): void {
  change({ files: work.value.files.map((file) => (file.name === name ? { ...file, ...changed } : file)) });
}

function step(from: typeof earlier, to: typeof earlier): void {
  const next = from.value.at(-1);
  if (!next) return;
  lastField = null;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, work.value];
    work.value = next;
  });
}

export const undo = (): void => step(earlier, later);
export const redo = (): void => step(later, earlier);

export function sourcesOf(of: Work, use: Use): Source[] {
  const sources = ({ name, sheets }: WorkFile): Source[] =>
    sheets.length ? sheets.map((sheet) => ({ name, sheet })) : [{ name, sheet: null }];
  const found = of.files.filter((file) => file.use === use).flatMap(sources);
  for (const { name, rosterSheet } of of.files) {
    if (use === "roster" && rosterSheet) found.push({ name, sheet: rosterSheet });
  }
  return found;
}

function jobOf(of: Work): Job {
  return {
    rules: of.rules,
    results: sourcesOf(of, "results"),
    roster: sourcesOf(of, "roster")[0] ?? null,
    decisions: of.decisions,
    options: of.options,
    language: language.peek(),
  };
}

/** Asks the engine about the work, or about what the work would be after a change. */
export function ask<Name extends keyof Questions>(
  name: Name,
  fields: Questions[Name][0],
  about: Work = work.peek(),
  otherFiles: NamedBlob[] = [],
): Promise<Questions[Name][1]> {
  return askEngine(name, fields, jobOf(about), [...about.files, ...otherFiles]);
}
