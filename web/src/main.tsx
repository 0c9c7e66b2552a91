import { render } from "preact";
import { followWork } from "./state/outcome";
import { restoreAndKeep } from "./state/storage";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/start.css";
import "./styles/table.css";
import "./styles/screens.css";
import { App } from "./ui/App";

void restoreAndKeep().then(() => {
  followWork();
  const root = document.getElementById("app");
  if (root) render(<App />, root);
});
