import type { Reading } from "../engine/types";
import { receive, replaceFile } from "../state/intake";
import { keyedValue, valueOf, valuesOf, withKeyed, withValues } from "../state/options";
import { messages, outcome } from "../state/outcome";
import { dialog } from "../state/screen";
import { change, changeFile, changeOptions, options, sourcesOf, work, type WorkFile } from "../state/work";
import { say, sayIfKnown } from "../words";
import { Button, Chips, FileButton, Fold, IconButton, SelectField, type Choice } from "./controls";
import { Icon } from "./Icon";
import { MessageCard } from "./Messages";
import { Preview } from "./Preview";
import { OptionSelect, orNone } from "./setup/fields";

const ENCODINGS = ["utf-8", "windows-1252", "macintosh", "utf-16le", "windows-1250", "windows-1251"] as const;

function remove(file: WorkFile): void {
  const files = work.value.files.filter((other) => other !== file);
  change({ files, options: withKeyed(options.value, "encoding", file.name, []) });
}

function changeUse(file: WorkFile, use: string): void {
  const changed = (other: WorkFile): WorkFile => {
    if (other === file) return { ...other, use: use === "roster" ? "roster" : "results", rosterSheet: "" };
    // There is one entry list, so the two trade places.
    return use === "roster" && other.use !== "published" ? { ...other, use: "results", rosterSheet: "" } : other;
  };
  change({ files: work.value.files.map(changed) });
}

function Encoding({ file }: { file: WorkFile }) {
  const forAll = valuesOf(options.value, "encoding").find((value) => !value.includes("="));
  return (
    <SelectField
      name="encoding"
      label={say("files.encoding")}
      value={keyedValue(options.value, "encoding", file.name) ?? forAll ?? "utf-8"}
      choices={ENCODINGS.map((name) => [name, say(`encoding.${name}`)])}
      onChange={(name) => changeOptions((all) => withKeyed(all, "encoding", file.name, [name]))}
    />
  );
}

function Sheets({ file, readings }: { file: WorkFile; readings: Reading[] }) {
  const names = new Set(readings.flatMap(({ sheet, other_sheets }) => [...(sheet ? [sheet] : []), ...other_sheets]));
  const all = [...names].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const isNamed = file.sheets.length > 0 && !file.sheets.includes("*");
  const read = readings.flatMap(({ sheet }) => (sheet && sheet !== file.rosterSheet ? sheet : []));
  const chosen = isNamed ? file.sheets : read;
  if (all.length < 2 && !isNamed && !file.rosterSheet) return null;
  const choices = (sheets: string[]) => sheets.map((name): Choice => [name, name]);
  const choose = (sheets: string[]) =>
    changeFile(file.name, { sheets: file.use === "results" ? sheets : sheets.slice(-1) });
  const unread = all.filter((name) => !chosen.includes(name));
  const mayHoldRoster = file.rosterSheet || (unread.length > 0 && sourcesOf(work.value, "roster").length === 0);
  return (
    <>
      <Chips
        name="sheets"
        label={say("files.sheets")}
        choices={choices(all.filter((name) => name !== file.rosterSheet))}
        chosen={chosen}
        onChange={choose}
      />
      {mayHoldRoster && (
        <SelectField
          name="roster-sheet"
          label={say("files.roster_sheet")}
          value={file.rosterSheet}
          choices={orNone(choices(unread))}
          onChange={(rosterSheet) => changeFile(file.name, { rosterSheet })}
        />
      )}
    </>
  );
}

function Tally({ reading }: { reading: Reading }) {
  if (!outcome.value?.ranked) return null;
  return (
    <ul class="tally">
      <li>
        <Icon name="check" />
        {say("files.counted", { count: reading.counted })}
      </li>
      {reading.left_out.map(({ reason, count }) => (
        <li>
          <Icon name="close" />
          {sayIfKnown(`left_out.${reason}`, { count }) ?? say("left_out.other", { count })}
        </li>
      ))}
    </ul>
  );
}

