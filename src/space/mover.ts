import type { IdSet } from "../core/arrays.ts";
import { UNITS_PER_CELL } from "../core/units.ts";
import type { Impact, MovingBox } from "./impact.ts";
import type { SpatialHash } from "./spatial_hash.ts";

export type Response = "pass" | "stop" | "slide" | "bounce";

/** After this many hits in a tick, a body has no more motion of its own, so no tick can hang. */
export const MAX_HITS = 256;

/** The body right behind a mover that it cannot hold back, and the way that it goes: -1 or 1. */
export interface Push {
  readonly by: Mover;
  readonly way: number;
}

/** A body while it is swept. Lengths are in units; `dx` and `dy` are what is left of the tick. */
export interface Mover extends MovingBox {
  readonly id: number;
  readonly layer: number;
  readonly mask: number;
  readonly response: Response;
  readonly oneWay: boolean;
  vx: number;
  vy: number;
  /** The movers that it could meet in this tick. */
  near: Mover[];
  hits: number;
  /** {@link SIDE} bits: where it has been blocked since time last passed. */
  blocked: number;
  /** {@link SIDE} bits: those of `blocked` where what it met could not give way. */
  walled: number;
  /** {@link SIDE} bits: the axes that it was blocked on from both sides, and now rests on. */
  pinned: number;
  /** {@link SIDE} bits: those of `pinned` that no push can free, for the rest of the tick. */
  squeezed: number;
  pushX: Push | undefined;
  pushY: Push | undefined;
  /** The ids that a passing body has been reported to enter. */
  passed?: Set<number>;
}

/** One bit for each normal. */
export const SIDE = { left: 1, right: 2, up: 4, down: 8, bothX: 3, bothY: 12 } as const;

/** The names of what a mover and a touch hold for each axis. */
export const AXES = [
  {
    normal: "normalX",
    rest: "dx",
    velocity: "vx",
    push: "pushX",
    low: SIDE.left,
    both: SIDE.bothX,
  },
  { normal: "normalY", rest: "dy", velocity: "vy", push: "pushY", low: SIDE.up, both: SIDE.bothY },
] as const;

export type Axis = typeof AXES[number];

/** The {@link SIDE} bit of a normal on an axis. */
export function sideOf(axis: Axis, normal: number): number {
  return normal < 0 ? axis.low : axis.low << 1;
}

/** An impact of `mover` on another mover, on a still body, or on an edge of the field (id 0). */
export interface Touch extends Impact {
  readonly mover: Mover;
  readonly otherId: number;
  readonly other?: Mover;
}

/** A box of the hash, standing still. */
export function stillBox(hash: SpatialHash, id: number): MovingBox {
  return {
    x: hash.x[id],
    y: hash.y[id],
    width: hash.width[id],
    height: hash.height[id],
    dx: 0,
    dy: 0,
  };
}

const LONG_PATH = 4 * UNITS_PER_CELL;

/** Adds to `found` every box that the path of `box` could overlap. */
export function searchPath(
  hash: SpatialHash,
  { x, y, width, height, dx, dy }: MovingBox,
  found: IdSet,
): IdSet {
  const half = Math.ceil(Math.max(width, height) / 2);
  // The box round a long slanting path is mostly far from it.
  if (Math.min(Math.abs(dx), Math.abs(dy)) > LONG_PATH + 4 * half) {
    hash.searchLine(x + width / 2, y + height / 2, dx, dy, half + 1, found);
  } else {
    const left = x + Math.min(0, dx), top = y + Math.min(0, dy);
    hash.search(left, top, width + Math.abs(dx), height + Math.abs(dy), found);
  }
  return found;
}
