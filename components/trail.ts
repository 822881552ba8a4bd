import { type Component, defineComponent } from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";

const trailFields = {
  length: "u32",
  near: "entity",
  far: "entity",
  cellX: "i32",
  cellY: "i32",
  tracking: "bool",
} as const;

/**
 * Marks a head that a tail follows: `length` segments, from `near` to `far`. `cellX` and `cellY`
 * are where the head was last seen. Read these, and change them by `growTrail` and `cutTrail`.
 */
export const Trail: Component<typeof trailFields> = defineComponent("Trail", trailFields);

const segmentFields = { head: "entity", ahead: "entity", behind: "entity" } as const;

/** One piece of a tail. `ahead` is its neighbour toward the head, and `behind` the other one. */
export const Segment: Component<typeof segmentFields> = defineComponent("Segment", segmentFields);

QUADRILLE_DEV: needsSystem(Trail, { system: "trail" });
