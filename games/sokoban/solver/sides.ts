import type { Budget } from "./budget.ts";
import { toward, WALL } from "./maze.ts";

/**
 * The sides of a box. One in a doorway cuts the floor in two or more, and what can be done with it
 * depends on the part that the player is in. The cuts are found by one depth-first search.
 */
export class Sides {
  /** When the search came to a cell, and when it left: its descendants lie between. */
  private readonly entered: Int32Array;
  private readonly left: Int32Array;
  /** The earliest cell that a cell's descendants touch. */
  private readonly earliest: Int32Array;
  private readonly parent: Int32Array;

  constructor(private readonly next: Int32Array, budget: Budget) {
    const size = next.length / 4;
    const entered = this.entered = budget.ints(size), left = this.left = budget.ints(size);
    const earliest = this.earliest = budget.ints(size), parent = this.parent = budget.ints(size);
    const tried = budget.ints(size);
    let time = 0;
    for (let root = 1; root < size; root++) {
      if (entered[root]) continue;
      entered[root] = earliest[root] = ++time;
      for (let cell = root; cell !== WALL;) {
        if (tried[cell] === 4) {
          left[cell] = time;
          earliest[parent[cell]] = Math.min(earliest[parent[cell]], earliest[cell]);
          cell = parent[cell];
          continue;
        }
        const neighbour = next[toward(cell, tried[cell]++)];
        if (neighbour === WALL) continue;
        if (entered[neighbour]) earliest[cell] = Math.min(earliest[cell], entered[neighbour]);
        else {
          parent[neighbour] = cell;
          entered[neighbour] = earliest[neighbour] = ++time;
          cell = neighbour;
        }
      }
    }
  }

  /** A box and the side that the player is on, as one number below four times the cell count. */
  of(box: number, player: number): number {
    const { next, entered, left, earliest, parent } = this;
    let parentSide = 0;
    for (let direction = 0; direction < 4; direction++) {
      const neighbour = next[toward(box, direction)];
      if (neighbour === parent[box]) parentSide = direction;
      else if (
        parent[neighbour] === box && earliest[neighbour] >= entered[box] &&
        entered[neighbour] <= entered[player] && entered[player] <= left[neighbour]
      ) return toward(box, direction);
    }
    return toward(box, parentSide);
  }
}
