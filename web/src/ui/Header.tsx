import { dialog, goTo, screen, type Screen } from "../state/screen";
import { earlier, hasResults, later, NO_WORK, redo, undo, work } from "../state/work";
import { language, languages, say } from "../words";
import { IconButton } from "./controls";
import { Icon, Logo } from "./Icon";

const SCREENS: Screen[] = ["table", "setup", "files", "decisions", "publish"];

function Tabs() {
  const counts: Partial<Record<Screen, number>> = {
    files: work.value.files.filter((file) => file.use !== "published").length,
    decisions: work.value.decisions.length,
  };
  return (
    <nav aria-label={say("tabs.label")}>
      {SCREENS.map((name) => (
        <button
          key={name}
          type="button"
          data-tab={name}
          aria-current={screen.value === name && "page"}
          onClick={() => goTo(name)}
        >
          <Icon name={name} />
          <span>{say(`tabs.${name}`)}</span>
          {!!counts[name] && <span class="count">{counts[name]}</span>}
        </button>
      ))}
    </nav>
  );
}

export function Header() {
  const hasHistory = earlier.value.length + later.value.length > 0;
  return (
    <header class="bar">
      <div class="brand">
        <Logo />
        <span>Standings</span>
      </div>
      {hasResults.value && <Tabs />}
      <div class="tools">
        {(hasResults.value || hasHistory) && (
          <>
            <IconButton icon="undo" label={say("undo")} disabled={earlier.value.length === 0} onClick={undo} />
            <IconButton icon="redo" label={say("redo")} disabled={later.value.length === 0} onClick={redo} />
          </>
        )}
        <select
          name="language"
          aria-label={say("language")}
          value={language.value}
          onChange={(event) => (language.value = event.currentTarget.value)}
        >
          {languages.map(({ code, name }) => (
            <option value={code} lang={code}>
              {name}
            </option>
          ))}
        </select>
        {work.value !== NO_WORK && (
          <button
            type="button"
            class="button forget"
            title={say("forget.button")}
            onClick={() => (dialog.value = "forget")}
          >
            <Icon name="trash" />
            <span>{say("forget.button")}</span>
          </button>
        )}
      </div>
    </header>
  );
}
