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

/** One of a gamepad's two sticks, or of its two triggers. */
export type Side = "left" | "right";

/** The controls that work one action. */
export interface Action {
  /** What the help calls it. The default is made from its name, and `""` leaves it out. */
  readonly label?: string;
  /** Keys by their place, as `KeyboardEvent.code`: `"KeyW"` is the same key on any layout. */
  readonly keys?: readonly string[];
  /** Gamepad buttons. */
  readonly pad?: readonly PadButton[];
  /** Whose action it is, from 1. The default is its `gamepad`; with neither, it is everyone's. */
  readonly player?: number;
  /** Which gamepad, from 1 in the order connected. The default is its `player`'s, or else any. */
  readonly gamepad?: number;
  /** A way of a stick, read by `input.axis`: the left stick, unless `stick` names the other. */
  readonly axis?: "x" | "y";
  /**
   * A gamepad's stick, and in the shell one under the thumb on a touch screen. Without `axis`, the
   * action is held while it is tilted, and `input.point` is the tilt, from -1 to 1 each way.
   */
  readonly stick?: Side;
  /** A `stick` that is let go keeps its last point, until the mouse moves. It is for aiming. */
  readonly latch?: boolean;
  /** A stick pressed in, as a button. */
  readonly stickClick?: Side;
  /** A gamepad's trigger. It is held while pulled, and `input.axis` says how far, from 0 to 100. */
  readonly trigger?: Side;
  /** A swipe across the canvas. */
  readonly swipe?: Direction;
  /**
   * Mouse and touch, read by `input.point`. `"tap"` presses on a click that is no swipe; `"drag"`
   * is held, and follows, while the pointer is down; `"hover"` always follows and never presses.
   */
  readonly pointer?: "tap" | "drag" | "hover";
  /** Whether `pointer` gives cells of the field, the default, or of the screen, as `hud` draws in. */
  readonly space?: "field" | "screen";
  /**
   * The mouse button of a `"tap"` or a `"drag"`, in place of the left one. Without `pointer`, the
   * action is held while that button is down, and has no point.
   */
  readonly mouse?: "left" | "middle" | "right";
  /** Presses once for each notch that the wheel turns this way. */
  readonly wheel?: "up" | "down";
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
