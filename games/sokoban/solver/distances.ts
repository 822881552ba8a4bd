import type { Budget } from "./budget.ts";
import { cellOf, type Maze, opposite, toward, WALL } from "./maze.ts";
import { Sides } from "./sides.ts";

export const UNREACHABLE = -1;

/** Past these sizes only the distance to the nearest target is kept. */
const MOST_TARGETS = 100;
const MOST_ENTRIES = 1 << 20;

/** Which way a search goes: pushing to the goals, or pulling back to where the boxes start. */
export interface Aim {
  readonly pulls: boolean;
  readonly targets: readonly number[];
}

/** How many moves would take a box to each target, if it were the only box. */
export class Distances {
  /** The length of a row: one column a target, or a single one for the nearest. */
  readonly columns: number;
  readonly table: Int32Array;
  /** 1 for a wall, and where a box can reach no target, wherever the player is. */
  readonly dead: Int32Array;
  private readonly sides: Sides;

  /** `walls` are boxes that will never move again. */
  constructor(maze: Maze, aim: Aim, budget: Budget, walls: readonly number[] = []) {
    const { targets } = aim, states = maze.size * 4, next = budget.ints(states);
    next.set(maze.next);
    for (const wall of walls) {
      for (let move = toward(wall, 0); cellOf(move) === wall; move++) {
        next[move] = next[maze.reversed(move)] = WALL;
      }
    }
    this.sides = new Sides(next, budget);
    budget.spend(states);
    const fits = targets.length <= MOST_TARGETS && states * targets.length <= MOST_ENTRIES;
    const groups = fits ? targets.map((target) => [target]) : [targets];
    this.columns = groups.length;
    this.table = budget.ints(states * this.columns).fill(UNREACHABLE);
    this.dead = budget.ints(maze.size).fill(1);
    const [before, after] = this.listMoves(next, aim, budget), queue = budget.ints(states);
    groups.forEach((group, column) => {
      this.spread(group, column, before, after, queue);
      budget.spend(states);
    });
  }

  /** Where a box's row starts in `table`. */
  row(box: number, player: number): number {
    return this.sides.of(box, player) * this.columns;
  }

  /** For each way of arriving in a cell, the box and side before the move (0: none) and after. */
  private listMoves(next: Int32Array, { pulls }: Aim, budget: Budget): Int32Array[] {
    const before = budget.ints(next.length), after = budget.ints(next.length);
    for (let to = 1; to < next.length / 4; to++) {
      for (let direction = 0; direction < 4; direction++) {
        const arrival = toward(to, direction), from = next[toward(to, opposite(direction))];
        const room = pulls ? next[arrival] : next[toward(from, opposite(direction))];
        if (from === WALL || room === WALL) continue;
        before[arrival] = this.sides.of(from, pulls ? to : room);
        after[arrival] = this.sides.of(to, pulls ? room : from);
      }
      budget.spend(32);
    }
    return [before, after];
  }

  /** Fills a column, breadth first, backwards from its targets. */
  private spread(
    targets: readonly number[],
    column: number,
    before: Int32Array,
    after: Int32Array,
    queue: Int32Array,
  ): void {
    const { table, columns, dead } = this;
    let end = 0;
    for (const target of targets) {
      for (let side = 0; side < 4; side++) {
        table[toward(target, side) * columns + column] = 0;
        queue[end++] = toward(target, side);
      }
    }
    for (let i = 0; i < end; i++) {
      const state = queue[i], cell = cellOf(state);
      dead[cell] = 0;
      for (let direction = 0; direction < 4; direction++) {
        const arrival = toward(cell, direction), entry = before[arrival] * columns + column;
        if (after[arrival] !== state || table[entry] !== UNREACHABLE) continue;
        table[entry] = table[state * columns + column] + 1;
        queue[end++] = before[arrival];
      }
    }
  }
}
