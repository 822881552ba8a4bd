import { h, render } from "preact";
import type { Game } from "../host/game.ts";
import type { Run } from "../time/run.ts";
import type { Cabinet } from "./cabinet.ts";
import { CabinetView } from "./cabinet_view.tsx";
import { acceptDrops } from "./files.ts";
import { listenToMenuPad } from "./pad_menus.ts";
import { isTyping, runShortcut, type Shortcuts } from "./panel.tsx";
import { createRoot } from "./root.ts";
import { Session } from "./session.ts";

/** Options of {@link play}. */
export interface PlayOptions {
  /** Gives every run this seed, in place of a fresh one. */
  readonly seed?: number;
  /** Adds an Exit button, which calls this. */
  onExit?(): void;
}

/** A game in its shell. */
export interface Playing<Settings> {
  /** The run on the screen: the player's, or the demo behind the title. */
  readonly run: Run<Settings> | undefined;
  /** Opens files as if they had been dropped on the game. */
  openFiles(files: readonly File[]): Promise<void>;
  /** Removes the game and frees all that it holds. */
  destroy(): void;
}

function shortcutsOf(session: Session): Shortcuts {
  const pause = (): void => session.pause(), mute = (): void => session.toggleMuted();
  if (session.screen === "splash") {
    return {
      Enter: () => session.showTitle(),
      Space: () => session.showTitle(),
    };
  }
  if (session.screen !== "playing") return { KeyM: mute };
  const taken = Object.values(session.cabinet.game.actions).flatMap(({ keys = [] }) => keys);
  const shortcuts = { Escape: pause, KeyP: pause, KeyR: () => session.start(), KeyM: mute };
  return Object.fromEntries(Object.entries(shortcuts).filter(([code]) => !taken.includes(code)));
}

/** Fills an element with a game and all that surrounds it: menus, pause, touch buttons, ranking. */
export function play<Settings>(
  subject: Game<Settings> | Cabinet<Settings>,
  parent: HTMLElement,
  { seed, onExit }: PlayOptions = {},
): Playing<Settings> {
  const cabinet: Cabinet = "game" in subject ? subject : { game: subject };
  const life = new AbortController(), { signal } = life;
  const root = createRoot(parent, "q-cabinet", signal);
  root.style.setProperty("--field", `#${cabinet.game.background.toString(16).padStart(6, "0")}`);

  const session = new Session(cabinet, () => {
    if (signal.aborted) return;
    root.dataset.screen = session.dialog ?? session.screen;
    render(h(CabinetView, { session, onExit }), root);
    if (document.activeElement === document.body) root.focus({ preventScroll: true });
  }, seed);
  session.changed();
  const opened = session.open(root.querySelector("canvas")!, root);
  const openFiles = (files: readonly File[]): Promise<void> =>
    opened.then(() => session.openFiles(files));

  root.addEventListener(
    "keydown",
    (event) => event.repeat || runShortcut(event, shortcutsOf(session)),
    { signal },
  );
  root.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping(event)) openFiles([new File([text], "Pasted text")]);
  }, { signal });
  addEventListener("blur", () => cabinet.game.turnBased || session.pause(), { signal });
  acceptDrops(root, openFiles, signal);
  listenToMenuPad(root, () => session.screen !== "playing", signal);

  return {
    get run(): Run<Settings> | undefined {
      return session.mounted?.run;
    },
    openFiles,
    destroy(): void {
      if (signal.aborted) return;
      life.abort();
      render(null, root);
      session.destroy();
    },
  };
}
