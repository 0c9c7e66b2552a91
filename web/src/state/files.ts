// How the work's files change. There is at most one entry list, and one published table.
import type { NamedBlob } from "../engine/client";
import type { Option } from "../engine/types";
import type { Use, Work, WorkFile } from "./work";

export function workFile({ name, blob }: NamedBlob, use: Use, sheets: string[] = []): WorkFile {
  return { name, blob, use, sheets, rosterSheet: "", id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
}

export function withFile(to: Work, file: WorkFile): Work {
  const stays = (other: WorkFile) => other.name !== file.name && (file.use === "results" || other.use !== file.use);
  const others = to.files.filter(stays).map((other) => (file.use === "roster" ? { ...other, rosterSheet: "" } : other));
  return { ...to, files: [...others, file], awaited: to.awaited.filter(({ use }) => use !== file.use) };
}

/** A corrected file takes the place of the old one, and of its name in any choice about it. */
export function withReplacement(to: Work, old: WorkFile, file: NamedBlob): Work {
  const replacement = { ...workFile(file, old.use, old.sheets), rosterSheet: old.rosterSheet };
  const files = to.files.filter((other) => other.id === old.id || other.name !== file.name);
  const renamed = ([name, value]: Option): Option => {
    const isAboutIt = name === "encoding" && value.startsWith(`${old.name}=`);
    return [name, isAboutIt ? file.name + value.slice(old.name.length) : value];
  };
  return {
    ...to,
    files: files.map((other) => (other.id === old.id ? replacement : other)),
    options: to.options.map(renamed),
  };
}

/** Makes an entry list of the file that a set-up names as one, if it is among the files. */
export function withAwaitedRoster(to: Work): Work {
  const named = to.awaited.find(({ use }) => use === "roster");
  const file = to.files.find(({ name }) => name === named?.name);
  if (!named || !file) return to;
  const hasOtherResults = to.files.some((other) => other !== file && other.use === "results");
  if (!named.sheet || hasOtherResults)
    return withFile(to, { ...file, use: "roster", sheets: named.sheet ? [named.sheet] : [] });
  return {
    ...withFile(to, { ...file, rosterSheet: named.sheet }),
    awaited: to.awaited.filter((other) => other !== named),
  };
}
