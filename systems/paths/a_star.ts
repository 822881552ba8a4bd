// A*, with its notes kept chunk by chunk, so that it costs what it looks at and not the whole map.
import type { Point } from "../../src/core/geometry.ts";
import { modulo, onLoop } from "../../src/core/units.ts";
import { CHUNK, CHUNK_BITS, chunkKey } from "../../src/render/tiles/tile.ts";
import {
  barsStep,
  COST,
  type CostMap,
  DIAGONAL,
  STEP_X,
  STEP_Y,
  STRAIGHT,
  WALL,
} from "./cost_map.ts";
import { Heap } from "./heap.ts";

/** What {@link Terrain.findPath} answers. */
export interface Path {
  /** `"none"` if there is no way, and `"limit"` if a limit ended the search before that was known. */
  readonly outcome: "found" | "none" | "limit";
  /** The cells to enter, from the one after the start to the goal. It is empty unless found. */
  readonly cells: Point[];
  /** What the way costs, or `Infinity`. */
  readonly distance: number;
}

const AREA_BITS = 2 * CHUNK_BITS, IN_CHUNK = (1 << AREA_BITS) - 1;
const SEEN = 8, DONE = 16;

interface Page {
  readonly left: number;
  readonly top: number;
  readonly costs: Uint8Array;
  readonly distances: Int32Array;
  /** The step that led here, plus `SEEN` and `DONE`. */
  readonly marks: Uint8Array;
}

/** One search. A node is the number of a page, and a cell within it. */
export class AStar {
  readonly #pages: Page[] = [];
  readonly #numbers = new Map<number, number>();
  readonly #open = new Heap();
  #lastKey = -1;
  #lastNumber = 0;

  constructor(readonly map: CostMap, readonly goal: Point, readonly blocked: readonly Point[]) {}

  /** Both ends must be in the field. `limit` is in the units of steps. */
  run(from: Point, limit: number, maxCells: number): Path {
    const pages = this.#pages, open = this.#open, ways = this.map.rules.diagonals ? 8 : 4;
    const start = this.#node(from.x, from.y), goal = this.#node(this.goal.x, this.goal.y);
    if (goal !== start && this.#cost(goal) === WALL) return noPath("none");
    const sides = [WALL, WALL, WALL, WALL];
    let limited = false;
    pages[start >> AREA_BITS].marks[start & IN_CHUNK] = SEEN;
    for (open.push(start, 0, 0); open.size > 0;) {
      const node = open.pop(), page = pages[node >> AREA_BITS], cell = node & IN_CHUNK;
      if (page.marks[cell] & DONE) continue;
      const distance = page.distances[cell];
      if (node === goal) {
        return { outcome: "found", cells: this.#trace(start), distance: distance / STRAIGHT };
      }
      if (maxCells-- === 0) return noPath("limit");
      page.marks[cell] |= DONE;
      for (let way = 0; way < ways; way++) {
        // A diagonal needs both ways round its corner to be open, and no dearer than its end.
        if (way > 3 && (sides[way - 4] === WALL || sides[way - 3 & 3] === WALL)) continue;
        const x = page.left + cell % CHUNK + STEP_X[way];
        const y = page.top + (cell >> CHUNK_BITS) + STEP_Y[way];
        const next = this.#node(x, y), byte = next < 0 ? WALL : this.#cost(next);
        const cost = barsStep(byte, STEP_Y[way]) ? WALL : byte & COST;
        if (way < 4) sides[way] = cost;
        if (cost === WALL) continue;
        if (way > 3 && Math.max(sides[way - 4], sides[way - 3 & 3]) > cost) continue;
        const { distances, marks } = pages[next >> AREA_BITS], at = next & IN_CHUNK;
        const further = distance + cost * (way < 4 ? STRAIGHT : DIAGONAL);
        if (marks[at] !== 0 && distances[at] <= further) continue;
        const rest = this.#estimate(x, y);
        if (further + rest > limit) {
          limited = true;
          continue;
        }
        distances[at] = further;
        marks[at] = SEEN | way;
        open.push(next, further + rest, rest);
      }
    }
    return noPath(limited ? "limit" : "none");
  }

  /** The least that the rest of the way can cost. */
  #estimate(x: number, y: number): number {
    const { width, height, joinedX, joinedY } = this.map.world.field;
    let wide = Math.abs(x - this.goal.x), tall = Math.abs(y - this.goal.y);
    if (joinedX) wide = Math.min(wide, width - wide);
    if (joinedY) tall = Math.min(tall, height - tall);
    const saving = this.map.rules.diagonals ? 2 * STRAIGHT - DIAGONAL : 0;
    return (wide + tall) * STRAIGHT - Math.min(wide, tall) * saving;
  }

  #trace(start: number): Point[] {
    const { width, height } = this.map.world.field, cells: Point[] = [];
    for (let { x, y } = this.goal, node; (node = this.#node(x, y)) !== start;) {
      cells.push({ x, y });
      const way = this.#pages[node >> AREA_BITS].marks[node & IN_CHUNK] & SEEN - 1;
      x = modulo(x - STEP_X[way], width);
      y = modulo(y - STEP_Y[way], height);
    }
    return cells.reverse();
  }

  #cost(node: number): number {
    return this.#pages[node >> AREA_BITS].costs[node & IN_CHUNK];
  }

  /** The node of a cell up to one step outside the field, or -1 if that edge is solid. */
  #node(x: number, y: number): number {
    const { width, height, open, crossing } = this.map.world.field;
    if (x < 0 || y < 0 || x >= width || y >= height) {
      const crosses = (x < 0 ? open.left : x < width || open.right) &&
        (y < 0 ? open.top : y < height || open.bottom);
      if (!crosses || crossing !== "seamless") return -1;
      x = onLoop(x, width);
      y = onLoop(y, height);
    }
    const column = x >> CHUNK_BITS, row = y >> CHUNK_BITS, key = chunkKey(column, row);
    if (key !== this.#lastKey) {
      this.#lastNumber = this.#numbers.get(key) ?? this.#addPage(column, row);
      this.#lastKey = key;
    }
    return this.#lastNumber << AREA_BITS | (y & CHUNK - 1) << CHUNK_BITS | x & CHUNK - 1;
  }

  #addPage(column: number, row: number): number {
    const shared = this.map.chunk(column, row), costs = this.blocked[0] ? shared.slice() : shared;
    for (const { x, y } of this.blocked) {
      if (x >> CHUNK_BITS !== column || y >> CHUNK_BITS !== row) continue;
      costs[y % CHUNK * CHUNK + x % CHUNK] = WALL;
    }
    this.#numbers.set(chunkKey(column, row), this.#pages.length);
    return this.#pages.push({
      left: column * CHUNK,
      top: row * CHUNK,
      costs,
      distances: new Int32Array(costs.length),
      marks: new Uint8Array(costs.length),
    }) - 1;
  }
}

export function noPath(outcome: "none" | "limit"): Path {
  return { outcome, cells: [], distance: Infinity };
}
