// Keeps the work in the browser's own database, across reloads and restarts.
import { batch, effect, signal } from "@preact/signals";
import { createStore, delMany, get, keys, setMany, type UseStore } from "idb-keyval";
import { browserLanguage, language, languages } from "../words";
import { earlier, later, NO_WORK, work, type Work, type WorkFile } from "./work";

/** A file's bytes are under its id, so that a change of an option does not write them again. */
interface Stored {
  work: Omit<Work, "files"> & { files: Omit<WorkFile, "blob">[] };
  /** Only if it is not the browser's. */
  language: string | null;
}

const KEY = "work-1";
/** Some browsers never answer when storage is blocked. */
const PATIENCE_MS = 10_000;

export const storage = signal<"saved" | "saving" | "failed">("saved");

let store: UseStore | undefined;
const opened = (): UseStore => (store ??= createStore("standings", "work"));

async function read(): Promise<{ work: Work; language: string | null }> {
  const stored = await get<Stored>(KEY, opened());
  if (!stored) return { work: NO_WORK, language: null };
  const files: WorkFile[] = [];
  for (const file of stored.work.files) {
    const bytes = await get<ArrayBuffer>(file.id, opened());
    if (!bytes) throw new Error("a stored file is missing");
    files.push({ ...file, blob: new Blob([bytes]) });
  }
  return { work: { ...NO_WORK, ...stored.work, files }, language: stored.language };
}

async function write(current: Work, chosenLanguage: string): Promise<void> {
  const present = await keys<string>(opened());
  const entries: [string, unknown][] = [];
  const files: Stored["work"]["files"] = [];
  for (const { blob, ...file } of current.files) {
    if (!present.includes(file.id)) entries.push([file.id, await blob.arrayBuffer()]);
    files.push(file);
  }
  const stored: Stored = {
    work: { ...current, files },
    language: chosenLanguage === browserLanguage ? null : chosenLanguage,
  };
  const isBlank = current === NO_WORK && stored.language === null;
  if (!isBlank) await setMany([...entries, [KEY, stored]], opened());
  const needed = isBlank ? [] : [KEY, ...files.map((file) => file.id)];
  const unneeded = present.filter((key) => !needed.includes(key));
  await delMany(unneeded, opened());
}

function keep(): void {
  let writing = Promise.resolve();
  let latest = 0;
  let isRestored = true;
  effect(() => {
    const [current, chosenLanguage] = [work.value, language.value];
    // What was just read is not written back, least of all if it could not be read.
    if (isRestored) return void (isRestored = false);
    const turn = ++latest;
    if (storage.peek() === "saved") storage.value = "saving";
    writing = writing.then(async () => {
      if (turn !== latest) return;
      try {
        await write(current, chosenLanguage);
        if (turn === latest) storage.value = "saved";
      } catch {
        storage.value = "failed";
      }
    });
  });
}

export async function restoreAndKeep(): Promise<void> {
  try {
    const late = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS));
    const found = await Promise.race([read(), late]);
    work.value = found.work;
    language.value = languages.find(({ code }) => code === found.language)?.code ?? browserLanguage;
  } catch {
    storage.value = "failed";
  }
  keep();
}

/** Forgets the work and its history, here and in the browser's database. */
export function forget(): void {
  batch(() => {
    work.value = NO_WORK;
    earlier.value = [];
    later.value = [];
  });
}
