import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { loopSpans } from "../../src/core/field.ts";
import type { RawColumns } from "../../src/core/registry.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { AllPairs } from "../../src/space/all_pairs.ts";
import { PairList } from "../../src/space/pair_list.ts";
import { type Shapes, shapes } from "../../src/space/shapes/hook.ts";
import { StillBoxes } from "../../src/space/still_boxes.ts";
import { bodyHash, boxPlacer } from "./box_index.ts";
import { ActiveIds } from "./active_ids.ts";

/** Updating the pairs costs about this many times as much for each body as rebuilding them does. */
const UPDATE_COST = 3;

/** Lists the pairs whose layers and masks let them meet, each with the one that sees the other first. */
function listMeeting(
  { ids, size }: PairList,
  { layer, mask }: RawColumns<typeof Body.definition.schema>,
  pairs: PairList,
): void {
  pairs.size = 0;
  const to = pairs.reserve(size), words = size * 2 | 0;
  let end = 0;
  for (let at = 0; at < words; at = at + 2 | 0) {
    // The minimum and maximum of the two ids, with no branch, which would be mispredicted often.
    const one = ids[at], other = ids[at + 1 | 0], gap = other - one | 0;
    const low = one + (gap & gap >> 31) | 0, high = low ^ one ^ other;
    const lowSees = (mask[low] & layer[high]) !== 0;
    if (gap === 0 || !(lowSees || mask[high] & layer[low])) continue;
    to[end] = lowSees ? low : high;
    to[end + 1 | 0] = lowSees ? high : low;
    end = end + 2 | 0;
  }
  pairs.size = end >> 1;
}

/**
 * Returns a function that gives the overlapping pairs, in ascending order. Where few bodies have
 * changed, it keeps the pairs of the rest, which stand still in a hash of their own. The changed
 * ones are tested against each other from scratch, and against that hash, which they never enter.
 */
export function trackPairs(world: World): () => PairList {
  const { registry } = world[STATE];
  const changes = registry.watch(Position, Body), bodies = registry.select([Position, Body]);
  const position = registry.columns(Position), body = registry.columns(Body);
  const [placed, embodied] = bodies.required;
  const touching = new PairList(), fresh = new PairList(), pairs = new PairList();
  const all = new AllPairs(...loopSpans(world.field), touching);
  const still = new StillBoxes(...loopSpans(world.field));
  /** Whether `still` has every body but those in `changed`. */
  let stillIsKnown = false;
  const changed = new ActiveIds((id) => still.remove(id), settle);

  const watchShapes = shapes.watch?.(world, Body, changes);
  let shaped: Shapes | undefined;
  const placer = boxPlacer(world, Body, all, body),
    placeStill = boxPlacer(world, Body, still, body);
  const place = (id: number): void => placer(id, shaped);
  const isBody = (id: number): boolean => embodied.holds(id) && placed.holds(id);

  function settle(id: number): void {
    if (!changed.has(id) && isBody(id)) placeStill(id, shaped);
  }

  function gather(ids: Uint32Array): void {
    const [x, y] = shaped?.corners(ids) ?? [position.xUnits, position.yUnits];
    const { widthUnits, heightUnits, cell } = body;
    all.setAll(ids, [x, y, widthUnits, heightUnits, cell], place);
  }

  function changedBodies(): Uint32Array {
    const { ids } = changed;
    for (let i = 0; i < ids.length; i++) if (!isBody(ids[i])) return ids.filter(isBody);
    return ids;
  }

  function findInto(list: PairList): void {
    all.find();
    listMeeting(touching, body, list);
    shaped?.narrow(list);
    list.sort(registry.idLimit);
  }

  function rebuild(): void {
    gather(bodies.ids);
    changes.clear();
    stillIsKnown = false;
    findInto(pairs);
  }

  function update(): void {
    if (stillIsKnown) changed.take(changes);
    else {
      still.clear();
      changed.clear();
      changed.take(changes);
      bodies.ids.forEach(settle);
      stillIsKnown = true;
    }
    gather(changedBodies());
    all.findAmong(still);
    findInto(fresh);
    pairs.dropMarked(changed.marks(registry.idLimit));
    pairs.merge(fresh);
  }

  return () => {
    shaped = watchShapes?.();
    if (!changes.any) return pairs;
    const { count } = changes, total = bodies.count;
    // Revision 1: this refreshed the look-ups' hash, which one inside `columns` could tell.
    if (world.revision === 1 && count * 10 <= total) bodyHash(world);
    touching.size = 0;
    all.clear();
    try {
      if (count * UPDATE_COST <= total) update();
      else rebuild();
    } catch (error) {
      changes.everything = true;
      throw error;
    }
    return pairs;
  };
}
