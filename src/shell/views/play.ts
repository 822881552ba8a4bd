import { h, render } from "preact";
import type { Game } from "../../host/game.ts";
import type { Run } from "../../time/run.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import { CabinetView } from "./cabinet_view.tsx";
import { DEV_HOOK, type DevHook } from "./dev_hook.ts";
import { acceptDrops } from "./input/drops.ts";
import { mayDiscard } from "../editor/editing.ts";
import { openFiles, watchText } from "../files/file_actions.ts";
import { readAll } from "../files/browser_files.ts";
import { listenToShellKeys } from "./input/keys.ts";
import { replayInLink } from "../files/link.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { listenToMenuPad } from "./input/pad_menus.ts";
import { isTyping } from "./widgets/panel.tsx";
import { createRoot } from "./widgets/root.ts";
import { Session } from "../state/shell.ts";

/** Options of {@link play}. */
export interface PlayOptions<Settings = unknown> {
  /** Gives every run this seed, in place of a fresh one. */
  readonly seed?: number;
  /** Called when the player wins or loses: to send `run.record()` to a server, say. */
  onEnd?(run: Run<Settings>): void;
  /** Adds an Exit button, which calls this. */
  onExit?(): void;
}

/** A game in its shell. */
export interface Playing<Settings> {
  /** The run on the screen: the player's, a replay, or the demo behind the title. */
  readonly run: Run<Settings> | undefined;
  /** Opens files as if they had been dropped on the game. */
  openFiles(files: readonly File[]): Promise<void>;
  /** @internal As `openFiles`, with `messages` to show beside its own. */
  openTexts(files: readonly TextFile[], messages: readonly string[]): Promise<void>;
  /** @internal Whether leaving would lose what is in the editor. */
  readonly hasUnsavedWork: boolean;
  /** @internal Asks the player, if there is unsaved work. */
  mayLeave(): Promise<boolean>;
  /** Removes the game and frees all that it holds. */
  destroy(): void;
}

/** Fills an element with a game and all that surrounds it: menus, touch buttons, saves, replays. */
export function play<Settings>(
  subject: Game<Settings> | Cabinet<Settings>,
  parent: HTMLElement,
  { seed, onEnd, onExit }: PlayOptions<NoInfer<Settings>> = {},
): Playing<Settings> {
  const cabinet: Cabinet = "game" in subject ? subject : { game: subject }, { game } = cabinet;
  const life = new AbortController(), { signal } = life;
  const root = createRoot(parent, "q-cabinet", signal);
  root.style.setProperty("--field", `#${game.background.toString(16).padStart(6, "0")}`);

  const session = new Session(cabinet, () => {
    if (signal.aborted) return;
    root.dataset.screen = session.dialog ?? session.screen;
    // A game in play does not take back a focus that the player has moved elsewhere on the page.
    const mayFocus = !session.atPlay || root.contains(document.activeElement);
    render(h(CabinetView, { session, onExit }), root);
    const active = document.activeElement!;
    if (
      (mayFocus && active === document.body) ||
      (root.contains(active) && active.matches(":disabled"))
    ) {
      root.focus({ preventScroll: true });
    }
  }, { seed, onEnd });
  session.changed();

  const opened = session.open(root.querySelector("canvas")!, root).then(() =>
    session.attempt(async () => {
      if (!session.mounted || signal.aborted) return;
      const linked = await replayInLink(game.name, location.hash);
      if (linked) watchText(session, linked, "The link");
    })
  ).then(() =>
    session.mounted && !signal.aborted &&
    (Reflect.get(globalThis, DEV_HOOK) as DevHook | undefined)?.(session, root, signal)
  );
  const openTexts: Playing<Settings>["openTexts"] = (files, messages) =>
    opened.then(() => session.attempt(() => openFiles(session, files, messages)));
  async function open(files: readonly File[]): Promise<void> {
    const problems: string[] = [];
    await openTexts(await readAll(files, problems), problems);
  }

  listenToShellKeys(session, root, signal);
  listenToMenuPad(root, () => session.screen !== "playing" || !session.atPlay, signal);
  acceptDrops(root, open, signal);
  root.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping(event)) open([new File([text], "Pasted text")]);
  }, { signal });
  addEventListener("blur", () => game.turnBased || session.pause(), { signal });
  addEventListener("beforeunload", (event) => session.draft?.unsaved && event.preventDefault(), {
    signal,
  });

  return {
    get run(): Run<Settings> | undefined {
      return session.mounted?.run;
    },
    openFiles: open,
    openTexts,
    get hasUnsavedWork(): boolean {
      return !!session.draft?.unsaved;
    },
    mayLeave: () => mayDiscard(session),
    destroy(): void {
      if (signal.aborted) return;
      life.abort();
      render(null, root);
      session.destroy();
    },
  };
}
