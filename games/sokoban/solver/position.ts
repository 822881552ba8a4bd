import type { Budget } from "./budget.ts";
import { type Maze, toward, WALL } from "./maze.ts";

/** Scrambles a number, so that the XOR of a few of them is a good hash. */
function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 15), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

const BLOCKED = 0x7fffffff;

/** The position being looked at. It is changed in place, so that searching allocates nothing. */
export class Position {
  /** The cell of each box, in no order. */
  readonly boxes: Int32Array;
  /** 1 where there is a box. */
  readonly hasBox: Int32Array;
  /** The lowest cell that the player can walk to. It stands for all of them. */
  player = WALL;
  private boxHash = 0;
  /** The flood that last came to each cell, or BLOCKED. Counting floods saves clearing this. */
  private readonly floodAt: Int32Array;
  private floods = 0;
  private playerFlood = 0;
  private flooded = 0;
  private readonly queue: Int32Array;

  constructor(private readonly maze: Maze, private readonly budget: Budget) {
    this.boxes = budget.ints(maze.boxes.length);
    this.hasBox = budget.ints(maze.size);
    this.floodAt = budget.ints(maze.size);
    this.queue = budget.ints(maze.size);
    this.floodAt[WALL] = BLOCKED;
  }

  get hash(): number {
    return this.boxHash ^ scramble(-this.player);
  }

  /** Takes the boxes from a list, from `offset` on. `placePlayer` must follow. */
  setBoxes(cells: ArrayLike<number>, offset = 0): void {
    const { boxes, hasBox, floodAt } = this;
    for (let i = 0; i < boxes.length; i++) hasBox[boxes[i]] = floodAt[boxes[i]] = 0;
    floodAt[WALL] = BLOCKED;
    this.boxHash = 0;
    for (let i = 0; i < boxes.length; i++) this.put(i, cells[offset + i]);
    // Start counting again well before the count could reach BLOCKED.
    if (this.floods < BLOCKED / 2) return;
    floodAt.forEach((flood, cell) => floodAt[cell] = flood === BLOCKED ? BLOCKED : 0);
    this.floods = 0;
  }

  /** `placePlayer` must follow. */
  moveBox(box: number, to: number): void {
    const from = this.boxes[box];
    this.hasBox[from] = this.floodAt[from] = 0;
    this.boxHash ^= scramble(from);
    this.put(box, to);
  }

  placePlayer(cell: number): void {
    this.flooded = 0;
    this.player = this.flood(cell);
    this.playerFlood = this.floods;
    this.budget.spend(this.flooded + this.boxes.length);
  }

  /** Whether there is neither a wall nor a box. */
  isFree(cell: number): boolean {
    return this.floodAt[cell] !== BLOCKED;
  }

  canReach(cell: number): boolean {
    return this.floodAt[cell] === this.playerFlood;
  }

  /** Counts the areas that the boxes shut the player out of. Once after each `placePlayer`. */
  countShutAreas(found?: number[]): number {
    const { floodAt, playerFlood, maze: { size } } = this, free = size - 1 - this.boxes.length;
    let areas = 0;
    for (let cell = 1; this.flooded < free; cell++) {
      if (floodAt[cell] >= playerFlood) continue;
      this.flood(cell);
      found?.push(cell);
      areas++;
    }
    if (areas > 0) this.budget.spend(size);
    return areas;
  }

  private put(box: number, cell: number): void {
    this.boxes[box] = cell;
    this.hasBox[cell] = 1;
    this.floodAt[cell] = BLOCKED;
    this.boxHash ^= scramble(cell);
  }

  /** Marks the area around a cell, and returns its lowest cell. */
  private flood(start: number): number {
    const { floodAt, queue, maze: { next } } = this, flood = ++this.floods;
    let lowest = start, end = 1;
    queue[0] = start;
    floodAt[start] = flood;
    for (let i = 0; i < end; i++) {
      const cell = queue[i];
      if (cell < lowest) lowest = cell;
      for (let direction = 0; direction < 4; direction++) {
        const neighbour = next[toward(cell, direction)];
        if (floodAt[neighbour] >= flood) continue;
        floodAt[neighbour] = flood;
        queue[end++] = neighbour;
      }
    }
    this.flooded += end;
    return lowest;
  }
}
