// Where one box can be pushed while the others stay put, and how. As in the solver, a push is one
// number: the box's cell and a direction, which says where the player stands.
import type { Direction, Point } from "@quadrille/core";
import { readBoard, type Rows } from "../board.ts";
import { readLurd } from "../files/lurd.ts";
import { Budget } from "../solver/budget.ts";
import { cellOf, directionOf, LURD, Maze, opposite, toward, WALL } from "../solver/maze.ts";
import { Sides } from "../solver/sides.ts";
import { Walker } from "../solver/walk.ts";

const UNSEEN = -1;

const pushesAt = (cell: number): number[] => [0, 1, 2, 3].map((way) => toward(cell, way));

export class PushRoutes {
  /** The room, with the other boxes as walls. */
  readonly #maze: Maze;
  readonly #sides: Sides;
  readonly #walker: Walker;
  readonly #box: number;
  /** For each push, the fewest that must come before the player can stand ready for it. */
  readonly #depth: Int32Array;

  /** `rows` are a playable position. */
  constructor(rows: Rows, box: Point) {
    const walled = rows.map((row, y) =>
      row.replace(/[$*]/g, (square, x) => x === box.x && y === box.y ? square : "#")
    );
    const budget = new Budget(Infinity, Infinity);
    const maze = this.#maze = new Maze(readBoard(walled), budget);
    this.#sides = new Sides(maze.next, budget);
    this.#walker = new Walker(maze, budget);
    this.#box = maze.cellAt(box);
    const depth = this.#depth = new Int32Array(maze.next.length).fill(UNSEEN);
    const queue = pushesAt(this.#box).filter((push) => this.#canStand(maze.player, push));
    for (const push of queue) depth[push] = 0;
    for (const push of queue) {
      for (const next of pushesAt(maze.next[push])) {
        if (depth[next] !== UNSEEN || !this.#canStand(cellOf(push), next)) continue;
        depth[next] = depth[push] + 1;
        queue.push(next);
      }
    }
  }

  /** Whether the box can go anywhere. */
  get canMove(): boolean {
    return this.#depth.includes(1);
  }

  /** Whether the box can be pushed to a cell other than its own. */
  reaches(target: Point): boolean {
    const cell = this.#maze.cellAt(target);
    return cell !== this.#box && pushesAt(cell).some((push) => this.#depth[push] > 0);
  }

  /** The steps that take the box to a cell: the fewest pushes, and of those the fewest moves. */
  stepsTo(target: Point): Direction[] | undefined {
    if (!this.reaches(target)) return undefined;
    const layers = this.#layersTo(this.#maze.cellAt(target));
    const cost = new Map<number, number>(), previous = new Map<number, number>();
    const walkTo = (push: number, last: number | undefined): string => {
      const player = last === undefined ? this.#maze.player : cellOf(last);
      return this.#walker.walkAround(cellOf(push), player, this.#behind(push))!;
    };
    for (const push of layers[0]) cost.set(push, walkTo(push, undefined).length);
    for (const push of layers.slice(1).flat()) {
      for (const last of this.#before(push)) {
        const total = cost.get(last)! + walkTo(push, last).length;
        if (total >= (cost.get(push) ?? Infinity)) continue;
        cost.set(push, total);
        previous.set(push, last);
      }
    }
    let lurd = "";
    let push: number | undefined = layers.at(-1)!.reduce((a, b) =>
      cost.get(b)! < cost.get(a)! ? b : a
    );
    for (; push !== undefined; push = previous.get(push)) {
      lurd = walkTo(push, previous.get(push)) + LURD[directionOf(push)] + lurd;
    }
    return readLurd(lurd);
  }

  /** Where the player stands for a push. */
  #behind(push: number): number {
    return this.#maze.next[toward(cellOf(push), opposite(directionOf(push)))];
  }

  /** Whether a player can walk round the box to stand ready for a push. */
  #canStand(player: number, push: number): boolean {
    const box = cellOf(push), behind = this.#behind(push);
    return behind !== WALL && this.#sides.of(box, player) === this.#sides.of(box, behind);
  }

  /** The pushes that can come just before this one, on a way with the fewest. */
  #before(push: number): number[] {
    return pushesAt(cellOf(push)).map((away) => this.#maze.reversed(away)).filter((last) =>
      this.#depth[last] === this.#depth[push] - 1 && this.#canStand(cellOf(last), push)
    );
  }

  /** The choices for the first push, the second and so on, of the shortest ways to `end`. */
  #layersTo(end: number): number[][] {
    const depth = this.#depth, arrivals = pushesAt(end).filter((push) => depth[push] > 0);
    const fewest = Math.min(...arrivals.map((push) => depth[push]));
    const layers: number[][] = [];
    let layer = arrivals.filter((push) => depth[push] === fewest);
    while (layers.length < fewest) {
      layers.push(layer = [...new Set(layer.flatMap((push) => this.#before(push)))]);
    }
    return layers.reverse();
  }
}
