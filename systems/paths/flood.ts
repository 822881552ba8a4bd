// Dijkstra's algorithm, outward from the goals. Steps cost small whole numbers, so the queue is a
// ring with a bucket for each distance, and needs no heap.
import { withRoom } from "../../src/core/arrays.ts";
import type { Area } from "./area.ts";
import { COST, DIAGONAL, LEDGE, STRAIGHT, WALL } from "./cost_map.ts";

export const UNREACHED = 0x7fff_ffff;
/** More than the dearest step. */
const BUCKETS = 1024;
const UP = 0, RIGHT = 1, DOWN = 2, LEFT = 3;
const UP_RIGHT = 4, DOWN_RIGHT = 5, DOWN_LEFT = 6, UP_LEFT = 7;

/** Each cell's distance to the nearest goal, and its first step there. Once made, they never change. */
export class Flood {
  readonly distances: Int32Array;
  readonly steps: Uint8Array;
  /** The queue: each bucket is a linked list of entries, which are a cell and a link. 0 ends a list. */
  #buckets = new Int32Array(BUCKETS);
  #entries: Int32Array = new Int32Array(2048);
  #used = 2;
  #free = 0;
  #waiting = 0;

  /** `goals` are indexes in the area. Cells further than `limit` are left unreached. */
  constructor(readonly area: Area, goals: Iterable<number>, diagonals: boolean, limit: number) {
    const distances = this.distances = new Int32Array(area.costs.length).fill(UNREACHED);
    this.steps = new Uint8Array(area.costs.length);
    for (const goal of goals) this.#reach(goal, 0, 0);
    const buckets = this.#buckets, last = Math.min(limit, UNREACHED - 1) | 0;
    for (let distance = 0; this.#waiting > 0; distance++) {
      for (let entry; (entry = buckets[distance & BUCKETS - 1]) !== 0; this.#waiting--) {
        const entries = this.#entries, cell = entries[entry];
        buckets[distance & BUCKETS - 1] = entries[entry + 1];
        entries[entry + 1] = this.#free;
        this.#free = entry;
        if (distances[cell] === distance) this.#spread(cell, distance, diagonals, last);
      }
    }
  }

  /** Offers a way through a cell to each neighbour that can step into it. */
  #spread(cell: number, distance: number, diagonals: boolean, limit: number): void {
    const { distances, area: { costs, columns, rows } } = this, width = columns.length;
    const y = cell / width | 0, row = y * width, x = cell - row;
    // Only a goal can be a wall here, and it may be entered.
    const cost = costs[cell] & COST || 1;
    const straight = distance + cost * STRAIGHT, diagonal = distance + cost * DIAGONAL;
    if (straight > limit) return;
    const left = columns.before[x], right = columns.after[x];
    const above = rows.before[y] * width, below = rows.after[y] * width;
    const west = left < 0 ? WALL : costs[row + left], east = right < 0 ? WALL : costs[row + right];
    const north = above < 0 || costs[cell] & LEDGE ? WALL : costs[above + x];
    const south = below < 0 ? WALL : costs[below + x];
    if (north && straight < distances[above + x]) this.#reach(above + x, straight, DOWN);
    if (east && straight < distances[row + right]) this.#reach(row + right, straight, LEFT);
    if (south && straight < distances[below + x]) this.#reach(below + x, straight, UP);
    if (west && straight < distances[row + left]) this.#reach(row + left, straight, RIGHT);
    if (!diagonals || diagonal > limit) return;
    // A diagonal needs both ways round its corner to be open, and no dearer than its end.
    const up = north && (north & COST) <= cost, down = south && (south & COST) <= cost;
    const toLeft = west && (west & COST) <= cost, toRight = east && (east & COST) <= cost;
    let from = above + right;
    if (up && toRight && east < LEDGE && diagonal < distances[from] && costs[from]) {
      this.#reach(from, diagonal, DOWN_LEFT);
    }
    if (up && toLeft && west < LEDGE && diagonal < distances[from = above + left] && costs[from]) {
      this.#reach(from, diagonal, DOWN_RIGHT);
    }
    if (down && toRight && diagonal < distances[from = below + right] && costs[from]) {
      this.#reach(from, diagonal, UP_LEFT);
    }
    if (down && toLeft && diagonal < distances[from = below + left] && costs[from]) {
      this.#reach(from, diagonal, UP_RIGHT);
    }
  }

  #reach(cell: number, distance: number, step: number): void {
    this.distances[cell] = distance;
    this.steps[cell] = step;
    if (this.#free === 0) {
      this.#free = this.#used;
      this.#entries = withRoom(this.#entries, this.#used += 2);
    }
    const entries = this.#entries, entry = this.#free, bucket = distance & BUCKETS - 1;
    this.#free = entries[entry + 1];
    entries[entry] = cell;
    entries[entry + 1] = this.#buckets[bucket];
    this.#buckets[bucket] = entry;
    this.#waiting++;
  }
}
