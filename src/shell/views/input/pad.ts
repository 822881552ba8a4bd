import { readGamepads } from "../../../host/input/gamepad_watch.ts";
import { isDown, numberPads, PAD_BUTTONS } from "../../../host/input/pad_layout.ts";
import type { Shell } from "../../state/shell.ts";
import { sendToFocus } from "../widgets/focus.ts";
import { actionsOf } from "./actions.ts";
import { actionsOfButton, BINDINGS, type ShellButton, usesButton } from "./bindings.ts";

const BUTTONS = Object.keys(PAD_BUTTONS) as ShellButton[];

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
  const held = new Set<string>();
  let request = 0;
  function follow(button: ShellButton, number: number, pressed: boolean): void {
    const source = `${number} ${button}`;
    if (pressed === held.has(source)) return;
    if (!pressed) {
      held.delete(source);
      if (BINDINGS.rewind.pad!.includes(button)) shell.games.holdRewind(false);
      return;
    }
    held.add(source);
    if (!root.contains(document.activeElement)) return;
    if (!actionsOfButton(button).some(sendToFocus)) handlerOfButton(shell, button, number)?.();
  }
  function poll(): void {
    const pads = numberPads(readGamepads());
    // A gamepad that has gone lets go of its buttons.
    pads.forEach((pad, i) => {
      for (const button of BUTTONS) follow(button, i + 1, isDown(pad, button));
    });
    request = pads.some(Boolean) ? requestAnimationFrame(poll) : 0;
  }
  addEventListener("gamepadconnected", () => request || poll(), { signal });
  signal.addEventListener("abort", () => cancelAnimationFrame(request));
  poll();
}
