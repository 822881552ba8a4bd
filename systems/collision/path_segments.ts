import { Position } from "../../components/position.ts";
import { Trigger } from "../../components/trigger.ts";
import { defineEvent } from "../../src/core/component.ts";
import { eventsOf } from "../../src/core/events.ts";
import type { Values } from "../../src/core/schema.ts";
import { STATE } from "../../src/core/state.ts";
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
