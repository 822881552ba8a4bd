import { withRoom } from "../../core/arrays.ts";
import { PAGE } from "../../core/pages.ts";
import { cellOfUnits, modulo, UNITS_PER_CELL } from "../../core/units.ts";
import {
  FLAG,
  pageOf,
  PAINT,
  type QuadTable,
  SHAPE,
  shortestStep,
  STALE,
  WORDS,
} from "../quad_table.ts";

/** How far past its box a quad may reach, on every side. It mirrors quads.wgsl. */
function reachOf(shapes: Int32Array, at: number, flags: number): number {
  return flags & 0xffff
    ? Math.abs(shapes[at + SHAPE.width]) + Math.abs(shapes[at + SHAPE.height]) >>> 1
    : 0;
}

/**
 * Adds to `list` the ids of a page whose places are not from `low` to `high`, and returns its new
 * length. A difference is negative where a bound is passed, so one sign bit tells of four places.
 */
function listOutside(
  places: Int32Array,
  first: number,
  low: number,
  high: number,
  list: Int32Array,
  count: number,
): number {
  for (let id = first | 0, end = id + PAGE | 0; id < end; id += 4) {
    const a = places[id], b = places[id + 1], c = places[id + 2], d = places[id + 3];
    if ((a - low | b - low | c - low | d - low | high - a | high - b | high - c | high - d) >= 0) {
      continue;
    }
    for (let each = id; each < id + 4; each++) {
      if (places[each] < low || places[each] > high) list[count++] = each;
    }
  }
  return count;
}

/** As `listOutside`, for all of the way from `before`. A step of half a lap goes round the other way. */
function listPassing(
  places: Int32Array,
  before: Int32Array,
  first: number,
  low: number,
  high: number,
  span: number,
  list: Int32Array,
  count: number,
): number {
  const longest = (span >> 1) - 1;
  for (let id = first | 0, end = id + PAGE | 0; id < end; id++) {
    const a = places[id], b = before[id], step = a - b | 0;
    if ((a - low | b - low | high - a | high - b | longest - step | longest + step) < 0) {
      list[count++] = id;
    }
  }
  return count;
}

/**
 * Finds the quads that hang over a joined edge, looking only at pages that have changed. For each
 * page it knows a safe range of places, from the largest quad there. A quick pass lists the few quads
 * outside that range, and only those get the exact test. It may name one too many, since the shader
 * drops a copy that does not show.
 */
export class Crossings {
  /** The first `count` are in use: four times an id, plus 1 if it crosses on x, and 2 if on y. */
  found: Uint32Array = new Uint32Array(16);
  count = 0;
  /** By page: the least and the greatest x at which none of its quads can cross, then the same for y. */
  #safe = new Int32Array(0);
  /** By page: the flags that those allow for. */
  #safeFor = new Int32Array(0);
  /** Room for one page's ids that are near an edge, on each axis. */
  readonly #near = new Int32Array(PAGE * 2);
  #interpolating = false;
  #isNew = true;

  constructor(private readonly table: QuadTable) {}

  /** With `interpolating`, all of the way from the last tick counts. Returns whether `found` may have changed. */
  update(interpolating: boolean): boolean {
    const { table, found, count } = this, { stale, pageCount } = table;
    const switched = interpolating !== this.#interpolating, isNew = this.#isNew;
    this.#isNew = false;
    this.#interpolating = interpolating;
    this.#safe = withRoom(this.#safe, pageCount * 4);
    this.#safeFor = withRoom(this.#safeFor, pageCount);
    const changed = (page: number): boolean =>
      isNew || (stale[page] & ~STALE.frame) !== 0 || (switched && table.hasMoved(page));
    let kept = 0;
    for (let i = 0; i < count; i++) if (!changed(pageOf(found[i] >>> 2))) found[kept++] = found[i];
    this.count = kept;
    for (let page = 0; page < pageCount; page++) {
      if (!changed(page)) continue;
      if (isNew || stale[page] & STALE.shape || this.#safeFor[page] !== table.flagsSeen[page]) {
        this.#findSafe(page);
      }
      this.#scan(page, interpolating && table.hasMoved(page));
    }
    return kept < count || this.count > kept;
  }

  /** It goes by what any of the page's quads has been, so that turning them all does not call it again. */
  #findSafe(page: number): void {
    const { table } = this, { shapes } = table, flags = this.#safeFor[page] = table.flagsSeen[page];
    for (let axis = 0; axis < 2; axis++) {
      const span = axis ? table.spanY : table.spanX;
      let before = 0, after = 0;
      for (let at = page * PAGE * WORDS, end = at + PAGE * WORDS; at < end; at += WORDS) {
        const size = shapes[at + SHAPE.width + axis], offset = shapes[at + SHAPE.offsetX + axis];
        const reach = reachOf(shapes, at, flags);
        before = Math.max(before, reach - offset - Math.min(0, size));
        after = Math.max(after, reach + offset + Math.max(0, size));
      }
      if (flags & FLAG.cell) before += UNITS_PER_CELL;
      this.#safe[page * 4 + axis * 2] = Math.min(span, before);
      this.#safe[page * 4 + axis * 2 + 1] = Math.max(-1, span - after);
    }
  }

  #scan(page: number, interpolating: boolean): void {
    const { x, y, previousX, previousY, spanX, spanY } = this.table, safe = this.#safe;
    const first = page * PAGE, at = page * 4, near = this.#near;
    let count = 0;
    if (spanX) {
      count = interpolating
        ? listPassing(x, previousX, first, safe[at], safe[at + 1], spanX, near, count)
        : listOutside(x, first, safe[at], safe[at + 1], near, count);
    }
    const onX = count;
    if (spanY) {
      count = interpolating
        ? listPassing(y, previousY, first, safe[at + 2], safe[at + 3], spanY, near, count)
        : listOutside(y, first, safe[at + 2], safe[at + 3], near, count);
    }
    for (let i = 0; i < count; i++) this.#test(near[i], interpolating, i >= onX);
  }

  #test(id: number, interpolating: boolean, onY: boolean): void {
    const { x, y, previousX, previousY, spanX, spanY } = this.table;
    const axes = this.#crosses(id, 0, spanX, x[id], interpolating ? previousX[id] : x[id]) |
      this.#crosses(id, 1, spanY, y[id], interpolating ? previousY[id] : y[id]) << 1;
    // One that crosses on both axes comes twice, and is taken the first time.
    if (onY ? axes !== 2 : !(axes & 1)) return;
    this.found = withRoom(this.found, this.count + 1);
    this.found[this.count++] = id * 4 + axes;
  }

  #crosses(id: number, axis: number, span: number, now: number, before: number): 0 | 1 {
    if (!span) return 0;
    const { table } = this,
      at = id * WORDS,
      flags = table.paints[at + PAINT.flags],
      inCell = flags & FLAG.cell;
    const size = table.shapes[at + SHAPE.width + axis], reach = reachOf(table.shapes, at, flags);
    const step = inCell ? 0 : shortestStep(now - before, span);
    const place = inCell ? cellOfUnits(now) * UNITS_PER_CELL : now - Math.max(0, step);
    const low = place + table.shapes[at + SHAPE.offsetX + axis] + Math.min(0, size) - reach;
    return modulo(low, span) + Math.abs(step) + Math.abs(size) + 2 * reach > span ? 1 : 0;
  }
}
