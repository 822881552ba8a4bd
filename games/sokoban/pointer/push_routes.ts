// Where one box can be pushed while the others stay put, and how. A state is the box's cell and the
// way that it is about to be pushed, which says where the player stands.
import { type Direction, DIRECTIONS, OFFSETS, type Point } from "@quadrille/core";
import type { Rows } from "../board.ts";

const UNSEEN = -1;
const WAYS = [0, 1, 2, 3];

const stateOf = (cell: number, way: number): number => cell * 4 + way;
const cellOf = (state: number): number => state >> 2;
const wayOf = (state: number): number => state & 3;

export class PushRoutes {
  readonly #width: number;
  /** What each way adds to a cell's number. */
  readonly #steps: readonly number[];
  /** 1 where there is no wall and no other box. */
  readonly #open: Uint8Array;
  readonly #box: number;
  readonly #player: number;
  /** When the search for blocks reached each cell. */
  readonly #order: Int32Array;
  /** The block of the step by which that search reached each cell. */
  readonly #block: Int32Array;
  /** The fewest pushes that lead to each state. */
  readonly #pushes: Int32Array;
  /** The way of the step into each cell, during a walk's search. */
  readonly #cameBy: Int8Array;

  /** `rows` are a playable position, whose walls keep every search inside it. */
  constructor(rows: Rows, box: Point) {
    const width = this.#width = Math.max(...rows.map((row) => row.length));
    const squares = rows.map((row) => row.padEnd(width)).join(""), size = squares.length;
    this.#steps = DIRECTIONS.map((way) => OFFSETS[way].y * width + OFFSETS[way].x);
    this.#box = box.y * width + box.x;
    this.#player = squares.search(/[@+]/);
    this.#open = new Uint8Array(size).map((_, cell) => +!"#$*".includes(squares[cell]));
    this.#open[this.#box] = 1;
    this.#order = new Int32Array(size).fill(UNSEEN);
    this.#block = new Int32Array(size);
    this.#pushes = new Int32Array(size * 4).fill(UNSEEN);
    this.#cameBy = new Int8Array(size).fill(UNSEEN);
    const starts = WAYS.map((way) => stateOf(this.#box, way))
      .filter((state) => this.#walk(this.#player, this.#standOf(state), this.#box));
    // A box that the player cannot get to may be outside the walls.
    if (starts.length === 0) return;
    this.#findBlocks();
    this.#countPushes(starts);
  }

  /** Whether the box can go anywhere. */
  get canMove(): boolean {
    return this.#pushes.some((pushes, state) => pushes > 0 && cellOf(state) !== this.#box);
  }

  /** Whether the box can be pushed to a cell other than its own. */
  reaches({ x, y }: Point): boolean {
    const cell = y * this.#width + x;
    return x >= 0 && x < this.#width && cell !== this.#box &&
      WAYS.some((way) => this.#pushes[stateOf(cell, way)] > 0);
  }

  /** The steps that take the box to a cell: the fewest pushes, and of those the fewest moves. */
  stepsTo(target: Point): Direction[] | undefined {
    if (!this.reaches(target)) return undefined;
    const end = target.y * this.#width + target.x, layers = this.#layersTo(end);
    const cost = new Map<number, number>(), previous = new Map<number, number>();
    const walkTo = (state: number, from: number | undefined): number[] =>
      this.#walk(
        from === undefined ? this.#player : cellOf(from),
        this.#standOf(state),
        cellOf(state),
      )!;
    for (const state of layers[0]) cost.set(state, walkTo(state, undefined).length);
    for (const state of layers.slice(1).flat()) {
      for (const from of this.#before(state)) {
        const total = cost.get(from)! + walkTo(state, from).length;
        if (total >= (cost.get(state) ?? Infinity)) continue;
        cost.set(state, total);
        previous.set(state, from);
      }
    }
    const parts: number[][] = [];
    let state: number | undefined = layers.at(-1)!.reduce((a, b) =>
      cost.get(b)! < cost.get(a)! ? b : a
    );
    for (; state !== undefined; state = previous.get(state)) {
      parts.push([...walkTo(state, previous.get(state)), wayOf(state)]);
    }
    return parts.reverse().flat().map((way) => DIRECTIONS[way]);
  }

  #standOf(state: number): number {
    return cellOf(state) - this.#steps[wayOf(state)];
  }

  /**
   * Parts the floor into blocks, within which no single cell cuts any two others apart (Hopcroft and
   * Tarjan). The player can walk round a box just when both its sides are in one block, so one pass
   * answers that for every place that the box could be in.
   */
  #findBlocks(): void {
    const order = this.#order, size = order.length, visited = [this.#box];
    const low = new Int32Array(size), parent = new Int32Array(size), tried = new Uint8Array(size);
    order[this.#box] = 0;
    for (let cell = this.#box; cell !== this.#box || tried[cell] < 4;) {
      if (tried[cell] === 4) {
        low[parent[cell]] = Math.min(low[parent[cell]], low[cell]);
        cell = parent[cell];
        continue;
      }
      const next = cell + this.#steps[tried[cell]++];
      if (!this.#open[next]) continue;
      if (order[next] !== UNSEEN) {
        low[cell] = Math.min(low[cell], order[next]);
        continue;
      }
      low[next] = order[next] = visited.push(next) - 1;
      parent[next] = cell;
      cell = next;
    }
    for (const cell of visited.slice(1)) {
      this.#block[cell] = low[cell] >= order[parent[cell]] ? cell : this.#block[parent[cell]];
    }
  }

  /** Whether the player can walk between two sides of a box. */
  #areJoined(box: number, one: number, other: number): boolean {
    const blockOf = (side: number): number =>
      this.#block[this.#order[side] > this.#order[box] ? side : box];
    return !!this.#open[one] && !!this.#open[other] && blockOf(one) === blockOf(other);
  }

  #countPushes(queue: number[]): void {
    const pushes = this.#pushes;
    for (const state of queue) pushes[state] = 0;
    for (const state of queue) {
      const from = cellOf(state), to = from + this.#steps[wayOf(state)];
      for (let way = 0; way < 4 && this.#open[to]; way++) {
        const next = stateOf(to, way);
        if (pushes[next] !== UNSEEN || !this.#areJoined(to, from, this.#standOf(next))) continue;
        pushes[next] = pushes[state] + 1;
        queue.push(next);
      }
    }
  }

  /** The states whose push leads to this one by the fewest pushes. */
  #before(state: number): number[] {
    const cell = cellOf(state);
    return WAYS.map((way) => stateOf(cell - this.#steps[way], way)).filter((from) =>
      this.#pushes[from] === this.#pushes[state] - 1 &&
      this.#areJoined(cell, cellOf(from), this.#standOf(state))
    );
  }

  /** For each push in turn, the states from which it is on a shortest way to `end`. */
  #layersTo(end: number): number[][] {
    const arrivals = WAYS.map((way) => stateOf(end, way)).filter((state) =>
      this.#pushes[state] > 0
    );
    const fewest = Math.min(...arrivals.map((state) => this.#pushes[state]));
    const layers: number[][] = [];
    let layer = arrivals.filter((state) => this.#pushes[state] === fewest);
    while (layers.length < fewest) {
      layers.push(layer = [...new Set(layer.flatMap((state) => this.#before(state)))]);
    }
    return layers.reverse();
  }

  /** The ways of a shortest walk that keeps off `box`. It stops on arrival, so a short one is quick. */
  #walk(from: number, to: number, box: number): number[] | undefined {
    const cameBy = this.#cameBy, steps = this.#steps, queue = [from];
    cameBy[from] = 0;
    for (let i = 0; i < queue.length && cameBy[to] === UNSEEN; i++) {
      for (let way = 0; way < 4; way++) {
        const next = queue[i] + steps[way];
        if (!this.#open[next] || next === box || cameBy[next] !== UNSEEN) continue;
        cameBy[next] = way;
        queue.push(next);
      }
    }
    const ways: number[] | undefined = cameBy[to] >= 0 ? [] : undefined;
    for (let cell = to; ways && cell !== from; cell -= steps[cameBy[cell]]) ways.push(cameBy[cell]);
    for (const cell of queue) cameBy[cell] = UNSEEN;
    return ways?.reverse();
  }
}
