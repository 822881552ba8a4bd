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
function reachOf({ shapes, paints }: QuadTable, at: number): number {
  return paints[at + PAINT.flags] & 0xffff
    ? Math.abs(shapes[at + SHAPE.width]) + Math.abs(shapes[at + SHAPE.height]) >>> 1
    : 0;
}

/**
 * Finds the quads that hang over a joined edge, looking only at pages that have changed. It may
 * name one too many, since the shader drops a copy that does not show.
 */
export class Crossings {
  /** The first `count` are in use: four times an id, plus 1 if it crosses on x, and 2 if on y. */
  found: Uint32Array = new Uint32Array(16);
  count = 0;
  /** By page: the least and the greatest x at which none of its quads can cross, then the same for y. */
  #safe = new Int32Array(0);
  #gliding = false;

  constructor(private readonly table: QuadTable) {}

  /** With `gliding`, all of the way from the last tick counts. Returns whether `found` may have changed. */
  update(gliding: boolean): boolean {
    const { table, found, count } = this, { stale, pageCount } = table;
    const switched = gliding !== this.#gliding;
    this.#gliding = gliding;
    this.#safe = withRoom(this.#safe, pageCount * 4);
    const changed = (page: number): boolean =>
      (stale[page] & ~STALE.frame) !== 0 || (switched && table.glides(page));
    let kept = 0;
    for (let i = 0; i < count; i++) if (!changed(pageOf(found[i] >>> 2))) found[kept++] = found[i];
    this.count = kept;
    for (let page = 0; page < pageCount; page++) {
      if (!changed(page)) continue;
      if (stale[page] & (STALE.shape | STALE.paint)) this.#findSafe(page);
      if (gliding && table.glides(page)) this.#scanGliding(page);
      else this.#scan(page);
    }
    return kept < count || this.count > kept;
  }

  #findSafe(page: number): void {
    const { table } = this, { shapes, paints } = table;
    for (let axis = 0; axis < 2; axis++) {
      const span = axis ? table.spanY : table.spanX;
      let before = 0, after = 0;
      for (let at = page * PAGE * WORDS, end = at + PAGE * WORDS; at < end; at += WORDS) {
        const size = shapes[at + SHAPE.width + axis], offset = shapes[at + SHAPE.offsetX + axis];
        const reach = reachOf(table, at),
          rounding = paints[at + PAINT.flags] & FLAG.cell ? UNITS_PER_CELL : 0;
        before = Math.max(before, reach + rounding - offset - Math.min(0, size));
        after = Math.max(after, reach + offset + Math.max(0, size));
      }
      this.#safe[page * 4 + axis * 2] = Math.min(span, before);
      this.#safe[page * 4 + axis * 2 + 1] = Math.max(-1, span - after);
    }
  }

  // In both loops a difference is negative where a bound is passed, so one sign bit tells of all.
  #scan(page: number): void {
    const { x, y, spanX, spanY } = this.table, safe = this.#safe, at = page * 4;
    const left = safe[at], right = safe[at + 1], top = safe[at + 2], bottom = safe[at + 3];
    const onX = spanX ? -1 : 0, onY = spanY ? -1 : 0;
    for (let id = page * PAGE | 0, end = id + PAGE | 0; id < end; id++) {
      const a = x[id], b = y[id];
      if (((a - left | right - a) & onX | (b - top | bottom - b) & onY) < 0) this.#test(id, false);
    }
  }

  #scanGliding(page: number): void {
    const { x, y, previousX, previousY, spanX, spanY } = this.table,
      safe = this.#safe,
      at = page * 4;
    const left = safe[at], right = safe[at + 1], top = safe[at + 2], bottom = safe[at + 3];
    const onX = spanX ? -1 : 0, onY = spanY ? -1 : 0;
    // A step of half a lap or more is taken the other way, across the edge.
    const stepX = (spanX >> 1) - 1, stepY = (spanY >> 1) - 1;
    for (let id = page * PAGE | 0, end = id + PAGE | 0; id < end; id++) {
      const a = x[id], b = y[id], c = previousX[id], d = previousY[id];
      const across = a - left | right - a | c - left | right - c | stepX - a + c | stepX + a - c;
      const down = b - top | bottom - b | d - top | bottom - d | stepY - b + d | stepY + b - d;
      if ((across & onX | down & onY) < 0) this.#test(id, true);
    }
  }

  #test(id: number, gliding: boolean): void {
    const { x, y, previousX, previousY, spanX, spanY } = this.table;
    const axes = this.#crosses(id, 0, spanX, x[id], gliding ? previousX[id] : x[id]) |
      this.#crosses(id, 1, spanY, y[id], gliding ? previousY[id] : y[id]) << 1;
    if (axes === 0) return;
    this.found = withRoom(this.found, this.count + 1);
    this.found[this.count++] = id * 4 + axes;
  }

  #crosses(id: number, axis: number, span: number, now: number, before: number): 0 | 1 {
    if (!span) return 0;
    const { table } = this, at = id * WORDS, inCell = table.paints[at + PAINT.flags] & FLAG.cell;
    const size = table.shapes[at + SHAPE.width + axis], reach = reachOf(table, at);
    const step = inCell ? 0 : shortestStep(now - before, span);
    const place = inCell ? cellOfUnits(now) * UNITS_PER_CELL : now - Math.max(0, step);
    const low = place + table.shapes[at + SHAPE.offsetX + axis] + Math.min(0, size) - reach;
    return modulo(low, span) + Math.abs(step) + Math.abs(size) + 2 * reach > span ? 1 : 0;
  }
}
