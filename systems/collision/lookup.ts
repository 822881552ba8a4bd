import { ALL_LAYERS, Body } from "../../components/body.ts";
import { Trigger } from "../../components/trigger.ts";
import { describe } from "../../src/core/describe.ts";
import type { Entity } from "../../src/core/entity.ts";
import { cellOf, type Point, type Rect } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import { toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { stillBox } from "../../src/space/mover.ts";
import { type Shapes, shapes } from "../../src/space/shapes/hook.ts";
import type { SpatialHash } from "../../src/space/spatial_hash.ts";
import { bodyHash, scratchIds, tileHash, triggerHash } from "./box_index.ts";

/** In ascending order, because the order inside a hash depends on its history. */
function idsIn(world: World, hash: SpatialHash, box: Rect, shaped?: Shapes): number[] {
  if (!Number.isFinite(box.x + box.y + box.width + box.height)) {
    throw new RangeError(`A look-up needs a finite place and size, not ${describe(box)}`);
  }
  const found = scratchIds(world);
  const x = toUnits(box.x), y = toUnits(box.y);
  const width = toUnits(box.width), height = toUnits(box.height);
  hash.search(x, y, width, height, found);
  const ids = [...found.ids].sort((a, b) => a - b);
  if (!shaped) return ids;
  const area = { x, y, width, height, dx: 0, dy: 0 };
  return ids.filter((id) => shaped.overlap(area, false, stillBox(hash, id), shaped.isRound(id)));
}

function entitiesOf(world: World, ids: readonly number[]): Entity[] {
  return ids.map((id) => world[STATE].registry.entityOf(id));
}

function wholeCell(point: Point): Rect {
  return { ...cellOf(point), width: 1, height: 1 };
}

/** As {@link bodiesIn}. Without `shaped`, a circle counts as its box, as it does to `sweep`. */
export function boxesIn(world: World, box: Rect, mask: number, shaped?: Shapes): Entity[] {
  const { layer } = world[STATE].registry.columns(Body);
  return entitiesOf(
    world,
    idsIn(world, bodyHash(world), box, shaped).filter((id) => layer[id] & mask),
  );
}

/** The bodies on the layers in `mask` that overlap a box, across joined edges too. */
export function bodiesIn(world: World, box: Rect, mask: number = ALL_LAYERS): Entity[] {
  return boxesIn(world, box, mask, shapes.of?.(world, Body));
}

/** The bodies on the layers in `mask` that overlap the cell that holds a point. */
export function bodiesAt(world: World, point: Point, mask: number = ALL_LAYERS): Entity[] {
  return bodiesIn(world, wholeCell(point), mask);
}

/** The triggers that overlap the cell that holds a point. */
export function triggersAt(world: World, point: Point): Entity[] {
  const shaped = shapes.of?.(world, Trigger);
  return entitiesOf(world, idsIn(world, triggerHash(world), wholeCell(point), shaped));
}

/** The tiles in the cell that holds a point. */
export function tilesAt(world: World, point: Point): Entity[] {
  return entitiesOf(world, idsIn(world, tileHash(world), wholeCell(point)));
}
