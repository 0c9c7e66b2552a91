import { useState } from "preact/hooks";
import { valueOf } from "../state/options";
import { excerpt, hasTable, search, settled, warnings } from "../state/outcome";
import { attempt, goTo, toast } from "../state/screen";
import { ask, options, work } from "../state/work";
import { language, say } from "../words";
import { Action, Button, IconButton, useModal } from "./controls";
import { Failure, Notice } from "./Messages";
import { Trouble } from "./TableScreen";
import { useAnswer } from "./useAnswer";

/** A page with more rows is slow to lay out, and would hold up the app that it is shown in. */
const PREVIEW_ROWS = 1000;
const SHOWN_ROWS = 20_000;

function fileName(ending: string): string {
  const words = valueOf(options.value, "title").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [say("publish.file")];
  return words.join("-").toLowerCase().slice(0, 80) + ending;
}

function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  toast.value = { text: say("publish.downloaded", { file: name }) };
}

function downloadTable(format: string, ending: string): void {
  attempt(async () => download(fileName(ending), await ask("write", { format })));
}

function downloadSetup(part: "rules" | "decisions"): void {
  const decisions = fileName(`-${say("publish.decisions_file")}.csv`);
  attempt(async () => {
    const saved = await ask("save", { decisions_file: decisions });
    download(part === "rules" ? fileName(".toml") : decisions, saved[part] ?? "");
  });
}

/** The published page, unless it would have more than `most` rows. */
async function pageText(most: number): Promise<string | null> {
  const total = search.peek() ? (await ask("excerpt", { find: "", skip: 0, take: 0 })).total : excerpt.peek()?.total;
  return (total ?? 0) > most ? null : new TextDecoder().decode(await ask("write", { format: "html" }));
}

function withPage(use: (html: string) => void): void {
  attempt(async () => {
    const html = await pageText(SHOWN_ROWS);
    if (html) use(html);
    else toast.value = { text: say("publish.too_long", { limit: SHOWN_ROWS }), failure: true };
  });
}

function print(html: string): void {
  document.querySelector("iframe.printing")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "printing", srcdoc: html, inert: true });
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

/** The page's own projector mode, on the whole screen. It ends when the page leaves that mode. */
function Projector({ html, onClose }: { html: string; onClose: () => void }) {
  const element = useModal();
  const begin = ({ contentWindow: shown, parentElement }: HTMLIFrameElement) => {
    if (!shown) return;
    shown.location.hash = "projector";
    shown.addEventListener("hashchange", () => shown.location.hash.startsWith("#projector") || onClose());
    shown.focus();
    // On the whole screen, the browser keeps Escape for itself.
    parentElement?.addEventListener("fullscreenchange", () => (document.fullscreenElement ? shown.focus() : onClose()));
    // Without it, the window is still filled.
    parentElement?.requestFullscreen?.().catch(() => undefined);
  };
  return (
    <dialog ref={element} class="projector" aria-label={say("publish.projector")} onCancel={onClose}>
      <div>
        <iframe title={say("publish.projector")} srcdoc={html} onLoad={(event) => begin(event.currentTarget)} />
        <IconButton icon="close" label={say("close")} onClick={onClose} />
      </div>
    </dialog>
  );
}

function PagePreview() {
  const { answer, failure } = useAnswer(() => pageText(PREVIEW_ROWS), [settled.value, language.value]);
  return (
    <div class="card flush page-preview">
      <p class="eyebrow">{say("publish.preview")}</p>
      {answer && <iframe title={say("publish.preview")} srcdoc={answer} sandbox="allow-scripts" />}
      {answer === null && <p class="empty">{say("publish.no_preview")}</p>}
      <Failure failure={failure} />
    </div>
  );
}

function Keep() {
  return (
    <section class="stack tight">
      <h2 class="eyebrow">{say("publish.keep")}</h2>
      <div class="actions">
        <Action
          icon="setup"
          title={say("publish.setup")}
          about={say("publish.setup_about")}
          onClick={() => downloadSetup("rules")}
        />
        {work.value.decisions.length > 0 && (
          <Action
            icon="decisions"
            title={say("publish.decisions")}
            about={say("publish.decisions_about")}
            onClick={() => downloadSetup("decisions")}
          />
        )}
      </div>
    </section>
  );
}

export function PublishScreen() {
  const [projected, setProjected] = useState<string | null>(null);
  if (!hasTable.value) {
    return (
      <div class="screen narrow stack">
        <h1>{say("trouble.title")}</h1>
        <Trouble />
        <Keep />
      </div>
    );
  }
  return (
    <div class="screen publish">
      <div class="stack">
        <h1>{say("tabs.publish")}</h1>
        {warnings.value.length > 0 && (
          <Notice severity="warning" text={say("publish.warnings", { count: warnings.value.length })}>
            <div class="buttons">
              <Button onClick={() => goTo("table")}>{say("publish.see_warnings")}</Button>
            </div>
          </Notice>
        )}
        <section class="stack tight">
          <h2 class="eyebrow">{say("publish.download")}</h2>
          <div class="actions">
            <Action
              icon="page"
              title={say("publish.html")}
              about={say("publish.html_about")}
              onClick={() => downloadTable("html", ".html")}
            />
            <Action
              icon="table"
              title={say("publish.xlsx")}
              about={say("publish.xlsx_about")}
              onClick={() => downloadTable("xlsx", ".xlsx")}
            />
            <Action
              icon="files"
              title={say("publish.csv")}
              about={say("publish.csv_about")}
              onClick={() => downloadTable("csv", ".csv")}
            />
          </div>
        </section>
        <section class="stack tight">
          <h2 class="eyebrow">{say("publish.show")}</h2>
          <div class="actions">
            <Action
              icon="print"
              title={say("publish.print")}
              about={say("publish.print_about")}
              onClick={() => withPage(print)}
            />
            <Action
              icon="projector"
              title={say("publish.projector")}
              about={say("publish.projector_about")}
              onClick={() => withPage(setProjected)}
            />
          </div>
        </section>
        <Keep />
      </div>
      <PagePreview />
      {projected && <Projector html={projected} onClose={() => setProjected(null)} />}
    </div>
  );
}
