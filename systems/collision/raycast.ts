import { ALL_LAYERS, Body } from "../../components/body.ts";
import { type Entity, NO_ENTITY } from "../../src/core/entity.ts";
import type { Point } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import { toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { TilePlace } from "../../src/space/cells/solid_cells.ts";
import { covered, MAX_RELATIVE_SPEED } from "../../src/space/impact.ts";
import { firstOnRay, firstOnThickRay } from "../../src/space/ray.ts";
import { shapes } from "../../src/space/shapes/hook.ts";
import { solids } from "../tiles/solid_hook.ts";
import { bodyHash, scratchIds } from "./box_index.ts";

/** Where a ray met a body or a tile. Across a joined edge, the point is still on the line from `from`. */
export interface RayHit extends Point {
  /** The body that was met, or `NO_ENTITY` for a tile. */
  readonly entity: Entity;
  /** The tile that was met, if it was one. */
  readonly tile?: TilePlace;
  /** Points out of the body: -1, 0 or 1, or from a circle, part of a vector of length 1. */
  readonly normalX: number;
  /** Points out of the body, as `normalX` does. */
  readonly normalY: number;
  /** How far along the ray, from 0 to 1. */
  readonly fraction: number;
}

/**
 * The first body or solid tile on the layers in `mask` that a line meets. One that holds `from` is
 * ignored, unless `from` is on its boundary and the line points inward.
 */
export function raycast(
  world: World,
  from: Point,
  to: Point,
  mask: number = ALL_LAYERS,
): RayHit | undefined {
  const { registry } = world[STATE], { layer } = registry.columns(Body), bodies = bodyHash(world);
  const x = toUnits(from.x), y = toUnits(from.y);
  const ray = { x, y, dx: toUnits(to.x) - x, dy: toUnits(to.y) - y };
  if (!(Math.max(Math.abs(ray.dx), Math.abs(ray.dy)) < MAX_RELATIVE_SPEED)) {
    throw new RangeError(
      `A ray needs two points, as { x, y }, less than ${
        Math.floor(toCells(MAX_RELATIVE_SPEED))
      } cells apart`,
    );
  }
  const tiles = solids.of?.(world), shaped = shapes.of?.(world, Body);
  // Revision 1: a ray had a thickness, on two of its sides only.
  const thick = world.revision === 1 && !tiles && !shaped,
    find = thick ? firstOnThickRay : firstOnRay;
  const first = find(
    ray,
    bodies,
    (id) => (layer[id] & mask) !== 0,
    scratchIds(world),
    tiles && ((tied) => tiles.meet(ray, mask, tied)),
    shaped?.meet.bind(shaped),
  );
  return first && {
    entity: first.id ? registry.entityOf(first.id) : NO_ENTITY,
    x: toCells(x + covered(ray.dx, first) + +(thick && first.normalX < 0)),
    y: toCells(y + covered(ray.dy, first) + +(thick && first.normalY < 0)),
    normalX: first.normalX,
    normalY: first.normalY,
    fraction: first.time,
    ...first.tile && { tile: first.tile },
  };
}
