import { Position } from "../components/position.ts";
import { Trigger } from "../components/trigger.ts";
import { defineEvent } from "../src/core/component.ts";
import type { World } from "../src/core/world.ts";

/** A straight stretch of a body's path in this tick, in units, so that no trigger on it is missed. */
export const Leg = defineEvent("Leg", {
  entity: "entity",
  x: "i32",
  y: "i32",
  dx: "i32",
  dy: "i32",
});

export function needsLegs(world: World): boolean {
  return world.count(Position, Trigger) > 0;
}

/** Tells `movement` whether the bodies that it leaves to `sweep` are ever moved. */
export const createSweepLog = (): { swept: boolean; waiting: boolean } => ({
  swept: false,
  waiting: false,
});
