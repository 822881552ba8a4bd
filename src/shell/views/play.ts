import { h, render } from "preact";
import type { Game } from "../../host/game.ts";
import type { Run } from "../../time/run.ts";
import { type Cabinet, withOwnActions } from "../cabinet/cabinet.ts";
import { CabinetView } from "./cabinet_view.tsx";
import type { DevHook } from "./dev_hook.ts";
import { acceptDrops } from "./input/drops.ts";
import { mayDiscard } from "../editor/editing.ts";
import { openFiles, watchText } from "../files/file_actions.ts";
import { readAll } from "../files/browser_files.ts";
import { GestureListener } from "./input/gestures.ts";
import { listenToShellKeys } from "./input/keys.ts";
import { replayInLink } from "../files/link.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { pauseForAbsence } from "./input/actions.ts";
import { listenToShellPad } from "./input/pad.ts";
import { warnOfSlowFrames } from "./slow_frames.ts";
import { createTonePlayer, listenToMenus } from "./sounds.ts";
import { createRoot } from "./widgets/root.ts";
import { Shell } from "../state/shell.ts";
import { effect } from "@preact/signals";
import { DEV_HOOK } from "../../host/dev_mode.ts";
import { wantsLessMotion } from "../../host/motion.ts";
import { mount } from "../../host/mount.ts";
import { EditorState } from "../editor/editor_state.ts";
import { Online } from "../online/online.ts";
import { browserTab, relayOfPage } from "../online/tab.ts";
import { collectExitCopies, leaveExitCopy } from "../storage/exit_copy.ts";
import { pageStorage } from "../storage/page_storage.ts";

/** Options of {@link play}. */
export interface PlayOptions<Settings = unknown> {
  /** Gives every run this seed, in place of a fresh one. */
  readonly seed?: number;
  /** Called when the player wins or loses: to send `run.record()` to a server, say. */
  onEnd?(run: Run<Settings>): void;
  /** Adds an Exit button, which calls this. */
  onExit?(): void;
  /** The address of a relay for online play. The default is the page's own, and `""` is none. */
  readonly relay?: string;
  /** @internal Whether the caller opens the game anew whenever the page's address changes. */
  readonly routed?: boolean;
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
  { seed, onEnd, onExit, relay = relayOfPage(), ...internal }: PlayOptions<NoInfer<Settings>> = {},
): Playing<Settings> {
  const cabinet = withOwnActions("game" in subject ? subject : { game: subject }),
    { game } = cabinet;
  const life = new AbortController(), { signal } = life;
  const root = createRoot(parent, "q-cabinet", signal);
  root.style.setProperty("--field", `#${game.background.toString(16).padStart(6, "0")}`);

  const editing = Object.assign(
    new Shell(cabinet, pageStorage(), signal, {
      seed,
      onEnd,
      wantsLessMotion,
      playTone: createTonePlayer(signal),
    }),
    { editor: new EditorState() },
  );
  const online = new Online(editing, { relay, tab: browserTab() });
  const shell = Object.assign(editing, { online }), { stage } = shell;
  render(h(CabinetView, { shell, onExit }), root);
  signal.addEventListener(
    "abort",
    effect(() => {
      const { name, dialog } = stage.screen.value;
      root.dataset.screen = dialog ?? name;
    }),
  );

  async function start(): Promise<void> {
    const canvas = root.querySelector("canvas")!;
    const listener = cabinet.gestures && new GestureListener(shell, cabinet.gestures, canvas);
    const mounted = await mount(listener?.game ?? game, canvas, {
      keys: root,
      paused: true,
      settings: cabinet.demoSettings,
      onTick: () => shell.ticked(),
      onEnd: () => shell.ended(),
      onHidden: () => (pauseForAbsence(shell), shell.keepUp()),
      onError: (error) => stage.fail(error),
      onWarning: (warning) => (console.warn(warning), shell.notices.say(warning.message)),
    });
    if (signal.aborted) return mounted.destroy();
    signal.addEventListener("abort", () => mounted.destroy());
    await shell.attempt(() => collectExitCopies(game.name, shell.data.unfinished));
    if (signal.aborted) return;
    await shell.open(mounted);
    if (signal.aborted) return;
    if (mounted.renderer === "canvas2d") warnOfSlowFrames(shell);
    await shell.attempt(async () => {
      const linked = await replayInLink(game.name, location.hash, shell.word);
      if (linked) await watchText(shell, linked, shell.word("linkName"));
    });
    const followLink = (): Promise<void> => shell.attempt(() => online.followLink());
    if (signal.aborted) return;
    if (!internal.routed) addEventListener("hashchange", followLink, { signal });
    followLink();
    (Reflect.get(globalThis, DEV_HOOK) as DevHook | undefined)?.(shell, mounted, root);
  }
  const opened = start().catch((error) => stage.fail(error));
  const openTexts: Playing<Settings>["openTexts"] = (files, messages) =>
    opened.then(() => shell.attempt(() => openFiles(shell, files, messages)));
  async function open(files: readonly File[]): Promise<void> {
    const problems: string[] = [];
    await openTexts(await readAll(files, problems, shell.word), problems);
  }

  listenToShellKeys(shell, root, signal);
  listenToShellPad(shell, root, signal);
  listenToMenus(shell, root, signal);
  acceptDrops(root, open, signal);
  addEventListener("blur", () => {
    shell.games.holdRewind(false);
    if (!game.turnBased) pauseForAbsence(shell);
  }, { signal });
  addEventListener("pagehide", () => {
    shell.keepUp();
    const copy = shell.autosave.unconfirmed;
    if (copy) addEventListener("pageshow", leaveExitCopy(game.name, copy), { signal, once: true });
  }, { signal });
  const hasUnsavedWork = (): boolean => !!shell.editor.draft.value?.unsaved;
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork()) event.preventDefault();
  }, { signal });

  return {
    get run(): Run<Settings> | undefined {
      return shell.stage.display.value?.run;
    },
    openFiles: open,
    openTexts,
    get hasUnsavedWork(): boolean {
      return hasUnsavedWork();
    },
    mayLeave: () => mayDiscard(shell),
    destroy(): void {
      if (signal.aborted) return;
      life.abort();
      render(null, root);
    },
  };
}
