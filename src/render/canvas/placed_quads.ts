import { withRoom } from "../../core/arrays.ts";
import type { Point } from "../../core/geometry.ts";
import { PAGE } from "../../core/pages.ts";
import { modulo, toCells } from "../../core/units.ts";
import type { Projection } from "../projection.ts";
import { pageOf, PAINT, type QuadTable, SHAPE, WORDS } from "../quad_table.ts";
import type { Damage } from "./damage.ts";

/**
 * The words of a placed quad. `x` and `y` each start a place and a length in pixels, then the same
 * for the copy beyond a joined edge. A length of 0 is not drawn.
 */
export const PLACED = {
  x: 0,
  y: 4,
  frameAt: 8,
  frameSize: 9,
  color: 10,
  flags: 11,
  layer: 12,
  flash: 13,
  depth: 14,
  words: 15,
} as const;

/** Asks about a box of the picture, or marks it. */
export type BoxTest = (left: number, top: number, right: number, bottom: number) => boolean | void;

/** A table's quads as they were last drawn, in pixels, to tell which parts of a picture differ. */
export class PlacedQuads {
  words: Int32Array = new Int32Array(0);
  /** Where the field's corner is in the picture. Quads are placed from there, so scrolling leaves them be. */
  corner: Point = { x: 0, y: 0 };
  /** By page: the left, top, right and bottom of all its quads. */
  #bounds = new Float64Array(0);
  /** By page: how many times the origin had moved when it was placed, or 0 if it is to be placed. */
  #placedAt = new Uint32Array(0);
  #origins = 0;
  #projection: Projection | undefined;
  #progress = 1;
  #ids: Uint32Array = new Uint32Array(0);
  /** By id: 1 for those in `#ids`. */
  #drawn = new Uint8Array(0);
  readonly #next = new Int32Array(PLACED.words);

  constructor(readonly table: QuadTable) {}

  /** Adds to `damage` the old and the new box of each quad that differs. */
  update(projection: Projection, corner: Point, progress: number, damage: Damage): void {
    const { table } = this, { pageCount, stale } = table, last = this.#projection;
    this.words = withRoom(this.words, pageCount * PAGE * PLACED.words);
    this.#drawn = withRoom(this.#drawn, pageCount * PAGE);
    const placedAt = this.#placedAt = withRoom(this.#placedAt, pageCount);
    const bounds = this.#bounds = withRoom(this.#bounds, pageCount * 4);
    if (last?.scale !== projection.scale) placedAt.fill(0);
    if (last?.origin.x !== projection.origin.x || last.origin.y !== projection.origin.y) {
      this.#origins++;
    }
    this.#projection = projection;
    const scrolled = corner.x !== this.corner.x || corner.y !== this.corner.y;
    this.corner = corner;
    this.#noteIds();
    const add: BoxTest = damage.add.bind(damage), { x, y } = corner;
    for (let page = 0, at = 0; page < pageCount; page++, at += 4) {
      const changed = stale[page] || !placedAt[page] ||
        (progress !== this.#progress && table.hasMoved(page));
      // Edges are rounded from the origin, so a new one may move them by a pixel.
      const rounded = placedAt[page] !== this.#origins &&
        damage.shows(
          bounds[at] + x - 4,
          bounds[at + 1] + y - 4,
          bounds[at + 2] + x + 4,
          bounds[at + 3] + y + 4,
        );
      if (changed || rounded) this.#placePage(page, progress, add);
    }
    this.#progress = progress;
    stale.fill(0);
    if (!scrolled) return;
    this.find(damage.shows.bind(damage), (id) => {
      if (!this.#scrollsExactly(id)) this.#someBox(id, add);
      return true;
    });
  }

  /** A canvas rounds a slanted or unevenly stretched picture differently in each place. */
  #scrollsExactly(id: number): boolean {
    const { words } = this, at = id * PLACED.words, size = words[at + PLACED.frameSize];
    return (words[at + PLACED.flags] & 0xffff) === 0 &&
      (words[at + PLACED.x + 1] % (size & 0xffff) | words[at + PLACED.x + 3] % (size & 0xffff) |
          words[at + PLACED.y + 1] % (size >> 16) | words[at + PLACED.y + 3] % (size >> 16)) === 0;
  }

  /** Visits the quads that have a box that passes `test`, until `visit` returns false. */
  find(test: BoxTest, visit: (id: number) => boolean): void {
    const bounds = this.#bounds, { x, y } = this.corner;
    for (let page = 0, at = 0; page < this.table.pageCount; page++, at += 4) {
      if (!test(bounds[at] + x, bounds[at + 1] + y, bounds[at + 2] + x, bounds[at + 3] + y)) {
        continue;
      }
      for (let id = page * PAGE, end = id + PAGE; id < end; id++) {
        if (this.#someBox(id, test) && !visit(id)) return;
      }
    }
  }

  #noteIds(): void {
    const { ids } = this.table, old = this.#ids;
    if (ids === old) return;
    for (let i = 0, j = 0; i < old.length || j < ids.length;) {
      const was = i < old.length ? old[i] : Infinity, is = j < ids.length ? ids[j] : Infinity;
      if (was <= is) i++;
      if (is <= was) j++;
      if (was === is) continue;
      const id = Math.min(was, is);
      this.#drawn[id] = +(is < was);
      this.#placedAt[pageOf(id)] = 0;
    }
    this.#ids = ids;
  }

  #placePage(page: number, progress: number, damage: BoxTest): void {
    const { table, words } = this, next = this.#next, { shapes, paints } = table;
    for (let id = page * PAGE, end = id + PAGE; id < end; id++) {
      const at = id * PLACED.words, from = id * WORDS;
      if (this.#drawn[id]) {
        next[PLACED.frameAt] = table.frames[id];
        next[PLACED.frameSize] = paints[from + PAINT.frameSize];
        next[PLACED.color] = paints[from + PAINT.color];
        next[PLACED.flags] = paints[from + PAINT.flags];
        next[PLACED.layer] = table.layers[id];
        next[PLACED.flash] = paints[from + PAINT.flash];
        next[PLACED.depth] = table.sorter?.depths[id] ?? 0;
        const width = shapes[from + SHAPE.width], height = shapes[from + SHAPE.height];
        const reach = next[PLACED.flags] & 0xffff ? Math.abs(width) + Math.abs(height) : 0;
        const { x, y } = this.#projection!.origin;
        const left = table.interpolateX(id, progress) + shapes[from + SHAPE.offsetX];
        const top = table.interpolateY(id, progress) + shapes[from + SHAPE.offsetY];
        this.#placeAxis(PLACED.x, table.spanX, x, left, width, reach);
        this.#placeAxis(PLACED.y, table.spanY, y, top, height, reach);
      } else if (words[at + PLACED.frameSize] === 0) continue;
      else next.fill(0);
      let word = 0;
      while (word < PLACED.words && words[at + word] === next[word]) word++;
      if (word === PLACED.words) continue;
      this.#someBox(id, damage);
      for (; word < PLACED.words; word++) words[at + word] = next[word];
      this.#someBox(id, damage);
    }
    this.#bound(page);
    this.#placedAt[page] = this.#origins;
  }

