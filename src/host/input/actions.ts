import type { Direction, Point } from "../../core/geometry.ts";
import type { World } from "../../core/world.ts";

/** A gamepad button, by its place. The directions include the left stick. */
export type PadButton =
  | Direction
  | "south"
  | "east"
  | "west"
  | "north"
  | "leftBumper"
  | "rightBumper";

/** The controls that work one action. */
export interface Action {
  /** Keys by their place, as `KeyboardEvent.code`: `"KeyW"` is the same key on any layout. */
  readonly keys?: readonly string[];
  /** Gamepad buttons. */
  readonly pad?: readonly PadButton[];
  /** Which gamepad, from 1 in the order connected, for `pad` and `axis`. The default is any. */
  readonly gamepad?: number;
  /** A way of the gamepad's left stick, read by `input.axis`. */
  readonly axis?: "x" | "y";
  /** A swipe across the canvas. */
  readonly swipe?: Direction;
  /**
   * Mouse and touch, read by `input.point`. `"tap"` presses on a click that is no swipe; `"drag"`
   * is held, and follows, while the pointer is down; `"hover"` always follows and never presses.
   */
  readonly pointer?: "tap" | "drag" | "hover";
  /** The label of its on-screen button. A direction's name puts it on the direction pad. */
  readonly button?: string;
  /** Presses again and again while held, as a text key does. */
  readonly repeat?: boolean;
  /** In a turn-based game: the actions that this one stands for, a tick each. It must not write. */
  plan?(world: World, point: Point | undefined): readonly string[];
}

/** A game's actions, by name. */
export type Actions = Readonly<Record<string, Action>>;

/** `up`, `down`, `left` and `right`: arrows, WASD, gamepad, swipes and on-screen buttons. */
export const arrows: Readonly<Record<Direction, Action>> = {
  up: { keys: ["ArrowUp", "KeyW"], pad: ["up"], swipe: "up", button: "up" },
  down: { keys: ["ArrowDown", "KeyS"], pad: ["down"], swipe: "down", button: "down" },
  left: { keys: ["ArrowLeft", "KeyA"], pad: ["left"], swipe: "left", button: "left" },
  right: { keys: ["ArrowRight", "KeyD"], pad: ["right"], swipe: "right", button: "right" },
};

/** `up1` to `right1` on WASD and the first gamepad, or `up2` to `right2` on arrows and the second. */
export function playerArrows<N extends 1 | 2>(
  player: N,
): Readonly<Record<`${Direction}${N}`, Action>> {
  const entries = Object.entries(arrows).map((
    [way, { keys, pad }],
  ) => [way + player, { keys: [keys![2 - player]], pad, gamepad: player }]);
  return Object.fromEntries(entries);
}
