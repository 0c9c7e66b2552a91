// What the engine is asked, and what it answers. These mirror the types of web/job.

/** An option as the command names it, without its dashes, and its value. */
export type Option = [name: string, value: string];

export type RulesSource = { built_in: string } | { text: string };

export interface Source {
  name: string;
  sheet: string | null;
}

export type Cell = [header: string, value: string];

export interface Decision {
  competitor: string;
  decision: string;
  value: string;
  reason: string;
  event: string;
  others: Cell[];
}

export interface Job {
  rules: RulesSource;
  results: Source[];
  roster: Source | null;
  decisions: Decision[];
  options: Option[];
  language: string;
}

export interface Message {
  severity: "error" | "warning" | "note";
  code: string;
  text: string;
  file: string | null;
  sheet: string | null;
  line: number | null;
  column: number | null;
  header: string | null;
  excerpt: string | null;
  /** The position in the job of the decision that it is about. */
  decision: number | null;
  hints: { text: string; fixes: Option[] }[];
}

export interface Named {
  name: string;
  label: string;
}

export interface Parameter extends Named {
  about: string;
  default: string;
  choices: string[];
  required: boolean;
  /** All rules take it. */
  common: boolean;
}

export interface Form {
  name: string;
  about: string;
  text: string;
  roles: Named[];
  repeatable_roles: string[];
  parameters: Parameter[];
  criteria: Named[];
  main: Named | null;
  is_timed: boolean;
  adjustable: Named[];
  awards: Named[];
  statuses: string[];
  has_matches: boolean;
}

export interface Reading {
  file: string;
  sheet: string | null;
  other_sheets: string[];
  is_roster: boolean;
  is_text: boolean;
  header_line: number;
  columns: { header: string; role: string | null; in_setup: boolean; added: boolean; numeric: boolean }[];
  rows: { line: number; cells: string[] }[];
  counted: number;
  left_out: { reason: string; count: number; lines: number[] }[];
}

export interface Outcome {
  ranked: boolean;
  form: Form | null;
  readings: Reading[];
  events: string[];
  messages: Message[];
}

export interface Column {
  header: string;
  label: string;
  kind: string;
  numeric: boolean;
  hidden: boolean;
}

export interface Row {
  who: string;
  medal: string | null;
  cells: string[];
  struck: number[];
}

export interface Section {
  heading: string | null;
  categories: Cell[];
  size: number;
  columns: number[];
  rows: Row[];
}

export interface Excerpt {
  total: number;
  title: string | null;
  notices: string[];
  notes: string[];
  small_print: string[];
  columns: Column[];
  sections: Section[];
}

export interface Audit {
  text: string;
  differences: number;
  messages: Message[];
}

export interface OpenedSetup {
  rules: RulesSource;
  options: Option[];
  roster: Source | null;
  decisions: Source | null;
}

/** Each question's own fields, and its answer. Every question also carries the job. */
export interface Questions {
  sports: [object, { name: string; about: string }[]];
  fits: [object, string[]];
  rank: [object, Outcome];
  describe: [object, Form];
  excerpt: [{ find: string; skip: number; take: number }, Excerpt];
  explain: [{ who: string[] }, string];
  audit: [{ against: Source; top: number | null }, Audit];
  write: [{ format: string }, Uint8Array<ArrayBuffer>];
  save: [{ decisions_file: string }, { rules: string; decisions: string | null }];
  open_setup: [{ file: string }, OpenedSetup];
  open_decisions: [{ file: Source }, Decision[] | null];
}

export type ToWorker =
  | { engine: string }
  | { question: { ask: keyof Questions; job: Job }; add: { name: string; blob: Blob }[]; drop: string[] };

export type FromWorker = { progress: number } | { answer: unknown } | { refusal: Message } | { crash: string };
