import type { Shell } from "../../state/shell.ts";
import { sendToFocus } from "../widgets/focus.ts";
import { actionsOf } from "./actions.ts";
import { actionsOfButton, BINDINGS, type ShellButton, usesButton } from "./bindings.ts";

/** By their numbers in the standard mapping. */
const BUTTONS: Readonly<Record<number, ShellButton>> = {
  0: "south",
  1: "east",
  3: "north",
  4: "leftBumper",
  5: "rightBumper",
  8: "select",
  9: "start",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};

/** What a button of gamepad `number` does now, outside a menu. In play, the game's own use comes first. */
export function handlerOfButton(
  shell: Shell,
  button: ShellButton,
  number: number,
): (() => void) | undefined {
  if (shell.atPlay && usesButton(shell.cabinet, button, number)) return undefined;
  const actions = actionsOf(shell);
  return actionsOfButton(button).map((name) => actions[name]).find(Boolean);
}

/** Lets gamepads work the shell, while the focus is inside `root`. */
export function listenToShellPad(shell: Shell, root: HTMLElement, signal: AbortSignal): void {
  const held = new Set<string>();
  let request = 0, padsSeen = 0;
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
    const pads = navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];
    // A gamepad that has gone lets go of its buttons.
    padsSeen = Math.max(padsSeen, pads.length);
    for (let i = 0; i < padsSeen; i++) {
      for (const [index, button] of Object.entries(BUTTONS)) {
        follow(button, i + 1, !!pads[i]?.buttons[Number(index)]?.pressed);
      }
    }
    request = pads.length > 0 ? requestAnimationFrame(poll) : 0;
  }
  addEventListener("gamepadconnected", () => request || poll(), { signal });
  signal.addEventListener("abort", () => cancelAnimationFrame(request));
  poll();
}
