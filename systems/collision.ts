import { Body } from "../components/body.ts";
import { Position } from "../components/position.ts";
import { IdSet } from "../src/core/arrays.ts";
import { defineEvent, type EventType } from "../src/core/component.ts";
import { GENERATION } from "../src/core/entity.ts";
import { derived, STATE } from "../src/core/state.ts";
import { publish, type World } from "../src/core/world.ts";
import { bodyHash, scratchIds, searchAround } from "./box_index.ts";

const fields = { a: "entity", b: "entity" } as const;

/** Two bodies overlap, and at least one has the other's layer in its mask. `a` is one that has. */
export const Overlap: EventType<typeof fields> = defineEvent("Overlap", fields);

/** Returns a function that gives the overlapping pairs, each as one number, in ascending order. */
function trackPairs(world: World): () => Float64Array {
  const { registry } = world[STATE];
  const changes = registry.watch(Position, Body);
  const changed = new IdSet();
  let pairs = new Float64Array(0);

  return () => {
    if (!changes.any) return pairs;
    const hash = bodyHash(world), { layer, mask } = registry.columns(Body);
    const note = (id: number): void => changed.add(id);
    changed.clear();
    if (changes.everything) {
      pairs = new Float64Array(0);
      registry.select([Position, Body]).ids.forEach(note);
    }
    changes.drain(note);

    // A pair of which neither has changed still overlaps.
    const found = Array.from(pairs).filter((pair) =>
      !changed.has(Math.floor(pair / GENERATION)) && !changed.has(pair % GENERATION)
    );
    for (const id of changed.ids) {
      if (!hash.has(id)) continue;
      const near = searchAround(hash, hash, id, scratchIds(world));
      if (near.size === 1) continue;
      for (const other of near.ids) {
        if (other <= id && changed.has(other)) continue;
        const low = Math.min(id, other), high = Math.max(id, other);
        if (mask[low] & layer[high]) found.push(low * GENERATION + high);
        else if (mask[high] & layer[low]) found.push(high * GENERATION + low);
      }
    }
    return pairs = Float64Array.from(found).sort();
  };
}

/** Reports an {@link Overlap} for each overlapping pair, in every tick that it lasts. */
export function collision(world: World): void {
  const { registry } = world[STATE];
  for (const pair of derived(world, trackPairs)()) {
    publish(world, Overlap.definition, {
      a: registry.entityOf(Math.floor(pair / GENERATION)),
      b: registry.entityOf(pair % GENERATION),
    });
  }
}
