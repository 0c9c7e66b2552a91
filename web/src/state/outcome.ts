// Keeps the engine's answer in step with the work.
import { batch, computed, effect, signal } from "@preact/signals";
import { Interruption, Refusal } from "../engine/client";
import type { Excerpt, Form, Outcome } from "../engine/types";
import { language } from "../words";
import { valuesOf } from "./options";
import { ask, hasResults, sourcesOf, work, type Work } from "./work";

export const PAGE_ROWS = 100;

export const outcome = signal<Outcome | null>(null);
export const excerpt = signal<Excerpt | null>(null);
/** The work that the outcome is of. It lags behind while the engine runs. */
export const settled = signal<Work | null>(null);
export const interruption = signal<Interruption["why"] | null>(null);
/** The built-in sports that can read the results, the likeliest first. */
export const fitting = signal<string[]>([]);
export const search = signal("");
export const page = signal(0);

export const form = computed(() => outcome.value?.form ?? null);
export const messages = computed(() => outcome.value?.messages ?? []);
export const warnings = computed(() => messages.value.filter((message) => message.severity === "warning"));
export const hasTable = computed(() => excerpt.value !== null && work.value.awaited.length === 0);

/** The columns of the results and the roster, which the set-up can name. */
export const inputColumns = computed(() => {
  const all = (outcome.value?.readings ?? []).flatMap((reading) => reading.columns);
  return all.filter(({ header }, at) => header && all.findIndex((other) => other.header === header) === at);
});

/** The names of the parameters that belong to these rules, and not to all. */
export function ownParameters(rules: Form | null): string[] {
  return rules?.parameters.filter(({ common }) => !common).map(({ name }) => name) ?? [];
}

/** The distinct values of a column in the first rows. */
export function valuesSeen(header: string): string[] {
  const seen = (outcome.value?.readings ?? []).flatMap(({ columns, rows }) => {
    const at = columns.findIndex((column) => column.header === header);
    return rows.map(({ cells }) => cells[at] ?? "");
  });
  return [...new Set(seen)].filter(Boolean);
}

const retries = signal(0);

export function retry(): void {
  retries.value++;
}

let fittedTo = "";

async function guessSport(of: Work): Promise<void> {
  const ids = of.files.filter((file) => file.use === "results").map((file) => file.id);
  const reading = ["encoding", "delimiter"].map((name) => valuesOf(of.options, name));
  const inputs = JSON.stringify([ids, sourcesOf(of, "results"), reading]);
  if (inputs !== fittedTo) {
    fitting.value = await ask("fits", {}, of);
    fittedTo = inputs;
  }
  const [best] = fitting.value;
  const isBest = "built_in" in of.rules && of.rules.built_in === best;
  if (of === work.peek() && of.guessing && best && !isBest) work.value = { ...of, rules: { built_in: best } };
}

async function excerptOf(of: Work): Promise<Excerpt> {
  const part = await ask("excerpt", { find: search.peek(), skip: page.peek() * PAGE_ROWS, take: PAGE_ROWS }, of);
  if (page.peek() * PAGE_ROWS >= part.total) page.value = 0;
  return part;
}

function show(of: Work, answer: Outcome | null, table: Excerpt | null): void {
  batch(() => {
    settled.value = of;
    // A mistake typed in the box of one event must not take the boxes away.
    outcome.value = answer && !answer.ranked ? { ...answer, events: outcome.peek()?.events ?? [] } : answer;
    excerpt.value = table;
    interruption.value = null;
  });
}

async function refresh(): Promise<void> {
  const of = work.peek();
  if (!hasResults.peek()) return show(of, null, null);
  await guessSport(of);
  if (of !== work.peek()) return;
  const answer = await ask("rank", {}, of);
  if (of !== work.peek()) return;
  try {
    show(of, answer, answer.ranked ? await excerptOf(of) : null);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show(of, { ...answer, ranked: false, messages: [error.said, ...answer.messages] }, null);
  }
}

let running = false;
let outdated = false;

/** Changes made while the engine runs are answered together. */
async function refreshUntilCurrent(): Promise<void> {
  running = true;
  while (outdated) {
    outdated = false;
    try {
      await refresh();
    } catch (error) {
      // Changes made during a cancelled run must not start it again.
      outdated = false;
      batch(() => {
        settled.value = work.peek();
        outcome.value = null;
        excerpt.value = null;
        interruption.value = error instanceof Interruption ? error.why : "crashed";
      });
    }
  }
  running = false;
}

export function followWork(): void {
  effect(() => {
    void [work.value, language.value, search.value, page.value, retries.value];
    outdated = true;
    if (!running) queueMicrotask(() => void (running || refreshUntilCurrent()));
  });
}
