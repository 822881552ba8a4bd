import type { Budget } from "./budget.ts";
import { cellOf, directionOf, type Maze, opposite, toward, WALL } from "./maze.ts";
import type { Position } from "./position.ts";

/** A huge, crowded board has thousands of corrals, and it is safe to look at only some. */
const MOST_WORK = 100_000;

/**
 * PI-corral pruning. A corral is an area that boxes shut the player out of. Suppose that there is
 * work to do in it, that its boxes could only ever be pushed inwards first, and that the player can
 * make each such push now. Every solution makes one of them, and loses nothing by making it first,
 * so no other push needs trying. If there is no such push, there is no solution.
 */
export class Corrals {
  /** The corral's floor and boxes. */
  private readonly members: Int32Array;
  private readonly isMember: Int32Array;
  private count = 0;

  constructor(
    private readonly maze: Maze,
    private readonly position: Position,
    private readonly isGoal: Int32Array,
    private readonly budget: Budget,
  ) {
    this.members = budget.ints(maze.size);
    this.isMember = budget.ints(maze.size);
    this.isMember[WALL] = 1;
  }

  /** The fewest of the possible `pushes` that are enough to try. */
  narrow(pushes: number[], dead: Int32Array): number[] {
    const areas: number[] = [], { members, isMember } = this;
    this.position.countShutAreas(areas);
    let fewest = pushes;
    const stopAt = this.budget.work + MOST_WORK;
    for (const area of areas) {
      if (this.budget.work > stopAt) break;
      if (this.enclose(area, dead) && this.hasWork()) {
        const inwards = pushes.filter((push) => isMember[cellOf(push)]);
        if (inwards.length < fewest.length) fewest = inwards;
      }
      this.budget.spend(this.count * 4 + pushes.length);
      while (this.count > 0) isMember[members[--this.count]] = 0;
    }
    return fewest;
  }

  /** Grows a corral over whatever is in the way. False if a box can be pushed outside it. */
  private enclose(start: number, dead: Int32Array): boolean {
    const { members, isMember, position, maze: { next } } = this;
    this.add(start);
    for (let i = 0; i < this.count; i++) {
      const box = members[i];
      if (!position.hasBox[box]) continue;
      for (let push = toward(box, 0); cellOf(push) === box; push++) {
        const to = next[push], behind = next[toward(box, opposite(directionOf(push)))];
        if (dead[to] || isMember[behind] || (isMember[to] && position.hasBox[to])) continue;
        if (!position.canReach(behind)) this.add(behind);
        else if (position.canReach(to)) return false;
        else this.add(to);
      }
    }
    return true;
  }

  /** Adds a box, or a whole area with the boxes around it. */
  private add(cell: number): void {
    const { members, isMember, position: { hasBox }, maze: { next } } = this;
    if (isMember[cell]) return;
    isMember[cell] = 1;
    members[this.count] = cell;
    for (let i = this.count++; i < this.count; i++) {
      if (hasBox[members[i]]) continue;
      for (let direction = 0; direction < 4; direction++) {
        const neighbour = next[toward(members[i], direction)];
        if (isMember[neighbour]) continue;
        isMember[neighbour] = 1;
        members[this.count++] = neighbour;
      }
    }
  }

  private hasWork(): boolean {
    const { members, isGoal, position: { hasBox } } = this;
    for (let i = 0; i < this.count; i++) if (hasBox[members[i]] !== isGoal[members[i]]) return true;
    return false;
  }
}
