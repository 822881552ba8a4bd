// A body that starts inside solid cells. Taken one by one, the cells would each name another side
// as the way out, and trap it between them. So they count together, as one body would.
import { UNITS_PER_CELL } from "../../core/units.ts";
import { ALL_SIDES } from "../crowd/links.ts";
import { SIDE } from "../mover.ts";
import {
  BOTTOM,
  BoxList,
  firstSolid,
  LEFT,
  ONE_WAY,
  RIGHT,
  type SolidCells,
  TOP,
  WORDS,
} from "./solid_cells.ts";

/** A body that is further than this from every surface may go as far in any direction. */
const DEEPEST = 16 * UNITS_PER_CELL;

/** How one body lies among solid cells. Sides are given as `LEFT`, `TOP`, `RIGHT` and `BOTTOM`. */
export class Burial {
  /** Whether the body overlaps a solid box. The rest holds only if it does. */
  buried = false;
  /** The side of the wall that is nearest, or -1 if two opposite ones are as near. */
  wayOut = -1;
  readonly body: Float64Array = new Float64Array(4);
  readonly #cells: SolidCells;
  readonly #probe = new Float64Array(4);
  readonly #found = new BoxList();
  #mask = 0;
  /** The axis of the way out, and the surfaces on it that the body lies between. */
  #axis = 0;
  #low = 0;
  #high = 0;

  constructor(cells: SolidCells) {
    this.#cells = cells;
  }

  /** `near` must hold every box that the body overlaps. */
  examine(x: number, y: number, width: number, height: number, mask: number, near: BoxList): void {
    const { body } = this, { words, end } = near;
    body[LEFT] = x;
    body[TOP] = y;
    body[RIGHT] = x + width;
    body[BOTTOM] = y + height;
    this.#mask = mask;
    this.buried = false;
    for (let at = 0; at < end && !this.buried; at += WORDS) {
      this.buried = !words[at + ONE_WAY] && this.overlaps(words, at);
    }
    if (this.buried) this.#findWayOut();
  }

  overlaps(words: Float64Array, at: number, margin = 0): boolean {
    const { body } = this;
    return words[at + LEFT] < body[RIGHT] + margin && words[at + RIGHT] > body[LEFT] - margin &&
      words[at + TOP] < body[BOTTOM] + margin && words[at + BOTTOM] > body[TOP] - margin;
  }

  /**
   * The `SIDE` bits on which a solid box that the body does not overlap still blocks it. More of the
   * same wall is no obstacle, unless something stands on the surface there.
   */
  sidesOf(words: Float64Array, at: number): number {
    const axis = this.#axis, low = this.#low, high = this.#high;
    if (high - low === Infinity && this.wayOut < 0) {
      return this.overlaps(words, at, DEEPEST) ? 0 : ALL_SIDES;
    }
    if (words[at + axis] < low || words[at + axis + 2] > high) return ALL_SIDES;
    const covered = this.#isCovered(words, at, low - 1) || this.#isCovered(words, at, high);
    return !covered ? 0 : axis ? SIDE.bothX : SIDE.bothY;
  }

  /** Whether anything solid lies in line with a box, in the unit that starts at `place`. */
  #isCovered(words: Float64Array, at: number, place: number): boolean {
    if (!Number.isFinite(place)) return false;
    const probe = this.#probe;
    for (let side = 0; side < 4; side++) probe[side] = words[at + side];
    probe[this.#axis] = place;
    probe[this.#axis + 2] = place + 1;
    return this.#isBlocked();
  }

  #isBlocked(): boolean {
    const probe = this.#probe, found = this.#found;
    this.#cells.search(probe[LEFT], probe[TOP], probe[RIGHT], probe[BOTTOM], this.#mask, found);
    return firstSolid(found) >= 0;
  }

  #findWayOut(): void {
    const up = this.#depth(TOP, DEEPEST), down = this.#depth(BOTTOM, Math.min(up, DEEPEST));
    const vertical = Math.min(up, down), most = Math.min(vertical, DEEPEST);
    const left = this.#depth(LEFT, most), right = this.#depth(RIGHT, most);
    const axis = this.#axis = vertical <= Math.min(left, right) ? 1 : 0;
    const back = axis ? up : left, forth = axis ? down : right;
    this.wayOut = back < forth ? axis : forth < back ? axis + 2 : -1;
    this.#low = back <= forth ? this.body[axis + 2] - back : -Infinity;
    this.#high = forth <= back ? this.body[axis] + forth : Infinity;
  }

  /** How far the body must go toward a side to be clear: infinite past `most`, or a solid edge. */
  #depth(side: number, most: number): number {
    const { body } = this, probe = this.#probe, found = this.#found;
    const axis = side & 1, way = side < RIGHT ? -1 : 1, trailing = side ^ 2;
    most = Math.min(most, this.#roomToEdge(side));
    probe.set(body);
    for (let depth = 0; depth <= most;) {
      probe[axis] = body[axis] + way * depth;
      probe[axis + 2] = body[axis + 2] + way * depth;
      if (!this.#isBlocked()) return depth;
      for (let at = 0, { words, end } = found; at < end; at += WORDS) {
        if (words[at + ONE_WAY]) continue;
        depth = Math.max(depth, way * (words[at + side] - body[trailing]));
      }
    }
    return Infinity;
  }

  #roomToEdge(side: number): number {
    const { open, width, height } = this.#cells.field, place = this.body[side];
    if (side === LEFT) return open.left ? Infinity : place;
    if (side === TOP) return open.top ? Infinity : place;
    if (side === RIGHT) return open.right ? Infinity : width * UNITS_PER_CELL - place;
    return open.bottom ? Infinity : height * UNITS_PER_CELL - place;
  }
}
