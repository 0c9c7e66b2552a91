// A rules file as text, checked as it is typed.
import { useEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../engine/client";
import { withRules } from "../state/intake";
import { withFixes } from "../state/options";
import { form, ownParameters } from "../state/outcome";
import { attempt, draftRules } from "../state/screen";
import { ask, change, work } from "../state/work";
import { language, say } from "../words";
import { Button, Dialog } from "./controls";
import { closeDialog } from "./dialogs";
import { Failure, Notice } from "./Messages";
import { useAnswer } from "./useAnswer";

const PAUSE_MS = 300;

function close(): void {
  draftRules.value = null;
  closeDialog();
}

/** An edit keeps the choices made in the set-up, except those about parameters and roles that are gone. */
async function use(text: string): Promise<void> {
  const before = work.value;
  const next = await withRules({ ...before, options: [] }, { name: "rules.toml", blob: new Blob([text]) });
  const edited = await ask("describe", {}, next);
  const gone = ownParameters(form.value).filter((name) => !ownParameters(edited).includes(name));
  const kept = before.options.filter(([option, value]) => {
    if (option === "set") return !gone.some((name) => value.startsWith(`${name}=`));
    return option !== "column" || edited.roles.some(({ name }) => value.startsWith(`${name}=`));
  });
  change({ ...next, options: withFixes(kept, next.options) });
  close();
}

export function RulesEditor() {
  const { rules } = work.value;
  const [text, setText] = useState(draftRules.value ?? ("text" in rules ? rules.text : (form.value?.text ?? "")));
  const check = () => ask("describe", {}, { ...work.value, rules: { text } });
  const { answer, failure } = useAnswer(check, [text, language.value], PAUSE_MS);
  const mistake = failure instanceof Refusal ? failure.said : undefined;
  const marked = useRef<HTMLDivElement>(null);
  const showMistake = () => marked.current?.scrollIntoView({ block: "center", inline: "start" });
  useEffect(() => {
    if (!document.activeElement?.matches("textarea")) showMistake();
  }, [mistake?.line]);
  return (
    <Dialog title={say("rules.title")} kind="wide" onClose={close}>
      <p class="soft">{say("rules.about")}</p>
      <div class="editor">
        <div>
          <div class="lines" aria-hidden="true">
            {text.split("\n").map((line, at) =>
              at + 1 === mistake?.line ? (
                <div class="mistake" ref={marked}>
                  {line}
                </div>
              ) : (
                <div>{line}</div>
              ),
            )}
          </div>
          <textarea
            name="rules-text"
            aria-label={say("rules.title")}
            aria-invalid={!!mistake}
            value={text}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </div>
      </div>
      <div class="verdicts stack tight">
        {answer ? <Notice severity="success" text={say("rules.good")} /> : <Failure failure={failure} />}
        {mistake?.excerpt && <pre tabIndex={0}>{mistake.excerpt}</pre>}
      </div>
      <div class="buttons end">
        {mistake?.line && (
          <Button kind="quiet" onClick={showMistake}>
            {say("rules.go_to", { line: String(mistake.line) })}
          </Button>
        )}
        <Button onClick={close}>{say("cancel")}</Button>
        <Button kind="primary" disabled={!answer} onClick={() => attempt(() => use(text))}>
          {say("rules.use")}
        </Button>
      </div>
    </Dialog>
  );
}
