import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { IdSet } from "../../src/core/arrays.ts";
import { loopSpans } from "../../src/core/field.ts";
import type { RawColumns } from "../../src/core/registry.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { AllPairs } from "../../src/space/all_pairs.ts";
import { PairList } from "../../src/space/pair_list.ts";
import { bodyHash, boxPlacer, scratchIds, searchAround } from "./box_index.ts";

/** Updating the pairs costs about this many times as much for each body as rebuilding them does. */
const UPDATE_COST = 10;

/** Adds the pairs whose layers and masks let them meet, each with the one that sees the other first. */
function addMeeting(
  { ids, size }: PairList,
  { layer, mask }: RawColumns<typeof Body.definition.schema>,
  pairs: PairList,
): void {
  for (let at = 0; at < size * 2; at += 2) {
    // The minimum and maximum of the two ids, with no branch, which would be mispredicted often.
    const gap = ids[at + 1] - ids[at],
      low = ids[at] + (gap & gap >> 31),
      high = ids[at + 1] - (gap & gap >> 31);
    if (gap === 0) continue;
    if (mask[low] & layer[high]) pairs.add(low, high);
    else if (mask[high] & layer[low]) pairs.add(high, low);
  }
}

/** Returns a function that gives the overlapping pairs, in ascending order. */
export function trackPairs(world: World): () => PairList {
  const { registry } = world[STATE];
  const changes = registry.watch(Position, Body), bodies = registry.select([Position, Body]);
  const body = registry.columns(Body), changed = new IdSet();
  const touching = new PairList(), pairs = new PairList();
  const all = new AllPairs(...loopSpans(world.field), touching),
    place = boxPlacer(world, Body, all, body);
  const note = (id: number): void => changed.add(id);
  const unchanged = (a: number, b: number): boolean => !changed.has(a) && !changed.has(b);

  function rebuild(): void {
    const { ids } = bodies;
    all.clear();
    for (let i = 0; i < ids.length; i++) place(ids[i]);
    all.find();
    pairs.size = 0;
    changes.clear();
  }

  function update(): void {
    const hash = bodyHash(world);
    changed.clear();
    changes.drain(note);
    pairs.filter(unchanged);
    for (const id of changed.ids) {
      if (!hash.has(id)) continue;
      const near = searchAround(hash, hash, id, scratchIds(world));
      if (near.size > 1) { for (const other of near.ids) touching.add(id, other); }
    }
  }

  return () => {
    if (!changes.any) return pairs;
    touching.size = 0;
    if (changes.count * UPDATE_COST > bodies.ids.length) rebuild();
    else update();
    addMeeting(touching, body, pairs);
    pairs.sort(registry.idLimit);
    return pairs;
  };
}
