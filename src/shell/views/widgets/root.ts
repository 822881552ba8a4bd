import base from "../styles/base.css" with { type: "text" };
import buttons from "../styles/buttons.css" with { type: "text" };
import editor from "../styles/editor.css" with { type: "text" };
import game from "../styles/game.css" with { type: "text" };
import keys from "../styles/keys.css" with { type: "text" };
import levelBar from "../styles/level_bar.css" with { type: "text" };
import levelPicker from "../styles/level_picker.css" with { type: "text" };
import library from "../styles/library.css" with { type: "text" };
import lobby from "../styles/lobby.css" with { type: "text" };
import menus from "../styles/menus.css" with { type: "text" };
import notices from "../styles/notices.css" with { type: "text" };
import online from "../styles/online.css" with { type: "text" };
import rewind from "../styles/rewind.css" with { type: "text" };
import theme from "../styles/theme.css" with { type: "text" };
import touch from "../styles/touch.css" with { type: "text" };
import { watchFocus } from "./focus.ts";

/** The later ones override the earlier. */
const STYLES = [
  theme,
  base,
  lobby,
  game,
  levelBar,
  rewind,
  notices,
  menus,
  levelPicker,
  keys,
  touch,
  buttons,
  library,
  editor,
  online,
];

/** Adds the shell's own element, with its styles, to `parent`, until `signal` aborts. */
export function createRoot(parent: HTMLElement, kind: string, signal: AbortSignal): HTMLElement {
  const root = Object.assign(document.createElement("div"), {
    className: `q-shell ${kind}`,
    tabIndex: -1,
  });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES.join(""));
  document.adoptedStyleSheets.push(sheet);
  parent.append(root);
  watchFocus(root, signal);
  signal.addEventListener("abort", () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
    root.remove();
  });
  return root;
}