function FileCard({ file }: { file: WorkFile }) {
  const readings = outcome.value?.readings.filter((reading) => reading.file === file.name) ?? [];
  const others = work.value.files.filter((other) => other !== file && other.use !== "published");
  return (
    <section class="card stack" aria-label={file.name}>
      <div class="card-head">
        <Icon name={file.use === "roster" ? "people" : "files"} />
        <h2>{file.name}</h2>
        <FileButton name="replace" kind="quiet" onFiles={(files) => replaceFile(file, files)}>
          {say("files.replace")}
        </FileButton>
        <IconButton icon="trash" label={say("files.remove", { file: file.name })} onClick={() => remove(file)} />
      </div>
      <div class="file-choices">
        {(others.length > 0 || file.use === "roster") && (
          <SelectField
            name="use"
            label={say("files.use")}
            value={file.use}
            choices={[
              ["results", say("files.as_results")],
              ["roster", say("files.as_roster")],
            ]}
            onChange={(use) => changeUse(file, use)}
          />
        )}
        {readings.every((reading) => reading.is_text) && <Encoding file={file} />}
        <Sheets file={file} readings={readings} />
      </div>
      {messages.value
        .filter((message) => message.file === file.name)
        .map((message) => (
          <MessageCard message={message} />
        ))}
      {readings.map((reading) => (
        <div key={reading.sheet}>
          {readings.length > 1 && <h3>{reading.sheet}</h3>}
          <Preview reading={reading} />
          <Tally reading={reading} />
        </div>
      ))}
    </section>
  );
}

function Conventions() {
  const automatic: Choice = ["", say("files.automatic")];
  return (
    <div class="card flush">
      <Fold
        name="conventions"
        title={say("files.conventions")}
        open={["decimal", "dates", "delimiter"].some((name) => valueOf(options.value, name))}
      >
        <div class="file-choices">
          <OptionSelect
            name="decimal"
            label={say("files.decimal")}
            choices={[automatic, ["dot", "7.5"], ["comma", "7,5"]]}
          />
          <OptionSelect
            name="dates"
            label={say("files.dates")}
            choices={[automatic, ["dmy", say("files.dmy")], ["mdy", say("files.mdy")]]}
          />
          <OptionSelect
            name="delimiter"
            label={say("files.delimiter")}
            choices={[
              automatic,
              ...(["comma", "semicolon", "tab", "bar", "space"] as const).map((name): Choice => [
                name,
                say(`delimiter.${name}`),
              ]),
            ]}
          />
        </div>
      </Fold>
    </div>
  );
}

export function FilesScreen() {
  const files = work.value.files.filter((file) => file.use !== "published");
  const elsewhere = messages.value.filter(
    ({ severity, file }) => severity === "error" && !files.some(({ name }) => name === file),
  );
  return (
    <div class="screen stack">
      <div class="screen-head">
        <div>
          <h1>{say("files.title")}</h1>
          <p>{say("files.about")}</p>
        </div>
        <div class="buttons">
          <FileButton name="more" icon="plus" several onFiles={(chosen) => receive(chosen)}>
            {say("files.add")}
          </FileButton>
          <Button icon="paste" onClick={() => (dialog.value = "paste")}>
            {say("files.paste")}
          </Button>
          <FileButton name="roster" icon="people" onFiles={(chosen) => receive(chosen, "roster")}>
            {say("files.add_roster")}
          </FileButton>
        </div>
      </div>
      {elsewhere.map((message) => (
        <MessageCard message={message} />
      ))}
      {files.map((file) => (
        <FileCard key={file.name} file={file} />
      ))}
      {valueOf(options.value, "column") && (
        <div class="buttons">
          <Button icon="undo" onClick={() => changeOptions((all) => withValues(all, "column", []))}>
            {say("files.reset_roles")}
          </Button>
        </div>
      )}
      <Conventions />
    </div>
  );
}
