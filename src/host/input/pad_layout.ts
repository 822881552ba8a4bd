// Which gamepad is which, and where its controls are. The game and the shell both go by this.
import type { PadButton, Side } from "./actions.ts";

/** A gamepad at one moment. */
export interface PadState {
  readonly mapping?: string;
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean; readonly value?: number }[];
}

/** The gamepads, by the browser's index. */
export type PadStates = readonly (PadState | null | undefined)[];

/** For each button, its number in the standard mapping, and the stick axis and sign that also press it. */
export const PAD_BUTTONS: Readonly<
  Record<PadButton | "select" | "start", readonly [number, number?, number?]>
> = {
  south: [0],
  east: [1],
  west: [2],
  north: [3],
  leftBumper: [4],
  rightBumper: [5],
  select: [8],
  start: [9],
  up: [12, 1, -1],
  down: [13, 1, 1],
  left: [14, 0, -1],
  right: [15, 0, 1],
};

/** The numbers of each side's buttons, and of its stick's first axis. */
export const PAD_SIDES: Readonly<Record<Side, { trigger: number; click: number; axis: number }>> = {
  left: { trigger: 6, click: 10, axis: 0 },
  right: { trigger: 7, click: 11, axis: 2 },
};

const STICK_PRESSES_AT = 0.55;

export function isDown(pad: PadState | undefined, name: keyof typeof PAD_BUTTONS): boolean {
  const [button, axis = 0, sign = 0] = PAD_BUTTONS[name];
  return !!pad && (pad.buttons[button]?.pressed || pad.axes[axis] * sign > STICK_PRESSES_AT);
}

/** Without the standard mapping, only the first stick and the first four buttons can be guessed. */
function trusted(pad: PadState): PadState {
  if ((pad.mapping ?? "standard") === "standard") return pad;
  return { axes: pad.axes.slice(0, 2), buttons: pad.buttons.slice(0, 4) };
}

/** The browser's index of each numbered gamepad. It is the page's, so numbers outlast a game. */
const pageSeats: number[] = [];

/**
 * The gamepads by number, from the first. One that is unplugged leaves a gap, which it fills again
 * when it comes back; so does a new one.
 */
export function numberPads(pads: PadStates, seats: number[] = pageSeats): (PadState | undefined)[] {
  pads.forEach((pad, index) => {
    if (!pad || seats.includes(index)) return;
    const gap = seats.findIndex((seated) => !pads[seated]);
    seats[gap < 0 ? seats.length : gap] = index;
  });
  return seats.map((index) => pads[index] ? trusted(pads[index]) : undefined);
}
