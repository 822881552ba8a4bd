// Keeps members out of solid boxes. A wall is listed as the open rectangle of shifts that would put a
// member inside it, so the member is a point, which starts at 0 and slides along what it meets.
import { IdSet, withRoom } from "../../core/arrays.ts";
import { type Field, loopSpans } from "../../core/field.ts";
import { MAX_CELLS } from "../../core/schema.ts";
import { UNITS_PER_CELL } from "../../core/units.ts";
import * as cells from "../cells/solid_cells.ts";
import type { SpatialHash } from "../spatial_hash.ts";
import type { Members } from "./members.ts";

/** What a wall is. A mover is a body with a velocity. */
const TILE = 1, BODY = 2, MOVER = 4, EDGE = 8;
/** The words of a wall. Adding 1 to an axis's word gives the other axis's. */
const LOW = 0, HIGH = 2, KIND = 4, WORDS = 5;

/** No step longer than this is taken back, and no way out of a wall is sought further off. */
const MAX_STEP = 4 * UNITS_PER_CELL, MAX_ESCAPE = 16 * UNITS_PER_CELL;
const LIMIT = MAX_CELLS * UNITS_PER_CELL;

/** What is solid to the members in one tick. */
export interface Surroundings {
  readonly tiles?: cells.SolidCells;
  /** The bodies that are not members, if there are any. */
  readonly bodies?: SpatialHash;
  layerOf(id: number): number;
  isRound(id: number): boolean;
  isOneWay(id: number): boolean;
  hasVelocity(id: number): boolean;
}

/** The walls round each member. */
export class Walls {
  /** The ids of the solid circles near a member. They are left to the contacts. */
  readonly circles: IdSet = new IdSet();
  #words = new Float64Array(0);
  #end = 0;
  /** By member: where its walls start, how far it may be pushed, and its last push that was clear. */
  #starts = new Int32Array(0);
  #reach = new Int32Array(0);
  #clear = new Float64Array(0);
  /** The shift that `#slide` works on. */
  readonly #point = new Float64Array(2);
  readonly #tiles = new cells.BoxList();
  readonly #near = new IdSet();
  readonly #spans: readonly number[];
  /** The left, top, right and bottom that no box may pass. */
  readonly #edges: readonly number[];
  #around!: Surroundings;

