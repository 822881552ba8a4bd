import type { Budget } from "./budget.ts";
import { type Distances, UNREACHABLE } from "./distances.ts";
import type { Position } from "./position.ts";

const NONE = -1;
const HUGE = 0x3fffffff;

/**
 * A lower bound on the moves left: the cheapest way to give each box a target of its own, by the
 * Hungarian method. It is Infinity when there is no way.
 */
export class Matching {
  private distances!: Distances;
  private total = 0;
  /** Where each box's distances start. */
  private readonly rows: Int32Array;
  /** The box that each target has, and each target's price (its dual value). */
  private readonly owner: Int32Array;
  private readonly price: Int32Array;
  private readonly keptOwner: Int32Array;
  private readonly keptPrice: Int32Array;
  private readonly slack: Int32Array;
  private readonly via: Int32Array;
  private readonly settled: Int32Array;

  constructor(private readonly count: number, private readonly budget: Budget) {
    this.rows = budget.ints(count);
    this.owner = budget.ints(count);
    this.price = budget.ints(count);
    this.keptOwner = budget.ints(count);
    this.keptPrice = budget.ints(count);
    this.slack = budget.ints(count);
    this.via = budget.ints(count);
    this.settled = budget.ints(count);
  }

  /** The bound for a position, which `afterMove` then starts from. */
  measure({ boxes, player }: Position, distances: Distances): number {
    const { count, rows, owner, price } = this;
    this.distances = distances;
    for (let box = 0; box < count; box++) rows[box] = distances.row(boxes[box], player);
    if (distances.columns < count) {
      return this.total = rows.reduce((sum, row) => sum + this.cost(row), 0);
    }
    for (let target = 0; target < count; target++) {
      owner[target] = NONE;
      price[target] = 0;
    }
    for (let box = 0; box < count; box++) if (!this.assign(box)) return Infinity;
    this.keptOwner.set(owner);
    this.keptPrice.set(price);
    return this.sum();
  }

  /** The bound if one box of the measured position moved. Only that box is matched again. */
  afterMove(box: number, to: number, player: number): number {
    const { count, rows, owner, price, keptOwner, keptPrice, distances } = this;
    const oldRow = rows[box], newRow = distances.row(to, player);
    if (distances.columns < count) return this.total - this.cost(oldRow) + this.cost(newRow);
    for (let target = 0; target < count; target++) {
      owner[target] = keptOwner[target] === box ? NONE : keptOwner[target];
      price[target] = keptPrice[target];
    }
    rows[box] = newRow;
    const bound = this.assign(box) ? this.sum() : Infinity;
    rows[box] = oldRow;
    return bound;
  }

  private cost(entry: number): number {
    const distance = this.distances.table[entry];
    return distance === UNREACHABLE ? Infinity : distance;
  }

  private sum(): number {
    const { count, rows, owner, distances: { table } } = this;
    let sum = 0;
    for (let target = 0; target < count; target++) sum += table[rows[owner[target]] + target];
    return sum;
  }

  /** Gives a box a target, along the cheapest chain of swaps that ends at a free one. */
  private assign(newcomer: number): boolean {
    const { count, rows, owner, price, slack, via, settled, distances: { table } } = this;
    for (let target = 0; target < count; target++) {
      slack[target] = HUGE;
      settled[target] = 0;
    }
    let last = NONE;
    for (let box = newcomer; box !== NONE; box = owner[last]) {
      const row = rows[box];
      const base = last === NONE ? 0 : slack[last] - table[row + last] + price[last];
      let best = NONE, least = HUGE;
      for (let target = 0; target < count; target++) {
        if (settled[target]) continue;
        const distance = table[row + target], offer = base + distance - price[target];
        if (distance !== UNREACHABLE && offer < slack[target]) {
          slack[target] = offer;
          via[target] = last;
        }
        if (slack[target] < least) least = slack[best = target];
      }
      this.budget.spend(count);
      if (best === NONE) return false;
      settled[last = best] = 1;
    }
    for (let target = 0; target < count; target++) {
      if (settled[target]) price[target] += slack[target] - slack[last];
    }
    for (; last !== NONE; last = via[last]) {
      owner[last] = via[last] === NONE ? newcomer : owner[via[last]];
    }
    return true;
  }
}
