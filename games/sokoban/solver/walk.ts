import type { Budget } from "./budget.ts";
import { cellOf, directionOf, LURD, type Maze, opposite, toward, WALL } from "./maze.ts";

/** Plays pushes from the start, and finds the shortest walk to each. */
export class Walker {
  /** 1 for a wall or a box. */
  private readonly blocked: Int32Array;
  /** During a search, 1 more than the direction of the step into a cell. */
  private readonly cameBy: Int32Array;
  private readonly queue: Int32Array;

  constructor(private readonly maze: Maze, private readonly budget: Budget) {
    this.blocked = budget.ints(maze.size);
    this.cameBy = budget.ints(maze.size);
    this.queue = budget.ints(maze.size);
  }

  /** The pushes with the walks between them, as LURD. Undefined if one cannot be made. */
  spell(pushes: readonly number[]): string | undefined {
    const { blocked, maze } = this;
    blocked.fill(0)[WALL] = 1;
    for (const box of maze.boxes) blocked[box] = 1;
    let player = maze.player, lurd = "";
    for (const push of pushes) {
      const box = cellOf(push), direction = directionOf(push), to = maze.next[push];
      if (!blocked[box] || blocked[to]) return undefined;
      const walk = this.walk(player, maze.next[toward(box, opposite(direction))]);
      if (walk === undefined) return undefined;
      lurd += walk + LURD[direction].toUpperCase();
      blocked[box] = 0;
      blocked[to] = 1;
      player = box;
    }
    return lurd;
  }

  /** A shortest walk, as LURD, when `box` is the only box. */
  walkAround(box: number, player: number, target: number): string | undefined {
    this.blocked[WALL] = this.blocked[box] = 1;
    const walk = this.walk(player, target);
    this.blocked[box] = 0;
    return walk;
  }

  private walk(player: number, target: number): string | undefined {
    const { blocked, cameBy, queue, maze: { next } } = this;
    let end = 1;
    queue[0] = player;
    cameBy[player] = 1;
    for (let i = 0; i < end && !cameBy[target]; i++) {
      for (let direction = 0; direction < 4; direction++) {
        const cell = next[toward(queue[i], direction)];
        if (blocked[cell] || cameBy[cell]) continue;
        cameBy[cell] = direction + 1;
        queue[end++] = cell;
      }
    }
    const arrived = cameBy[target] > 0;
    let walk = "";
    for (let cell = target; arrived && cell !== player;) {
      const direction = cameBy[cell] - 1;
      walk = LURD[direction] + walk;
      cell = next[toward(cell, opposite(direction))];
    }
    for (let i = 0; i < end; i++) cameBy[queue[i]] = 0;
    this.budget.spend(end);
    return arrived ? walk : undefined;
  }
}
