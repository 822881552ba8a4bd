// Where a follower heads from each cell: a cell far along its way that it can reach in a straight
// line. Each is worked out when a follower first stands there.
import type { Axis } from "./area.ts";
import { COST, LEDGE, STEP_X, STEP_Y, STRAIGHT, WALL } from "./cost_map.ts";
import type { Flood } from "./flood.ts";

/** A goal is looked for if it is up to this many steps away. */
const SIGHT = 40;
/** How many steps ahead are tried first, if the goal is further or is hidden. */
const NEAR = 9;

/** An axis's part of each cell's index, from `SIGHT` before its first to as far past its last. */
function indexesOf(axis: Axis, stride: number): Int32Array {
  const indexes = new Int32Array(axis.length + 2 * SIGHT);
  for (let i = 0; i < indexes.length; i++) {
    indexes[i] = axis.indexOf(axis.start + i - SIGHT) * stride;
  }
  return indexes;
}

export class Waypoints {
  /** The last answer: an offset in cells, and the number of the goal in that cell or else -1. */
  x = 0;
  y = 0;
  goal = -1;
  /** For each cell: the offset, packed and never 0; then the goal. */
  #known: Int32Array | undefined;
  readonly #columns: Int32Array;
  readonly #rows: Int32Array;
  readonly #wayX = new Int8Array(SIGHT + 1);
  readonly #wayY = new Int8Array(SIGHT + 1);

  /** `goals` has the number of the first goal in each cell that holds one. */
  constructor(readonly flood: Flood, readonly goals: ReadonlyMap<number, number>) {
    this.#columns = indexesOf(flood.area.columns, 1);
    this.#rows = indexesOf(flood.area.rows, flood.area.columns.length);
  }

  /** Answers for a cell that has a way, given by its index. */
  find(cell: number): void {
    const known = this.#known ??= new Int32Array(this.flood.steps.length * 2);
    if (known[cell * 2] === 0) this.#work(known, cell);
    this.x = (known[cell * 2] >> 8) - 128;
    this.y = (known[cell * 2] & 255) - 128;
    this.goal = known[cell * 2 + 1];
  }

  #work(known: Int32Array, cell: number): void {
    const { area, distances, steps } = this.flood, { costs } = area, width = area.columns.length;
    const columns = this.#columns, rows = this.#rows, wayX = this.#wayX, wayY = this.#wayY;
    const x = cell % width + SIGHT, y = (cell / width | 0) + SIGHT;
    let count = 0, cost = WALL;
    // A straight line is as cheap as the way only while the ground is all alike.
    for (let at = cell, dx = 0, dy = 0, most = 1; count < most && distances[at] > 0; count++) {
      dx += STEP_X[steps[at]];
      dy += STEP_Y[steps[at]];
      at = rows[y + dy] + columns[x + dx];
      if (count === 0) {
        cost = costs[at];
        const inSight = distances[cell] <= SIGHT * STRAIGHT * (cost & COST);
        most = cost >= LEDGE ? 1 : inSight ? SIGHT : NEAR;
      } else if (costs[at] !== cost) break;
      wayX[count + 1] = dx;
      wayY[count + 1] = dy;
    }
    while (count > 1 && !this.#sees(x, y, wayX[count], wayY[count], cost)) {
      count = Math.min(NEAR, count * 2 / 3 | 0);
    }
    const target = rows[y + wayY[count]] + columns[x + wayX[count]];
    known[cell * 2] = wayX[count] + 128 << 8 | wayY[count] + 128;
    known[cell * 2 + 1] = distances[target] === 0 ? this.goals.get(target)! : -1;
  }

  /** Whether a box of one cell, slid in a straight line by an offset, enters only cells of one cost. */
  #sees(x: number, y: number, dx: number, dy: number, cost: number): boolean {
    const { costs } = this.flood.area, columns = this.#columns, rows = this.#rows;
    const wide = Math.abs(dx), tall = Math.abs(dy), reach = wide + tall;
    const signX = dx < 0 ? -1 : 1, signY = dy < 0 ? -1 : 1;
    // The box enters the cell u, v if |u * tall - v * wide| < reach.
    for (let v = 0, first = 0; v <= tall; v++) {
      while (v * wide - first * tall >= reach) first++;
      const row = rows[y + Math.imul(v, signY)];
      for (let u = v === 0 ? 1 : first; u <= wide && u * tall - v * wide < reach; u++) {
        if (costs[row + columns[x + Math.imul(u, signX)]] !== cost) return false;
      }
    }
    return true;
  }
}
