import { readGamepads } from "../../../host/input/gamepad_watch.ts";
import { isDown, numberPads, PAD_BUTTONS } from "../../../host/input/pad_layout.ts";
import type { ShellButton } from "./bindings.ts";

const BUTTONS = Object.keys(PAD_BUTTONS) as ShellButton[];

type Listener = (button: ShellButton, number: number, pressed: boolean) => void;

/**
 * Tells of each press and release on the gamepads, which are numbered from 1. A button that is
 * already down makes no press: it is the one that led here from the last screen.
 */
export function watchButtons(listener: Listener, signal: AbortSignal): void {
  const held = new Set<string>();
  let request = 0;
  function poll(tell?: Listener): void {
    const pads = numberPads(readGamepads());
    // A gamepad that has gone lets go of its buttons.
    pads.forEach((pad, i) => {
      for (const button of BUTTONS) {
        const source = `${i} ${button}`, pressed = isDown(pad, button);
        if (pressed === held.has(source) || signal.aborted) continue;
        if (pressed) held.add(source);
        else held.delete(source);
        tell?.(button, i + 1, pressed);
      }
    });
    const goesOn = pads.some(Boolean) && !signal.aborted;
    request = goesOn ? requestAnimationFrame(() => poll(listener)) : 0;
  }
  addEventListener("gamepadconnected", () => request || poll(listener), { signal });
  signal.addEventListener("abort", () => cancelAnimationFrame(request));
  poll();
}
