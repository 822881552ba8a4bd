import { IdSet, withRoom } from "../../core/arrays.ts";
import { UNITS_PER_CELL } from "../../core/units.ts";
import { type Arena, AT_LIMIT } from "../arena.ts";
import { LIMIT } from "../edges.ts";
import { SIDE } from "../mover.ts";
import type { MoverTable } from "../mover_table.ts";
import { SpatialHash } from "../spatial_hash.ts";
import { ALL_SIDES, BLOCKS, INSIDE, type Links } from "./links.ts";
import { INSTANTS, type Paths } from "./paths.ts";

/** The most of its path that a mover looks along at once, so that a fast one costs only its path. */
const STRETCH = 2 * UNITS_PER_CELL;
/** The room round a stretch. It is less than the slack in a mover's reach. */
const MARGIN = 32;
/** Further than anything is from a wall. */
const FAR = 2 ** 31 - 1;

/**
 * Gives each mover of a crowd bounds that hold the next stretch of its path, and links it to all
 * that it could meet while it stays in them.
 */
export class Neighbours {
  /** The box that each mover covers within its bounds. */
  readonly boxes: SpatialHash;
  readonly #movers: MoverTable;
  readonly #paths: Paths;
  readonly #links: Links;
  readonly #found = new IdSet();
  /** By axis, in units from where the mover began the tick. */
  #low = new Int32Array(0);
  #high = new Int32Array(0);

  constructor(movers: MoverTable, paths: Paths, links: Links, spanX: number, spanY: number) {
    this.#movers = movers;
    this.#paths = paths;
    this.#links = links;
    this.boxes = new SpatialHash(spanX, spanY);
  }

  reset(): void {
    this.#low = withRoom(this.#low, 2 * this.#movers.count + 2);
    this.#high = withRoom(this.#high, 2 * this.#movers.count + 2);
  }

  /** The last instant at which a mover is within its bounds, as it is going. */
  lastInstant(number: number): number {
    const { base, speed } = this.#paths;
    let last = INSTANTS;
    for (let k = 2 * number; k < 2 * number + 2; k++) {
      if (speed[k] === 0) continue;
      const bound = speed[k] > 0 ? this.#high[k] : this.#low[k];
      last = Math.min(last, Math.floor((bound * INSTANTS - base[k]) / speed[k]));
    }
    return last;
  }

  /** Gives a mover new bounds and new links. */
  renew(number: number, now: number, arena: Arena): void {
    const paths = this.#paths, { speed } = paths, { place, size, mask } = this.#movers;
    const low = this.#low, high = this.#high, found = this.#found, x = 2 * number, y = x + 1;
    const fastest = Math.max(Math.abs(speed[x]), Math.abs(speed[y]), STRETCH);
    const until = Math.min(INSTANTS, now + Math.floor(STRETCH * INSTANTS / fastest));
    for (let k = x; k <= y; k++) {
      const from = paths.steps(k, now) / INSTANTS, to = paths.steps(k, until) / INSTANTS;
      low[k] = Math.floor(Math.min(from, to)) - MARGIN;
      high[k] = Math.ceil(Math.max(from, to)) + MARGIN;
    }
    const left = place[x] + low[x], width = size[x] + high[x] - low[x];
    const top = place[y] + low[y], height = size[y] + high[y] - low[y];

    this.#links.removeAll(number);
    found.clear();
    this.boxes.search(left, top, width, height, found);
    this.boxes.set(number, left, top, width, height);
    for (let i = 0, { ids } = found; i < ids.length; i++) this.#linkMover(number, ids[i], arena);
    if (mask[number] & arena.stillLayers) {
      found.clear();
      arena.bodies.search(left, top, width, height, found);
      for (let i = 0, { ids } = found; i < ids.length; i++) this.#linkStill(number, ids[i], arena);
    }
    arena.cells?.link(this.#links, this.#movers, paths, number, now, left, top, width, height);
    this.#linkWalls(x, arena);
    this.#linkWalls(y, arena);
  }

  /** What a mover heeds of a body on `layer`. */
  #heeds(number: number, layer: number, oneWay: boolean): number {
    const { mask, response } = this.#movers;
    if (!(mask[number] & layer)) return 0;
    if (response[number] === "pass") return oneWay ? SIDE.up : ALL_SIDES;
    return BLOCKS | (oneWay ? SIDE.up : ALL_SIDES | INSIDE);
  }

