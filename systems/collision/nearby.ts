import { ALL_LAYERS, Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { checkKeys, describe } from "../../src/core/describe.ts";
import { type Entity, idOf, NO_ENTITY } from "../../src/core/entity.ts";
import type { Point } from "../../src/core/geometry.ts";
import { fitsCells, MAX_CELLS } from "../../src/core/schema.ts";
import { STATE } from "../../src/core/state.ts";
import { toUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { type Shapes, shapes } from "../../src/space/shapes/hook.ts";
import { compareLength, gapOf } from "../../src/space/shapes/round.ts";
import type { SpatialHash } from "../../src/space/spatial_hash.ts";
import { centerOf } from "./body_box.ts";
import { bodyHash, scratchIds } from "./box_index.ts";

/** Narrows the search of {@link nearestBody}. */
export interface NearestOptions {
  /** The layers to look on. The default is all. */
  readonly mask?: number;
  /** The greatest distance, in cells. The default is any. */
  readonly within?: number;
  /** An entity to leave out, such as the one that looks. */
  readonly except?: Entity;
}

const OPTIONS = ["mask", "within", "except"];
/** In cells: further than any two bodies can be apart. */
const ANY_DISTANCE = 8 * MAX_CELLS;

/** Measures from a point to the outlines of bodies. Lengths are in units. */
class Ruler {
  readonly #x: number;
  readonly #y: number;
  readonly limit: number;
  /** The id of the entity that is measured from, or 0. */
  readonly #own: number;
  readonly #hash: SpatialHash;
  readonly #shapes: Shapes | undefined;

  constructor(private readonly world: World, from: Point | Entity, cells: number) {
    const point = typeof from === "number" ? centerOf(world, from) : from;
    this.#own = typeof from === "number" ? idOf(from) : 0;
    if (!fitsCells(point?.x) || !fitsCells(point.y)) {
      throw new RangeError(`A look-up needs a point within ±${MAX_CELLS}, not ${describe(point)}`);
    }
    if (typeof cells !== "number" || !(cells >= 0)) {
      throw new RangeError(`A look-up needs a distance of 0 or more, not ${describe(cells)}`);
    }
    this.#x = toUnits(point.x);
    this.#y = toUnits(point.y);
    this.limit = toUnits(Math.min(cells, ANY_DISTANCE));
    this.#hash = bodyHash(world);
    this.#shapes = shapes.of?.(world, Body);
  }

  /** In no fixed order: the bodies within `reach`, and some more. */
  around(reach: number): Uint32Array {
    const found = scratchIds(this.world), side = 2 * reach + 2;
    this.#hash.search(this.#x - reach - 1, this.#y - reach - 1, side, side, found);
    return found.ids;
  }

  /** 0 for a body that holds the point, and `Infinity` for its own or one beyond the limit. */
  distanceTo(id: number): number {
    if (id === this.#own) return Infinity;
    const hash = this.#hash, width = hash.width[id], height = hash.height[id];
    const radius = this.#shapes?.isRound(id) ? Math.min(width, height) : 0;
    const x = gapOf(2 * (hash.x[id] - this.#x) + width, radius ? 0 : width, hash.spanX);
    const y = gapOf(2 * (hash.y[id] - this.#y) + height, radius ? 0 : height, hash.spanY);
    if (compareLength(x, y, radius + 2 * this.limit) > 0) return Infinity;
    return Math.max(0, Math.sqrt(x * x + y * y) - radius) / 2;
  }
}

/**
 * The bodies on the layers in `mask` with any part `radius` or less from a point, across joined
 * edges too. An entity stands for its middle, and is left out.
 */
export function bodiesWithin(
  world: World,
  center: Point | Entity,
  radius: number,
  mask: number = ALL_LAYERS,
): Entity[] {
  const { registry } = world[STATE], { layer } = registry.columns(Body);
  const ruler = new Ruler(world, center, radius), near = ruler.around(ruler.limit);
  const ids = near.slice(), entities: Entity[] = [];
  let count = 0;
  for (let i = 0; i < near.length; i++) {
    if (layer[near[i]] & mask && ruler.distanceTo(near[i]) < Infinity) ids[count++] = near[i];
  }
  ids.subarray(0, count).sort();
  for (let i = 0; i < count; i++) entities.push(registry.entityOf(ids[i]));
  return entities;
}

/**
 * The body whose outline is nearest to a point, across joined edges too, or `undefined`. Of several
 * that are as near, it is the first in the order of `world.each`. An entity stands for its middle, and
 * is left out.
 */
export function nearestBody(
  world: World,
  point: Point | Entity,
  options: NearestOptions = {},
): Entity | undefined {
  if (typeof options !== "object") {
    throw new TypeError(`nearestBody takes { ${OPTIONS.join(", ")} }, not ${describe(options)}`);
  }
  checkKeys("option", options, OPTIONS);
  const { mask = ALL_LAYERS, within = Infinity, except = NO_ENTITY } = options;
  const { registry } = world[STATE], { layer } = registry.columns(Body);
  const ruler = new Ruler(world, point, within), all = registry.select([Position, Body]);
  const skipped = world.alive(except) ? idOf(except) : 0;
  let best = 0, least = Infinity;
  for (let reach = Math.min(UNITS_PER_CELL, ruler.limit);;) {
    // With more cells to search than there are bodies, it is quicker to look at them all.
    const side = 2 * reach / UNITS_PER_CELL, wide = side * side > all.count;
    const ids = wide ? all.ids : ruler.around(reach);
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (!(layer[id] & mask) || id === skipped) continue;
      const distance = ruler.distanceTo(id);
      if (distance < least || (distance === least && id < best)) best = id, least = distance;
    }
    if (wide || least <= reach || reach === ruler.limit) break;
    reach = Math.min(ruler.limit, best ? Math.ceil(least) : 2 * reach);
  }
  return best ? registry.entityOf(best) : undefined;
}