  /** It mirrors quads.wgsl: both edges are rounded by themselves. */
  #placeAxis(
    word: number,
    span: number,
    origin: number,
    place: number,
    size: number,
    reach: number,
  ): void {
    const next = this.#next, { scale } = this.#projection!, base = Math.round(origin * scale);
    const middle = span ? modulo(place + (size >> 1), span) : 0;
    if (span) place = middle - (size >> 1);
    for (let copy = 0; copy < 2; copy++, word += 2) {
      const start = Math.round((toCells(place) - origin) * scale);
      next[word] = start + base;
      next[word + 1] = Math.round((toCells(place) + toCells(size) - origin) * scale) - start;
      place += middle < span / 2 ? span : -span;
      if (
        span && place + Math.min(0, size) - reach < span && place + Math.max(0, size) + reach > 0
      ) continue;
      if (copy === 0) next[word + 2] = next[word + 3] = 0;
      return;
    }
  }

  #bound(page: number): void {
    const bounds = this.#bounds, at = page * 4, { x, y } = this.corner, { words } = this;
    let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
    const include: BoxTest = (fromX, fromY, toX, toY) => {
      left = Math.min(left, fromX);
      top = Math.min(top, fromY);
      right = Math.max(right, toX);
      bottom = Math.max(bottom, toY);
    };
    for (let id = page * PAGE, end = id + PAGE; id < end; id++) {
      if (!this.#drawn[id] || this.#someBox(id, include)) continue;
      // One too thin to cover a pixel may come to, once it is rounded from another origin.
      const fromX = words[id * PLACED.words + PLACED.x] + x,
        fromY = words[id * PLACED.words + PLACED.y] + y;
      include(
        fromX,
        fromY,
        fromX + words[id * PLACED.words + PLACED.x + 1],
        fromY + words[id * PLACED.words + PLACED.y + 1],
      );
    }
    bounds.set([left - x, top - y, right - x, bottom - y], at);
  }

  /** Whether the box of one of a quad's copies passes `test`. */
  #someBox(id: number, test: BoxTest): boolean {
    const { words, corner } = this, at = id * PLACED.words;
    const turned = words[at + PLACED.flags] & 0xffff;
    for (let down = at + PLACED.y; down < at + PLACED.y + 4; down += 2) {
      const height = words[down + 1];
      for (let across = at + PLACED.x; height !== 0 && across < at + PLACED.x + 4; across += 2) {
        const width = words[across + 1];
        if (width === 0) continue;
        const reach = turned ? (Math.max(Math.abs(width), Math.abs(height)) >> 1) + 2 : 0;
        const x = words[across] + corner.x, y = words[down] + corner.y;
        if (
          test(
            x + Math.min(0, width) - reach,
            y + Math.min(0, height) - reach,
            x + Math.max(0, width) + reach,
            y + Math.max(0, height) + reach,
          )
        ) return true;
      }
    }
    return false;
  }
}