  #linkMover(a: number, b: number, arena: Arena): void {
    const { id, layer, oneWay, place, size } = this.#movers;
    const forA = this.#heeds(a, layer[b], oneWay[b] !== 0);
    const forB = this.#heeds(b, layer[a], oneWay[a] !== 0);
    if (a === b || (forA | forB) === 0 || arena.ignores?.(id[a], id[b])) return;
    const x = 2 * b, y = x + 1;
    this.#linkLaps(a, b, id[b], place[x], place[y], size[x], size[y], forA, forB);
  }

  #linkStill(a: number, id: number, arena: Arena): void {
    const heeds = this.#heeds(a, arena.stillLayer(id), arena.isOneWay(id));
    const { x, y, width, height } = arena.bodies;
    if (heeds === 0 || arena.ignores?.(this.#movers.id[a], id)) return;
    this.#linkLaps(a, 0, id, x[id], y[id], width[id], height[id], heeds, 0);
  }

  /** Links `a` to a box, once for each lap of a loop on which their bounds overlap. */
  #linkLaps(
    a: number,
    b: number,
    id: number,
    x: number,
    y: number,
    width: number,
    height: number,
    forA: number,
    forB: number,
  ): void {
    const { place, size } = this.#movers, { spanX, spanY } = this.boxes, links = this.#links;
    const low = this.#low, high = this.#high, k = 2 * a, j = 2 * b;
    const left = x - place[k] - size[k], right = x + width - place[k];
    const top = y - place[k + 1] - size[k + 1], bottom = y + height - place[k + 1];
    const firstX = spanX && Math.floor((low[k] - high[j] - right) / spanX) + 1;
    const lastX = spanX && Math.ceil((high[k] - low[j] - left) / spanX) - 1;
    const firstY = spanY && Math.floor((low[k + 1] - high[j + 1] - bottom) / spanY) + 1;
    const lastY = spanY && Math.ceil((high[k + 1] - low[j + 1] - top) / spanY) - 1;
    for (let lapY = firstY; lapY <= lastY; lapY++) {
      for (let lapX = firstX; lapX <= lastX; lapX++) {
        const dx = lapX * spanX, dy = lapY * spanY;
        const link = links.add(a, b, left + dx, right + dx, top + dy, bottom + dy);
        links.describe(link, id, forA);
        links.describe(link + 1, this.#movers.id[a], forB);
      }
    }
  }

  /** Links a mover to the solid edges, and to the limits of position, that are within its bounds. */
  #linkWalls(k: number, { field }: Arena): void {
    const { place, size, response } = this.#movers, { open } = field, isY = (k & 1) === 1;
    const span = (isY ? field.height : field.width) * UNITS_PER_CELL;
    const loops = isY ? field.joinedY : field.joinedX, low = this.#low[k], high = this.#high[k];
    const start = place[k], end = start + size[k];
    if (!loops) {
      if (start + low < -LIMIT) this.#linkWall(k, AT_LIMIT, -1, -LIMIT - start, false);
      if (start + high > LIMIT) this.#linkWall(k, AT_LIMIT, 1, LIMIT - start, false);
    }
    if (response[k >> 1] === "pass") return;
    // Where the opposite edge is open, the solid one comes round again on every lap.
    if (!(isY ? open.top : open.left)) {
      let wall = loops ? Math.floor((start + high) / span) * span : 0;
      for (; start + low < wall; wall = loops ? wall - span : -FAR) {
        this.#linkWall(k, 0, -1, wall - start, loops);
      }
    }
    if (!(isY ? open.bottom : open.right)) {
      let wall = loops ? Math.ceil((end + low) / span) * span : span;
      for (; end + high > wall; wall = loops ? wall + span : FAR) {
        this.#linkWall(k, 0, 1, wall - end, loops);
      }
    }
  }

  /** A wall that a mover meets at `at` when it goes `way`. Beyond one on a loop, it is free. */
  #linkWall(k: number, id: number, way: number, at: number, loops: boolean): void {
    const links = this.#links, low = way > 0 ? at : -FAR, high = way > 0 ? FAR : at;
    const link = k & 1
      ? links.add(k >> 1, 0, -FAR, FAR, low, high)
      : links.add(k >> 1, 0, low, high, -FAR, FAR);
    const side = (k & 1 ? SIDE.up : SIDE.left) << (way > 0 ? 0 : 1);
    links.describe(link, id, side | BLOCKS | (loops ? 0 : INSIDE));
    links.describe(link + 1, 0, 0);
  }
}
