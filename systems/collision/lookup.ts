import { ALL_LAYERS, Body } from "../../components/body.ts";
import { describe } from "../../src/core/describe.ts";
import type { Entity } from "../../src/core/entity.ts";
import { cellOf, type Point, type Rect } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import { toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { SpatialHash } from "../../src/space/spatial_hash.ts";
import { bodyHash, scratchIds, tileHash, triggerHash } from "./box_index.ts";

/** In ascending order, because the order inside a hash depends on its history. */
function idsIn(world: World, hash: SpatialHash, box: Rect): number[] {
  if (!Number.isFinite(box.x + box.y + box.width + box.height)) {
    throw new RangeError(`A look-up needs a finite place and size, not ${describe(box)}`);
  }
  const found = scratchIds(world);
  hash.search(toUnits(box.x), toUnits(box.y), toUnits(box.width), toUnits(box.height), found);
  return [...found.ids].sort((a, b) => a - b);
}

function entitiesOf(world: World, ids: readonly number[]): Entity[] {
  return ids.map((id) => world[STATE].registry.entityOf(id));
}

function wholeCell(point: Point): Rect {
  return { ...cellOf(point), width: 1, height: 1 };
}

/** The bodies on the layers in `mask` that overlap a box, across joined edges too. */
export function bodiesIn(world: World, box: Rect, mask: number = ALL_LAYERS): Entity[] {
  const { layer } = world[STATE].registry.columns(Body);
  return entitiesOf(world, idsIn(world, bodyHash(world), box).filter((id) => layer[id] & mask));
}

/** The bodies on the layers in `mask` that overlap the cell that holds a point. */
export function bodiesAt(world: World, point: Point, mask: number = ALL_LAYERS): Entity[] {
  return bodiesIn(world, wholeCell(point), mask);
}

/** The triggers that overlap the cell that holds a point. */
export function triggersAt(world: World, point: Point): Entity[] {
  return entitiesOf(world, idsIn(world, triggerHash(world), wholeCell(point)));
}

/** The tiles in the cell that holds a point. */
export function tilesAt(world: World, point: Point): Entity[] {
  return entitiesOf(world, idsIn(world, tileHash(world), wholeCell(point)));
}
