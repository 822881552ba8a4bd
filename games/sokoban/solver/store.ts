import type { Budget } from "./budget.ts";
import type { Position } from "./position.ts";

/** Stored positions, or nodes, are numbered from 1. */
export const NO_NODE = 0;

/** The fields of a node. The cells of its boxes follow them, two to a field. */
const HASH = 0, SAME_BUCKET = 1, PLAYER = 2;
export const PARENT = 3, MOVE = 4, DEPTH = 5, PULLED = 6;
/** These three belong to the queue. */
export const PRIORITY = 7, FIRST_CHILD = 8, SIBLING = 9;
const FIELDS = 10;

const PAGE_FIELDS = 1 << 14;

/** The positions seen so far: a hash table in pages, so that growing it copies no position. */
export class Store {
  count = 0;
  private readonly pages: Int32Array[] = [];
  /** The same pages, as cells. A board has fewer than 65,536. */
  private readonly cellPages: Uint16Array[] = [];
  private buckets: Int32Array;
  private readonly stride: number;
  private readonly pageShift: number;
  private readonly pageMask: number;

  constructor(private readonly position: Position, private readonly budget: Budget) {
    this.stride = FIELDS + Math.ceil(position.boxes.length / 2);
    this.pageShift = Math.max(0, Math.floor(Math.log2(PAGE_FIELDS / this.stride)));
    this.pageMask = (1 << this.pageShift) - 1;
    this.buckets = budget.ints(1024);
  }

  get(node: number, field: number): number {
    return this.pages[node >> this.pageShift][(node & this.pageMask) * this.stride + field];
  }

  set(node: number, field: number, value: number): void {
    this.pages[node >> this.pageShift][(node & this.pageMask) * this.stride + field] = value;
  }

  /** Forgets every node, and keeps the memory. */
  clear(): void {
    this.count = 0;
    this.buckets.fill(NO_NODE);
  }

  /** The newest node of the position. Boxes are compared in full: a hash alone proves nothing. */
  find(): number {
    const { hash, player } = this.position;
    let node = this.buckets[hash & (this.buckets.length - 1)];
    for (; node !== NO_NODE; node = this.get(node, SAME_BUCKET)) {
      if (this.get(node, HASH) !== hash || this.get(node, PLAYER) !== player) continue;
      if (this.hasSameBoxes(node)) break;
    }
    return node;
  }

  /** Stores the position, as reached by a move from `parent`. */
  add(parent: number, move: number, pulled: boolean): number {
    const { boxes, hash, player } = this.position, node = this.count + 1;
    if (node > this.buckets.length) this.growBuckets();
    while (node >> this.pageShift >= this.pages.length) {
      const page = this.budget.ints(this.stride << this.pageShift);
      this.pages.push(page);
      this.cellPages.push(new Uint16Array(page.buffer));
    }
    const cells = this.cellPages[node >> this.pageShift], offset = this.cellOffset(node);
    for (let i = 0; i < boxes.length; i++) cells[offset + i] = boxes[i];
    this.set(node, HASH, hash);
    this.set(node, PLAYER, player);
    this.set(node, PARENT, parent);
    this.set(node, MOVE, move);
    this.set(node, DEPTH, parent === NO_NODE ? 0 : this.get(parent, DEPTH) + 1);
    this.set(node, PULLED, pulled ? 1 : 0);
    this.link(node);
    this.budget.positions++;
    return this.count = node;
  }

  /** Sets the position to a node's. */
  load(node: number): void {
    this.position.setBoxes(this.cellPages[node >> this.pageShift], this.cellOffset(node));
    this.position.placePlayer(this.get(node, PLAYER));
  }

  /** The moves that led to a node, the last one first. */
  movesBack(node: number): number[] {
    const moves: number[] = [];
    for (; this.get(node, PARENT) !== NO_NODE; node = this.get(node, PARENT)) {
      moves.push(this.get(node, MOVE));
    }
    return moves;
  }

  private cellOffset(node: number): number {
    return ((node & this.pageMask) * this.stride + FIELDS) * 2;
  }

  private hasSameBoxes(node: number): boolean {
    const cells = this.cellPages[node >> this.pageShift], offset = this.cellOffset(node);
    const { boxes, hasBox } = this.position;
    for (let i = 0; i < boxes.length; i++) if (!hasBox[cells[offset + i]]) return false;
    return true;
  }

  private link(node: number): void {
    const bucket = this.get(node, HASH) & (this.buckets.length - 1);
    this.set(node, SAME_BUCKET, this.buckets[bucket]);
    this.buckets[bucket] = node;
  }

  private growBuckets(): void {
    this.buckets = this.budget.ints(this.buckets.length * 4);
    for (let node = 1; node <= this.count; node++) {
      this.link(node);
      this.budget.spend(4);
    }
  }
}
