import { perform } from "../../files/perform.ts";
import { runShortcut, type Shortcuts } from "../widgets/panel.tsx";
import type { Session } from "../../state/shell.ts";
import { viewerShortcuts } from "../viewer.tsx";

const REWIND_KEY = "Backspace";

function timeShortcuts(session: Session): Shortcuts {
  if (!session.cabinet.game.turnBased) return { [REWIND_KEY]: () => session.holdRewind(true) };
  const undo = (): void => session.travel((run) => run.undo()),
    redo = (): void => session.travel((run) => run.redo());
  // By place, as all keys are: on AZERTY the key marked Z is KeyW, which walks and never undoes.
  return {
    [REWIND_KEY]: undo,
    KeyZ: undo,
    KeyU: undo,
    "Ctrl+KeyZ": undo,
    KeyY: redo,
    "Ctrl+KeyY": redo,
  };
}

/** The shell's keys for the present screen. The game's own actions and commands come first. */
function shortcutsOf(session: Session, repeating: boolean): Shortcuts {
  const { screen, cabinet: { game, commands = [] } } = session;
  const mute = repeating ? {} : { KeyM: () => session.toggleMuted() };
  if (screen === "splash") {
    return {
      Enter: () => session.showTitle(),
      Space: () => session.showTitle(),
    };
  }
  if (screen === "watching" && !session.prompts.question) {
    return { ...mute, ...viewerShortcuts(session) };
  }
  if (!session.atPlay) return mute;
  const pause = (): void => session.pause();
  const own = {
    ...mute,
    ...timeShortcuts(session),
    ...!repeating && { Escape: pause, KeyP: pause, Space: pause, KeyR: () => session.restart() },
  };
  const taken = Object.values(game.actions).flatMap(({ keys = [] }) => keys);
  return Object.fromEntries([
    ...Object.entries(own).filter(([code]) => !taken.includes(code)),
    ...commands.map((command) => [command.key, () => repeating || perform(session, command)]),
  ]);
}

export function listenToShellKeys(session: Session, root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => {
    const pressesButton = ["Space", "Enter"].includes(event.code) &&
      (event.target as Element).closest("button");
    if (!pressesButton) runShortcut(event, shortcutsOf(session, event.repeat));
  }, { signal });
  root.addEventListener("keyup", ({ code }) => code === REWIND_KEY && session.holdRewind(false), {
    signal,
  });
}
