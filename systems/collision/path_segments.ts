import { Position } from "../../components/position.ts";
import { Trigger } from "../../components/trigger.ts";
import { defineEvent } from "../../src/core/component.ts";
import type { Entity } from "../../src/core/entity.ts";
import { eventsOf, publish } from "../../src/core/events.ts";
import type { Values } from "../../src/core/schema.ts";
import { STATE } from "../../src/core/state.ts";
import { cellOfUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";

/** A straight stretch of a body's path in this tick, in units, so that no trigger on it is missed. */
export const PathSegment = defineEvent("Leg", {
  entity: "entity",
  x: "i32",
  y: "i32",
  dx: "i32",
  dy: "i32",
});

type SegmentValues = Values<typeof PathSegment.definition.schema>;

/** Not through `world.events`, since a game may well list `triggers` before what moves. */
export function pathSegmentsSoFar(world: World): readonly SegmentValues[] {
  return eventsOf(world[STATE], PathSegment.definition) ?? [];
}

export function needsPathSegments(world: World): boolean {
  return world.count(Position, Trigger) > 0;
}

/** `ends` are the x and y of its start, and then of its end. A cell body goes by whole cells. */
export function logSegment(
  world: World,
  entity: Entity,
  ends: readonly number[],
  inCells: boolean,
): void {
  const [x, y, toX, toY] = ends.map((at) => inCells ? cellOfUnits(at) * UNITS_PER_CELL : at);
  publish(world, PathSegment.definition, { entity, x, y, dx: toX - x, dy: toY - y });
}
