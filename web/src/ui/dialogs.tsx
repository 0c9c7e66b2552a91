// The small questions.
import { useState } from "preact/hooks";
import { decide, receiveText, undecided } from "../state/intake";
import { page, search } from "../state/outcome";
import { dialog, goTo } from "../state/screen";
import { forget } from "../state/storage";
import { listed, say } from "../words";
import { Action, Button, Dialog } from "./controls";

export function closeDialog(): void {
  dialog.value = null;
}

export function PasteDialog() {
  const [text, setText] = useState("");
  const use = () => {
    closeDialog();
    receiveText(text);
  };
  return (
    <Dialog title={say("paste.title")} onClose={closeDialog}>
      <label class="field">
        <span>{say("paste.how")}</span>
        <textarea
          name="pasted"
          rows={9}
          wrap="off"
          spellcheck={false}
          autofocus
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="buttons end">
        <Button kind="primary" disabled={!text.trim()} onClick={use}>
          {say("paste.use")}
        </Button>
      </div>
    </Dialog>
  );
}

export function PurposeDialog() {
  const names = undecided.value.map((file) => file.name);
  return (
    <Dialog
      title={say("purpose.title", { count: names.length, files: listed(names) })}
      onClose={() => (undecided.value = [])}
    >
      <div class="actions">
        <Action
          icon="redo"
          title={say("purpose.replacement")}
          about={say("purpose.replacement_about")}
          onClick={() => decide("replacement")}
        />
        <Action
          icon="plus"
          title={say("purpose.results")}
          about={say("purpose.results_about")}
          onClick={() => decide("results")}
        />
        {names.length === 1 && (
          <>
            <Action
              icon="people"
              title={say("purpose.roster")}
              about={say("purpose.roster_about")}
              onClick={() => decide("roster")}
            />
            <Action
              icon="search"
              title={say("purpose.published")}
              about={say("purpose.published_about")}
              onClick={() => decide("published")}
            />
          </>
        )}
      </div>
    </Dialog>
  );
}

export function ForgetDialog() {
  const confirm = () => {
    closeDialog();
    forget();
    search.value = "";
    page.value = 0;
    goTo("table");
  };
  return (
    <Dialog title={say("forget.title")} onClose={closeDialog}>
      <p>{say("forget.about")}</p>
      <div class="buttons end">
        <Button onClick={closeDialog}>{say("cancel")}</Button>
        <Button kind="danger" icon="trash" onClick={confirm}>
          {say("forget.confirm")}
        </Button>
      </div>
    </Dialog>
  );
}
