import type { Direction, Point } from "../../core/geometry.ts";
import type { Input, InputState } from "../../core/input.ts";
import { length } from "../../core/math.ts";
import type { Action } from "./actions.ts";

/** The actions that {@link moveVector} reads: arrows, WASD, the left stick, or a thumb. */
export const moveActions: Readonly<Record<Direction | "move", Action>> = {
  up: { keys: ["ArrowUp", "KeyW"], pad: ["up"] },
  down: { keys: ["ArrowDown", "KeyS"], pad: ["down"] },
  left: { keys: ["ArrowLeft", "KeyA"], pad: ["left"] },
  right: { keys: ["ArrowRight", "KeyD"], pad: ["right"] },
  move: { stick: "left" },
};

/** The actions that {@link aimVector} reads: the mouse, the right stick, or the other thumb. */
export const aimActions: Readonly<Record<"aim" | "aimStick", Action>> = {
  aim: { pointer: "hover" },
  aimStick: { stick: "right", latch: true, label: "aim" },
};

const isTilted = (point: Point | undefined): point is Point => !!(point?.x || point?.y);

/** A player's copy of an action. The first player's may go without a number. */
function nameOf(input: Input, action: string, player: number | undefined): string {
  const numbered = action + (player ?? "");
  return player === 1 && !(input as InputState).actions.includes(numbered) ? action : numbered;
}

/** A stick's tilt. A game for keys or the mouse alone need not have the action. */
function tiltOf(input: Input, action: string, player: number | undefined): Point | undefined {
  const name = nameOf(input, action, player);
  return (input as InputState).actions.includes(name) ? input.point(name) : undefined;
}

/**
 * Where the player wants to go. Its length is 1 for keys, diagonals too, and up to 1 for a stick.
 * Given a `player`, it reads that one's actions: `up2`, `move2` and so on.
 */
export function moveVector(input: Input, player?: number): Point {
  const held = (action: string): number => Number(input.held(nameOf(input, action, player)));
  const tilt = tiltOf(input, "move", player);
  const { x, y } = isTilted(tilt)
    ? tilt
    : { x: held("right") - held("left"), y: held("down") - held("up") };
  const size = Math.max(1, length(x, y));
  return { x: x / size, y: y / size };
}

/**
 * Where the player aims from a point, with length 1: by the stick or the mouse, whichever was used
 * last. It is `undefined` until one has been, and while the mouse is exactly on `from`. Given a
 * `player`, it reads that one's actions: `aim2` and `aimStick2`.
 */
export function aimVector(input: Input, from: Point, player?: number): Point | undefined {
  const tilt = tiltOf(input, "aimStick", player),
    target = input.point(nameOf(input, "aim", player));
  const way = isTilted(tilt) ? tilt : target && { x: target.x - from.x, y: target.y - from.y };
  if (!isTilted(way)) return undefined;
  const size = length(way.x, way.y);
  return { x: way.x / size, y: way.y / size };
}
