// Most of what `wraparound` costs is looking at things that are nowhere near an edge. `movement`
// has each position in hand anyway, so it notes the few that are.
import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import type { Changes } from "../../src/core/changes.ts";
import { not, query, write } from "../../src/core/query.ts";
import { STATE } from "../../src/core/state.ts";
import { UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";

/** `movement` and `wraparound` share these queries, so that a world caches each answer once. */
export const bodiless = query(write(Position), Velocity, not(Body));
export const bodies = query(write(Position), Velocity, Body);

/** No edge applies to a position from 0 up to these. With -1, every position must be checked. */
export type Limits = readonly [x: number, y: number];

/** The moving entities with no body that an edge may apply to. */
export interface EdgeCandidates {
  ids: Uint32Array;
  count: number;
  /** What has changed since `movement` made the list. If anything has, the list is out of date. */
  readonly since: Changes;
  readonly limits: Limits;
  /** Beside a solid edge a body's own size decides, so these are stricter. */
  readonly bodyLimits: Limits;
}

export function createEdgeCandidates(world: World): EdgeCandidates {
  const { width, height, open, crossing } = world.field;
  const limit = (cells: number, isOpen: boolean, hasBody: boolean): number =>
    crossing === "border" || (hasBody && !isOpen)
      ? -1
      : cells * UNITS_PER_CELL - (isOpen ? 1 : UNITS_PER_CELL);
  return {
    ids: new Uint32Array(0),
    count: 0,
    since: world[STATE].registry.watch(Position, Velocity, Body),
    limits: [limit(width, open.right, false), limit(height, open.bottom, false)],
    bodyLimits: [limit(width, open.right, true), limit(height, open.bottom, true)],
  };
}

export function isOutside(x: number, y: number, lastX: number, lastY: number): boolean {
  return (x | y | lastX - x | lastY - y) < 0;
}
