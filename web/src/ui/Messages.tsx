// What the engine says, with its fixes as buttons.
import type { ComponentChildren } from "preact";
import { Refusal } from "../engine/client";
import type { Message, Option } from "../engine/types";
import { withFixes } from "../state/options";
import { outcome } from "../state/outcome";
import { failureText, goTo } from "../state/screen";
import { change, changeFile, changeOptions, work } from "../state/work";
import { capitalised, say } from "../words";
import { Button } from "./controls";
import { Icon } from "./Icon";

interface NoticeProps {
  severity: Message["severity"] | "success";
  text: string;
  place?: string;
  children?: ComponentChildren;
}

export function Notice({ severity, text, place, children }: NoticeProps) {
  return (
    <div class={`notice ${severity}`} role={severity === "error" ? "alert" : undefined}>
      <Icon name={severity === "success" ? "check" : severity} />
      <div>
        <p class="said">{text}</p>
        {place && <p class="place">{place}</p>}
        {children}
      </div>
    </div>
  );
}

function placeOf({ file, sheet, line, header, decision }: Message): string {
  if (decision !== null) return say("message.decision", { who: work.value.decisions[decision]?.competitor ?? "" });
  const parts = [file, sheet, line !== null && say("message.row", { line: String(line) }), header];
  return parts.filter(Boolean).join(" › ");
}

function applyFixes(fixes: Option[], { file }: Message): void {
  const sheets = fixes.filter(([name]) => name === "sheet").map(([, sheet]) => sheet);
  if (file && sheets.length) changeFile(file, { sheets });
  else changeOptions((options) => withFixes(options, fixes));
}

export function removeDecision(at: number): void {
  change({ decisions: work.value.decisions.filter((_, other) => other !== at) });
}

interface CardProps {
  message: Message;
  /** The file is not in view, so the message offers to show it. */
  linked?: boolean;
  /** It is about something not yet part of the work, which its fixes would not reach. */
  plain?: boolean;
  children?: ComponentChildren;
}

export function MessageCard({ message, linked, plain, children }: CardProps) {
  const { severity, text, hints, decision } = message;
  const advice = hints.filter((hint) => hint.fixes.length === 0);
  const fixes = hints.filter((hint) => hint.fixes.length > 0);
  const isOfFile = outcome.value?.readings.some(({ file }) => file === message.file);
  return (
    <Notice severity={severity} text={capitalised(text)} place={plain ? undefined : placeOf(message)}>
      {advice.map((hint) => (
        <p class="advice">{capitalised(hint.text)}</p>
      ))}
      {!plain && (
        <div class="buttons">
          {fixes.map((hint, at) => (
            <Button
              kind={severity === "error" && at === 0 ? "primary" : undefined}
              onClick={() => applyFixes(hint.fixes, message)}
            >
              {capitalised(hint.text)}
            </Button>
          ))}
          {decision !== null && <Button onClick={() => removeDecision(decision)}>{say("decisions.remove")}</Button>}
          {linked && isOfFile && (
            <Button kind="quiet" onClick={() => goTo("files")}>
              {say("message.show")}
            </Button>
          )}
          {children}
        </div>
      )}
    </Notice>
  );
}

export function Failure({ failure }: { failure: unknown }) {
  if (failure instanceof Refusal) return <MessageCard message={failure.said} plain />;
  return failure ? <Notice severity="error" text={failureText(failure)} /> : null;
}
