// What is in view. None of it is kept.
import { signal } from "@preact/signals";
import { Interruption, Refusal } from "../engine/client";
import type { Cell } from "../engine/types";
import { capitalised, say } from "../words";
import type { Work } from "./work";

export type Screen = "table" | "setup" | "files" | "decisions" | "publish";

export const screen = signal<Screen>("table");
export const dialog = signal<"sports" | "rules" | "paste" | "forget" | null>(null);
/** A rules file that was dropped with a mistake in it, for the editor to open. */
export const draftRules = signal<string | null>(null);
/** The competitor whose panel is open. */
export const openRow = signal<{ who: string; shown: string; categories: Cell[] } | null>(null);

/** `before` is the work that undoing what it reports would go back to. */
export const toast = signal<{ text: string; failure?: boolean; before?: Work } | null>(null);

export function goTo(next: Screen): void {
  screen.value = next;
  scrollTo(0, 0);
}

export function failureText(error: unknown): string {
  if (error instanceof Refusal) {
    const { file, text } = error.said;
    return file ? `${file}: ${text}` : capitalised(text);
  }
  return say(error instanceof Interruption && error.why === "cancelled" ? "trouble.cancelled" : "trouble.crashed");
}

/** Runs something that the user asked for, and tells them if it fails. */
export function attempt(action: () => Promise<unknown>): void {
  action().catch((error: unknown) => (toast.value = { text: failureText(error), failure: true }));
}
