import type { Budget } from "./budget.ts";
import { Corrals } from "./corrals.ts";
import { type Aim, Distances } from "./distances.ts";
import { Matching } from "./matching.ts";
import { cellOf, directionOf, type Maze, opposite, toward, WALL } from "./maze.ts";
import type { Position } from "./position.ts";

/** Distances around frozen boxes are worked out only where that is quick, and in this much room. */
const MOST_ENTRIES_TO_REDO = 1 << 16;
const CACHE_SHARE = 1 / 8;
const MOST_CACHE_BYTES = 32 * 2 ** 20;

/** Finds the moves, pushes or pulls, that are worth trying. It never drops the last way to win. */
export class Mover {
  /** 1 where a box should end. */
  private readonly isTarget: Int32Array;
  private readonly open: Distances;
  private readonly aroundFrozen = new Map<string, Distances>();
  private cacheBytesLeft: number;
  private distances: Distances;
  private readonly matching: Matching;
  private readonly corrals: Corrals;
  /** 1 for a wall, and for a box while it is taken to be frozen. */
  private readonly solid: Int32Array;
  private readonly frozen: Int32Array;
  private readonly boxAt: Int32Array;

  constructor(
    private readonly maze: Maze,
    private readonly position: Position,
    readonly aim: Aim,
    private readonly budget: Budget,
  ) {
    this.isTarget = budget.ints(maze.size);
    for (const target of aim.targets) this.isTarget[target] = 1;
    this.distances = this.open = new Distances(maze, aim, budget);
    this.matching = new Matching(aim.targets.length, budget);
    this.corrals = new Corrals(maze, position, this.isTarget, budget);
    this.solid = budget.ints(maze.size);
    this.solid[WALL] = 1;
    this.frozen = budget.ints(aim.targets.length);
    this.boxAt = budget.ints(maze.size);
    this.cacheBytesLeft = Math.min(budget.bytesLeft * CACHE_SHARE, MOST_CACHE_BYTES);
  }

  /** Those of `allMoves` that a search needs to try. */
  moves(): number[] {
    const moves = this.allMoves();
    return this.aim.pulls ? moves : this.corrals.narrow(moves, this.distances.dead);
  }

  /** The moves from the position, just after its `placePlayer`. None if it is hopeless. */
  allMoves(): number[] {
    const { position, maze: { next }, aim: { pulls } } = this, moves: number[] = [];
    this.distances = this.open;
    const frozenCount = this.findFrozen();
    if (this.isAnyAstray(frozenCount)) return moves;
    if (frozenCount > 0) this.distances = this.distancesAround(frozenCount);
    if (this.matching.measure(position, this.distances) === Infinity) return moves;
    const { dead } = this.distances;
    for (let box = 0; box < position.boxes.length; box++) {
      const from = position.boxes[box];
      this.boxAt[from] = box;
      for (let direction = 0; direction < 4; direction++) {
        const to = next[toward(from, direction)];
        const room = next[pulls ? toward(to, direction) : toward(from, opposite(direction))];
        if (dead[to] || !position.isFree(to) || !position.canReach(room)) continue;
        moves.push(toward(from, direction));
      }
    }
    return moves;
  }

  /**
   * Makes one of the `moves`, which `undo` must take back. If the position is hopeless this returns
   * false, and may not have placed the player.
   */
  make(move: number): boolean {
    const to = this.maze.next[move];
    this.position.moveBox(this.boxAt[cellOf(move)], to);
    if (!this.canMove(to, this.position.hasBox) && this.isAnyAstray(this.findFrozen())) {
      return false;
    }
    this.position.placePlayer(this.playerAfter(move));
    return true;
  }

  undo(move: number): void {
    this.position.moveBox(this.boxAt[cellOf(move)], cellOf(move));
  }

  /** At least how many moves are left after one of the `moves`. Infinity if it is hopeless. */
  boundAfter(move: number): number {
    const box = this.boxAt[cellOf(move)];
    return this.matching.afterMove(box, this.maze.next[move], this.playerAfter(move));
  }

  /** How many boxes are on a target. */
  countHome(): number {
    const { isTarget, position: { boxes } } = this;
    let home = 0;
    for (let i = 0; i < boxes.length; i++) home += isTarget[boxes[i]];
    return home;
  }

  private playerAfter(move: number): number {
    const { next } = this.maze;
    return this.aim.pulls ? next[toward(next[move], directionOf(move))] : cellOf(move);
  }

  /** Whether a box has room to move to a live cell, wherever the player may be. */
  private canMove(cell: number, blocked: Int32Array): boolean {
    const { maze: { next }, distances: { dead }, aim: { pulls } } = this;
    for (let direction = 0; direction < 4; direction++) {
      const to = next[toward(cell, direction)];
      const room = next[pulls ? toward(to, direction) : toward(cell, opposite(direction))];
      if (!dead[to] && !blocked[to] && room !== WALL && !blocked[room]) return true;
    }
    return false;
  }

  /** Lists in `frozen` the boxes that hold each other still for good, and counts them. */
  private findFrozen(): number {
    const { solid, frozen, position: { boxes } } = this;
    let count = boxes.length, before;
    for (let i = 0; i < count; i++) solid[frozen[i] = boxes[i]] = 1;
    do {
      this.budget.spend(before = count);
      count = 0;
      for (let i = 0; i < before; i++) {
        if (this.canMove(frozen[i], solid)) solid[frozen[i]] = 0;
        else frozen[count++] = frozen[i];
      }
    } while (count < before);
    for (let i = 0; i < count; i++) solid[frozen[i]] = 0;
    return count;
  }

  private isAnyAstray(frozenCount: number): boolean {
    for (let i = 0; i < frozenCount; i++) if (!this.isTarget[this.frozen[i]]) return true;
    return false;
  }

  /** Frozen boxes are as good as walls, and may cut the others off from their targets. */
  private distancesAround(frozenCount: number): Distances {
    if (this.open.table.length > MOST_ENTRIES_TO_REDO) return this.open;
    const walls: number[] = [];
    for (const target of this.aim.targets) {
      for (let i = 0; i < frozenCount; i++) if (this.frozen[i] === target) walls.push(target);
    }
    this.budget.spend(frozenCount * this.aim.targets.length);
    const key = walls.join(), known = this.aroundFrozen.get(key);
    if (known || this.cacheBytesLeft <= 0) return known ?? this.open;
    const { bytesLeft } = this.budget;
    const distances = new Distances(this.maze, this.aim, this.budget, walls);
    this.cacheBytesLeft -= bytesLeft - this.budget.bytesLeft;
    this.aroundFrozen.set(key, distances);
    return distances;
  }
}