  constructor(private readonly members: Members, field: Field) {
    const { open, width, height } = field;
    this.#spans = loopSpans(field);
    this.#edges = [
      open.left ? -Infinity : 0,
      open.top ? -Infinity : 0,
      open.right ? Infinity : width * UNITS_PER_CELL,
      open.bottom ? Infinity : height * UNITS_PER_CELL,
    ];
  }

  /** Moves out each of the first `count` members that is in a wall, and lists the walls round it. */
  prepare(around: Surroundings, count: number): void {
    const { members } = this;
    this.#around = around;
    this.#starts = withRoom(this.#starts, count + 1);
    this.#reach = withRoom(this.#reach, count);
    this.#clear = withRoom(this.#clear, 2 * count).fill(0, 0, 2 * count);
    this.circles.clear();
    this.#end = 0;
    for (let i = 0; i < count; i++) {
      const size = Math.min(members.width[i], members.height[i]);
      const step = Math.min(members.speedOf(i), MAX_STEP);
      const reach = this.#reach[i] = (size + 1 >> 1) + step;
      const sight = step > 0 ? size + step : reach;
      const start = this.#starts[i] = this.#end;
      this.#list(i, 0, 0, sight + 1);
      if (this.#end === start) continue;
      if (this.#kindsAt(start, 0, 0)) {
        this.#moveOut(i, start);
        this.#list(i, 0, 0, sight + 1);
      }
      if (step > 0 && this.#hasCorner(start, sight)) members.atCorner[i] = 1;
    }
    this.#starts[count] = this.#end;
  }

  /** Cuts each member's push short at its reach and at the walls on its way. */
  holdBack(): void {
    const { push, movable } = this.members, starts = this.#starts, clear = this.#clear;
    const point = this.#point;
    for (let i = 0; i < movable; i++) {
      const reach = this.#reach[i], x = 2 * i, y = x + 1;
      push[x] = Math.max(-reach, Math.min(reach, push[x]));
      push[y] = Math.max(-reach, Math.min(reach, push[y]));
      if (starts[i] === starts[i + 1]) continue;
      point[0] = clear[x];
      point[1] = clear[y];
      this.#slide(starts[i], starts[i + 1], push[x], push[y]);
      push[x] = clear[x] = point[0];
      push[y] = clear[y] = point[1];
    }
  }

  /** Lists afresh the walls that member `i` could meet within `reach` of a shift. */
  #list(i: number, shiftX: number, shiftY: number, reach: number): void {
    const { members } = this, { tiles, bodies } = this.#around, edges = this.#edges;
    const left = members.x[i] + shiftX - reach, right = left + members.width[i] + 2 * reach;
    const top = members.y[i] + shiftY - reach, bottom = top + members.height[i] + 2 * reach;
    this.#end = this.#starts[i];
    if (left < edges[0]) this.#add(i, -Infinity, -Infinity, edges[0], Infinity, EDGE);
    if (top < edges[1]) this.#add(i, -Infinity, -Infinity, Infinity, edges[1], EDGE);
    if (right > edges[2]) this.#add(i, edges[2], -Infinity, Infinity, Infinity, EDGE);
    if (bottom > edges[3]) this.#add(i, -Infinity, edges[3], Infinity, Infinity, EDGE);
    if (tiles) {
      tiles.search(left, top, right, bottom, members.mask[i], this.#tiles);
      for (let at = 0, { words, end } = this.#tiles; at < end; at += cells.WORDS) {
        const under = words[at + cells.ONE_WAY] ? -Infinity : words[at + cells.BOTTOM];
        this.#add(i, words[at], words[at + cells.TOP], words[at + cells.RIGHT], under, TILE);
      }
    }
    if (!bodies) return;
    this.#near.clear();
    bodies.search(left, top, right - left, bottom - top, this.#near);
    if (this.#near.size > 0) this.#listBodies(i, bodies, left, top, right, bottom);
  }

  #listBodies(
    i: number,
    bodies: SpatialHash,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const around = this.#around, [spanX, spanY] = this.#spans;
    this.#near.forEach((id) => {
      if (!(around.layerOf(id) & this.members.mask[i])) return;
      const oneWay = around.isOneWay(id);
      if (!oneWay && around.isRound(id)) return this.circles.add(id);
      const width = bodies.width[id], height = bodies.height[id];
      const kind = around.hasVelocity(id) ? MOVER : BODY;
      const firstX = firstLap(bodies.x[id], width, left, spanX);
      for (let y = firstLap(bodies.y[id], height, top, spanY); y < bottom; y += spanY || Infinity) {
        for (let x = firstX; x < right; x += spanX || Infinity) {
          this.#add(i, x, y, x + width, oneWay ? -Infinity : y + height, kind);
        }
      }
    });
  }

  /** With a `bottom` of minus infinity, a wall holds no point, and stops only what comes down. */
  #add(i: number, left: number, top: number, right: number, bottom: number, kind: number): void {
    const { members } = this, at = this.#end;
    const words = this.#words = withRoom(this.#words, this.#end += WORDS);
    words[at + LOW] = left - members.x[i] - members.width[i];
    words[at + LOW + 1] = top - members.y[i] - members.height[i];
    words[at + HIGH] = right - members.x[i];
    words[at + HIGH + 1] = bottom - members.y[i];
    words[at + KIND] = kind;
  }

  #holds(at: number, x: number, y: number): boolean {
    const words = this.#words;
    return words[at + LOW] < x && x < words[at + HIGH] &&
      words[at + LOW + 1] < y && y < words[at + HIGH + 1];
  }

  /** The kinds of the walls that hold a shift, of those listed since `start`. */
  #kindsAt(start: number, x: number, y: number): number {
    let kinds = 0;
    for (let at = start; at < this.#end; at += WORDS) {
      if (this.#holds(at, x, y)) kinds |= this.#words[at + KIND];
    }
    return kinds;
  }

  /** Whether a wall listed since `start` has a corner within `sight` that is no joint with another. */
  #hasCorner(start: number, sight: number): boolean {
    for (let at = start, words = this.#words; at < this.#end; at += WORDS) {
      for (let corner = 0; corner < 4; corner++) {
        const right = corner & 1, below = corner >> 1;
        const x = words[at + (right ? HIGH : LOW)], y = words[at + (below ? HIGH : LOW) + 1];
        if (Math.abs(x) > sight || Math.abs(y) > sight) continue;
        if (
          !this.#kindsAt(start, x, y + 0.5 - below) && !this.#kindsAt(start, x + 0.5 - right, y)
        ) return true;
      }
    }
    return false;
  }

  /** Moves the point toward (x, y), the longer axis first. A wall that holds it does not stop it. */
  #slide(start: number, end: number, x: number, y: number): void {
    const first = Math.abs(x - this.#point[0]) > Math.abs(y - this.#point[1]) ? 0 : 1;
    this.#advance(start, end, first, first ? y : x);
    this.#advance(start, end, 1 - first, first ? x : y);
  }

  #advance(start: number, end: number, axis: number, to: number): void {
    const words = this.#words, from = this.#point[axis], aside = this.#point[1 - axis];
    for (let at = start; at < end; at += WORDS) {
      if (aside <= words[at + LOW + 1 - axis] || aside >= words[at + HIGH + 1 - axis]) continue;
      const low = words[at + LOW + axis], high = words[at + HIGH + axis];
      if (from <= low && to > low) to = low;
      else if (from >= high && to < high) to = high;
    }
    this.#point[axis] = to;
  }

  /** Takes a member's last step again with the walls in its way, and frees it if that is not enough. */
  #moveOut(i: number, start: number): void {
    const { members } = this, point = this.#point, speed = members.speedOf(i);
    if (speed > 0 && speed <= MAX_STEP) {
      this.#list(i, 0, 0, speed + Math.max(members.width[i], members.height[i]));
      point[0] = -members.velocityX[i];
      point[1] = -members.velocityY[i];
      this.#slide(start, this.#end, 0, 0);
      if (members.round[i]) this.#roundCorner(i, start);
      members.x[i] += point[0];
      members.y[i] += point[1];
      if (!this.#kindsAt(start, point[0], point[1])) return;
    }
    const [left, top, right, bottom] = this.#edges;
    members.x[i] = Math.max(left, -LIMIT, Math.min(members.x[i], right - members.width[i]));
    members.y[i] = Math.max(top, -LIMIT, Math.min(members.y[i], bottom - members.height[i]));
    this.#escape(i, start);
  }

  /** A circle that was stopped by a corner beside its centre spends the rest of its step going round. */
  #roundCorner(i: number, start: number): void {
    const { members } = this, point = this.#point, words = this.#words;
    if (!point[0] === !point[1]) return;
    const axis = point[0] ? 0 : 1, across = 1 - axis, lost = Math.abs(point[axis]);
    let low = 0, high = 0;
    for (let at = start; at < this.#end; at += WORDS) {
      if (!this.#holds(at, 0, 0)) continue;
      low = Math.min(low, words[at + LOW + across]);
      high = Math.max(high, words[at + HIGH + across]);
    }
    const way = high < -low ? 1 : -1, needed = Math.min(high, -low);
    const own = across ? members.velocityY[i] : members.velocityX[i];
    const size = across ? members.height[i] : members.width[i];
    if (2 * needed >= size || own * way < 0) return;
    this.#advance(start, this.#end, across, way * Math.min(needed, lost));
  }

  /**
   * Moves a member straight to the nearest place that is clear. It goes through tiles only if it is
   * in one, and through still bodies only if nothing that moves has squeezed it.
   */
  #escape(i: number, start: number): void {
    this.#list(i, 0, 0, 0);
    const inside = this.#kindsAt(start, 0, 0);
    if (!inside) return;
    const barred = EDGE | (inside & TILE ? 0 : TILE) | (inside === MOVER ? BODY : 0);
    let least = MAX_ESCAPE + 1, bestX = 0, bestY = 0;
    for (const [wayX, wayY] of [[0, -1], [0, 1], [-1, 0], [1, 0]]) {
      const side = (wayX + wayY < 0 ? LOW : HIGH) + (wayY ? 1 : 0);
      for (let far = 0; far < least;) {
        const x = wayX * far, y = wayY * far;
        this.#list(i, x, y, 0);
        if (!this.#kindsAt(start, x, y)) {
          least = far, bestX = x, bestY = y;
          break;
        }
        for (let at = start; at < this.#end; at += WORDS) {
          if (this.#holds(at, x, y)) far = Math.max(far, Math.abs(this.#words[at + side]));
        }
        if (far < least && this.#crosses(i, start, wayX * far, wayY * far, barred)) break;
      }
    }
    this.members.x[i] += bestX;
    this.members.y[i] += bestY;
  }

  /** Whether a wall of one of the `kinds` is on the way from 0 to a shift along one axis. */
  #crosses(i: number, start: number, x: number, y: number, kinds: number): boolean {
    this.#list(i, x >> 1, y >> 1, (Math.abs(x + y) >> 1) + 1);
    for (let at = start, words = this.#words; at < this.#end; at += WORDS) {
      if (
        words[at + KIND] & kinds &&
        words[at + LOW] < Math.max(0, x) && Math.min(0, x) < words[at + HIGH] &&
        words[at + LOW + 1] < Math.max(0, y) && Math.min(0, y) < words[at + HIGH + 1]
      ) return true;
    }
    return false;
  }
}

/** Where a box starts on the first lap that reaches past `from`. */
function firstLap(start: number, size: number, from: number, span: number): number {
  return span ? start + (Math.floor((from - start - size) / span) + 1) * span : start;
}
