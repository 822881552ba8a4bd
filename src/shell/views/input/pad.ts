import type { Shell } from "../../state/shell.ts";
import { sendToFocus } from "../widgets/focus.ts";
import { actionsOf } from "./actions.ts";
import { actionsOfButton, BINDINGS, type ShellButton, usesButton } from "./bindings.ts";
import { watchButtons } from "./pad_buttons.ts";

/** What a button of gamepad `number` does now, outside a menu. In play, the game's own use comes first. */
export function handlerOfButton(
  shell: Shell,
  button: ShellButton,
  number: number,
): (() => void) | undefined {
  if (shell.atPlay && usesButton(shell.bound, button, number)) return undefined;
  const actions = actionsOf(shell);
  return actionsOfButton(button).map((name) => actions[name]).find(Boolean);
}

/** Lets gamepads work the shell, while the focus is inside `root`. */
export function listenToShellPad(shell: Shell, root: HTMLElement, signal: AbortSignal): void {
  for (const type of ["keydown", "pointerdown"]) {
    root.addEventListener(type, () => shell.onGamepad.value = false, { signal, capture: true });
  }
  watchButtons((button, number, pressed) => {
    if (!pressed) {
      if (BINDINGS.rewind.pad!.includes(button)) shell.games.holdRewind(false);
      return;
    }
    shell.onGamepad.value = true;
    if (!root.contains(document.activeElement)) return;
    if (!actionsOfButton(button).some(sendToFocus)) handlerOfButton(shell, button, number)?.();
  }, signal);
}
