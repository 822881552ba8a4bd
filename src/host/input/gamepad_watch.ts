import type { Controls } from "./controls.ts";
import type { PadStates } from "./pad_layout.ts";

/** Copies, since some browsers go on changing a gamepad's object. */
export function readGamepads(): PadStates {
  try {
    return [...navigator.getGamepads()].map((pad) =>
      pad && {
        mapping: pad.mapping,
        axes: [...pad.axes],
        buttons: pad.buttons.map(({ pressed, value }) => ({ pressed, value })),
      }
    );
  } catch {
    // The browser has no gamepads, or the page's permissions policy denies them.
    return [];
  }
}

/** Fetches the code for gamepads when one is first seen, and keeps what they do until it comes. */
export function watchGamepads(controls: Controls, warn: (warning: Error) => void): void {
  let waiting: PadStates[] | undefined, take: ((pads: PadStates) => void) | undefined;
  controls.polls.add(() => {
    const pads = readGamepads();
    if (!waiting && pads.some(Boolean)) {
      waiting = [];
      import("./gamepad.ts").then(
        ({ followGamepads }) => take = followGamepads(controls),
        (error) => (take = () => {}, warn(error)),
      );
    }
    waiting?.push(pads);
    if (take) waiting!.splice(0).forEach(take);
  });
}
