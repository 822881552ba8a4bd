import { withRoom } from "../../src/core/arrays.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import type { Entity } from "../../src/core/entity.ts";
import { eventsOf, noteReader, publishLazily } from "../../src/core/events.ts";
import type { Values } from "../../src/core/schema.ts";
import { derived, STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import type { PairList } from "../../src/space/pair_list.ts";
import { trackPairs } from "./pair_tracker.ts";

const fields = { a: "entity", b: "entity" } as const;

/** Two bodies overlap, and at least one has the other's layer in its mask. `a` is one that has. */
export const Overlap: EventType<typeof fields> = defineEvent("Overlap", fields);

/** The same number. An engine keeps an integer inside an object, but allocates for a float. */
function compact(handle: number): Entity {
  return ((handle | 0) === handle ? handle | 0 : handle) as Entity;
}

/** The overlaps last found, as handles, so that a despawn later in the tick changes none. */
class Overlaps {
  size = 0;
  /** Two to a pair. */
  handles = new Float64Array(0);
  /** How many calls of `forEachOverlap` are reading `handles`. */
  readers = 0;

  fill({ ids, size }: PairList, byId: Float64Array): void {
    const room = this.readers > 0 ? new Float64Array(0) : this.handles;
    const handles = this.handles = withRoom(room, size * 2);
    for (let at = 0, end = size * 2 | 0; at < end; at++) handles[at] = byId[ids[at]];
    this.size = size;
  }

  readonly toEvents = (): Values<typeof fields>[] => {
    const { handles, size } = this, events = new Array<Values<typeof fields>>(size);
    for (let i = 0; i < size; i++) {
      events[i] = { a: compact(handles[2 * i]), b: compact(handles[2 * i + 1]) };
    }
    return events;
  };
}

const createOverlaps = (): Overlaps => new Overlaps();

/** Reports an {@link Overlap} for each overlapping pair, in every tick that it lasts. */
export function collision(world: World): void {
  const state = world[STATE], pairs = derived(world, trackPairs)();
  if (pairs.size === 0) return;
  // If it has run already in this tick, those events are made before their handles are replaced.
  eventsOf(state, Overlap.definition);
  const overlaps = derived(world, createOverlaps);
  overlaps.fill(pairs, state.registry.entities.handles);
  publishLazily(world, Overlap.definition, overlaps.toEvents);
}

/**
 * Visits the pairs that `world.events(Overlap)` holds now, in the same order. It makes no object
 * for each, so it is the quicker way where there are thousands.
 */
export function forEachOverlap(world: World, visit: (a: Entity, b: Entity) => void): void {
  const state = world[STATE], overlaps = derived(world, createOverlaps);
  if (state.events.get(Overlap.definition) !== overlaps.toEvents) {
    return world.events(Overlap).forEach(({ a, b }) => visit(a, b));
  }
  noteReader(state, Overlap.definition);
  const { handles, size } = overlaps;
  overlaps.readers++;
  try {
    for (let at = 0; at < size * 2; at += 2) visit(compact(handles[at]), compact(handles[at + 1]));
  } finally {
    overlaps.readers--;
  }
}
