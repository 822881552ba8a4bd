import { Velocity } from "../../components/velocity.ts";
import { MAX_CELLS } from "../../src/core/schema.ts";
import { STATE } from "../../src/core/state.ts";
import { UNITS_PER_CELL } from "../../src/core/units.ts";
import { Position } from "../../components/position.ts";
import type { World } from "../../src/core/world.ts";

const LIMIT = MAX_CELLS * UNITS_PER_CELL;

const AXES = [["xUnits", "width", "right"], ["yUnits", "height", "bottom"]] as const;

export function isPastLimit(x: number, y: number): boolean {
  return x > LIMIT || x < -LIMIT || y > LIMIT || y < -LIMIT;
}

/** Stops an entity that has just moved past the furthest position there is, on that axis. */
export function stopAtLimit(world: World, id: number): void {
  // Revision 1: it went on, until its 32 bits wrapped round.
  if (world.revision < 2) return;
  const { registry } = world[STATE], { field } = world;
  for (const [column, size, farEdge] of AXES) {
    const places = registry.columns(Position)[column] as Int32Array;
    const speeds = registry.columns(Velocity)[column] as Int32Array;
    const before = places[id] - speeds[id] | 0, place = before + speeds[id];
    if (Math.abs(place) <= LIMIT) continue;
    // The widest field ends at the limit, and a step over its open edge is for `wraparound`.
    const wraps = field.open[farEdge] && before < field[size] * UNITS_PER_CELL;
    if (wraps && place > 0 && place === places[id]) continue;
    places[id] = Math.sign(place) * LIMIT;
    speeds[id] = 0;
    registry.store(Velocity.definition).mark(id);
  }
}
