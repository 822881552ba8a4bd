import { perform } from "../../files/perform.ts";
import { runShortcut, type Shortcuts } from "../widgets/panel.tsx";
import type { Shell } from "../../state/shell.ts";
import { viewerShortcuts } from "../viewer.tsx";

const REWIND_KEY = "Backspace";

function timeShortcuts(shell: Shell): Shortcuts {
  if (!shell.cabinet.game.turnBased) return { [REWIND_KEY]: () => shell.games.holdRewind(true) };
  const undo = (): void => shell.games.travel((run) => run.undo()),
    redo = (): void => shell.games.travel((run) => run.redo());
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
function shortcutsOf(shell: Shell, repeating: boolean): Shortcuts {
  const { game, commands = [] } = shell.cabinet, screen = shell.stage.screen.value.name;
  const mute = repeating ? {} : { KeyM: () => shell.toggleMuted() };
  if (screen === "splash") {
    return {
      Enter: () => shell.stage.send({ type: "title" }),
      Space: () => shell.stage.send({ type: "title" }),
    };
  }
  if (screen === "watching" && !shell.questions.open) {
    return { ...mute, ...viewerShortcuts(shell) };
  }
  if (!shell.atPlay) return mute;
  const pause = (): void => shell.games.pause();
  const own = {
    ...mute,
    ...timeShortcuts(shell),
    ...!repeating &&
      { Escape: pause, KeyP: pause, Space: pause, KeyR: () => shell.games.restart() },
  };
  const taken = Object.values(game.actions).flatMap(({ keys = [] }) => keys);
  return Object.fromEntries([
    ...Object.entries(own).filter(([code]) => !taken.includes(code)),
    ...commands.map((command) => [command.key, () => repeating || perform(shell, command)]),
  ]);
}

export function listenToShellKeys(shell: Shell, root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => {
    const pressesButton = ["Space", "Enter"].includes(event.code) &&
      (event.target as Element).closest("button");
    if (!pressesButton) runShortcut(event, shortcutsOf(shell, event.repeat));
  }, { signal });
  root.addEventListener(
    "keyup",
    ({ code }) => code === REWIND_KEY && shell.games.holdRewind(false),
    {
      signal,
    },
  );
}
