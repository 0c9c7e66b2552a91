// Reading and changing a list of options. A list is never changed in place.
import type { Option } from "../engine/types";

/** Options whose values are `KEY=VALUE`, and of which each key is a choice of its own. */
const KEYED = ["set", "column", "bands", "encoding"];
/** Options of which each value is a choice of its own. */
const REPEATED = ["where", "rank-within", "tell-apart"];

export function valuesOf(options: Option[], name: string): string[] {
  return options.filter(([known]) => known === name).map(([, value]) => value);
}

export function valueOf(options: Option[], name: string): string {
  return valuesOf(options, name).at(-1) ?? "";
}

/** The items of an option whose value is a comma-separated list. A header may hold a comma itself. */
export function itemsOf(value: string, headers: string[] = []): string[] {
  return headers.includes(value) ? [value] : value.split(",").filter(Boolean);
}

export function withValues(options: Option[], name: string, values: string[]): Option[] {
  const added = values.filter(Boolean).map((value): Option => [name, value]);
  return [...options.filter(([known]) => known !== name), ...added];
}

export function keyedValue(options: Option[], name: string, key: string): string | undefined {
  return valuesOf(options, name)
    .findLast((value) => value.startsWith(`${key}=`))
    ?.slice(key.length + 1);
}

export function withKeyed(options: Option[], name: string, key: string, values: string[]): Option[] {
  const others = options.filter(([known, value]) => known !== name || !value.startsWith(`${key}=`));
  return [...others, ...values.map((value): Option => [name, `${key}=${value}`])];
}

function choiceOf([name, value]: Option): string {
  if (REPEATED.includes(name)) return `${name} ${value}`;
  return KEYED.includes(name) && value.includes("=") ? `${name} ${value.split("=")[0]}` : name;
}

/** Takes a message's fixes in place of whatever was chosen about the same things. */
export function withFixes(options: Option[], fixes: Option[]): Option[] {
  const replaced = fixes.map(choiceOf);
  return [...options.filter((option) => !replaced.includes(choiceOf(option))), ...fixes];
}
