import { ALL_LAYERS, Body } from "../../components/body.ts";
import type { Entity } from "../../src/core/entity.ts";
import type { Point } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import { toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { covered, MAX_RELATIVE_SPEED } from "../../src/space/impact.ts";
import { firstOnRay, firstOnThickRay } from "../../src/space/ray.ts";
import { bodyHash, scratchIds } from "./box_index.ts";

/** Where a ray met a body. Across a joined edge, the point is still on the line from `from`. */
export interface RayHit extends Point {
  /** The body that was met. */
  readonly entity: Entity;
  /** Points out of the body: -1, 0 or 1. */
  readonly normalX: number;
  /** Points out of the body: -1, 0 or 1. */
  readonly normalY: number;
  /** How far along the ray, from 0 to 1. */
  readonly fraction: number;
}

/**
 * The first body on the layers in `mask` that a line meets. One that holds `from` is ignored, unless
 * `from` is on its boundary and the line points inward.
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
  // Revision 1: a ray had a thickness, on two of its sides only.
  const thick = world.revision === 1, find = thick ? firstOnThickRay : firstOnRay;
  const first = find(ray, bodies, (id) => (layer[id] & mask) !== 0, scratchIds(world));
  return first && {
    entity: registry.entityOf(first.id),
    x: toCells(x + covered(ray.dx, first) + +(thick && first.normalX < 0)),
    y: toCells(y + covered(ray.dy, first) + +(thick && first.normalY < 0)),
    normalX: first.normalX,
    normalY: first.normalY,
    fraction: first.time,
  };
}
