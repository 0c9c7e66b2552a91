// The interface's words, from lang/*/app.toml.
import { signal } from "@preact/signals";
import all from "../generated/words.json";

export type Key = keyof typeof all.en;
type Phrase = string | Record<string, string>;
type Values = Record<string, string | number>;

const phrases: Record<string, Record<string, Phrase> | undefined> = all;

export const languages = Object.entries(all).map(([code, words]) => ({ code, name: words.language_name }));

const ofBrowser = navigator.languages.map((tag) => tag.split("-")[0] ?? "").find((code) => code in all);
export const browserLanguage = ofBrowser ?? "en";
export const language = signal(browserLanguage);

/** A phrase whose key is made at run time, and may not exist. */
export function sayIfKnown(key: string, values: Values = {}): string | undefined {
  let phrase = phrases[language.value]?.[key] ?? phrases.en?.[key];
  if (typeof phrase === "object") {
    phrase = phrase[new Intl.PluralRules(language.value).select(Number(values.count))] ?? phrase.other;
  }
  return phrase?.replace(/\{(\w+)\}/g, (_, name: string) => (values[name] ?? "").toLocaleString(language.value));
}

export function say(key: Key, values: Values = {}): string {
  return sayIfKnown(key, values) ?? key;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `best_lap` as "Best lap", for a name that has no words of its own. */
export function tidied(name: string): string {
  return capitalised(name.replaceAll(/[_-]/g, " "));
}

export function listed(items: string[]): string {
  return new Intl.ListFormat(language.value).format(items);
}
