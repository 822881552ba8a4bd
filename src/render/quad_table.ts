import { withRoom } from "../core/arrays.ts";
import { type Field, loopSpans } from "../core/field.ts";
import type { Rect } from "../core/geometry.ts";
import { PAGE } from "../core/pages.ts";
import { cellOfUnits, toUnits, UNITS_PER_CELL } from "../core/units.ts";
import type { Style } from "./style.ts";

/** Words to a quad, in the order that quads.wgsl reads them. */
export const STYLE_WORDS = 8;
export const WORD = { size: 0, offset: 2, frameAt: 4, frameSize: 5, color: 6, flags: 7 } as const;
/** The flags' low 16 bits are the rotation, in 65,536ths of a turn. */
export const FLAG = { flipX: 1 << 16, flipY: 1 << 17, cell: 1 << 18 } as const;

/**
 * What a page of quads needs before the GPU's copy of it is right again: an upload of its positions,
 * previous positions or styles, or the swap of textures that quad_textures.ts explains.
 */
export const STALE = { position: 1, previous: 2, swap: 4, style: 8 } as const;

const LOWEST_LAYER = -128;
const LAYER_COUNT = 256;

/** On an axis that loops every `span`, the short way round. */
export function shortestStep(step: number, span: number): number {
  return span ? step - Math.round(step / span) * span : step;
}

/** Visits each run of neighbouring pages that have `flag`. */
export function eachRun(
  pages: Uint8Array,
  flag: number,
  visit: (first: number, end: number) => void,
): void {
  for (let page = 0; page < pages.length; page++) {
    const first = page;
    while (page < pages.length && pages[page] & flag) page++;
    if (page > first) visit(first, page);
  }
}

/**
 * Quads by id, with where each was a tick ago. It tracks change by page, so that a renderer can
 * keep its own copy and upload only what differs.
 */
export class QuadTable {
  x: Int32Array = new Int32Array(PAGE);
  y: Int32Array = new Int32Array(PAGE);
  previousX: Int32Array = new Int32Array(PAGE);
  previousY: Int32Array = new Int32Array(PAGE);
  styles: Int32Array = new Int32Array(PAGE * STYLE_WORDS);
  /** {@link STALE} bits for each page. The renderer clears them. */
  stale: Uint8Array = new Uint8Array(1);
  /** The lengths, in units, of the axes that quads wrap around; otherwise 0. */
  readonly spanX: number;
  readonly spanY: number;
  #layers = new Uint8Array(PAGE);
  /** By page: whether anything in it has moved since `keepAsPrevious`. */
  #moved = new Uint8Array(1);
  #ids: Uint32Array = new Uint32Array(0);
  #order: Uint32Array | undefined;
  readonly #layerEnds = new Uint32Array(LAYER_COUNT);

  constructor(field?: Field) {
    [this.spanX, this.spanY] = field ? loopSpans(field) : [0, 0];
  }

  get pageCount(): number {
    return this.x.length / PAGE;
  }

  /** Borrows position columns, whose length is a whole number of pages. */
  usePositions(x: Int32Array, y: Int32Array): void {
    this.x = x;
    this.y = y;
    this.previousX = withRoom(this.previousX, x.length);
    this.previousY = withRoom(this.previousY, x.length);
    this.styles = withRoom(this.styles, x.length * STYLE_WORDS);
    this.#layers = withRoom(this.#layers, x.length);
    this.stale = withRoom(this.stale, this.pageCount);
    this.#moved = withRoom(this.#moved, this.pageCount);
  }

  /** Says which quads are drawn. The ids ascend, and a changed list is a new array. */
  useIds(ids: Uint32Array): void {
    if (ids !== this.#ids) this.#order = undefined;
    this.#ids = ids;
  }

  setStyle(id: number, frame: Rect, style: Style, cell: boolean): void {
    const { width, height, rotation } = style;
    // The shader turns a quad about its middle. Any other origin is the same turn and a shift.
    const armX = (0.5 - style.originX) * width, armY = (0.5 - style.originY) * height;
    const cos = Math.cos(rotation), sin = Math.sin(rotation);
    const words = this.styles, at = id * STYLE_WORDS;
    words[at + WORD.size] = toUnits(width);
    words[at + WORD.size + 1] = toUnits(height);
    words[at + WORD.offset] = toUnits(style.offsetX + armX * cos - armY * sin - armX);
    words[at + WORD.offset + 1] = toUnits(style.offsetY + armX * sin + armY * cos - armY);
    words[at + WORD.frameAt] = frame.x | frame.y << 16;
    words[at + WORD.frameSize] = frame.width | frame.height << 16;
    words[at + WORD.color] = style.tint & 0xffffff |
      Math.round(Math.min(1, Math.max(0, style.alpha)) * 255) << 24;
    words[at + WORD.flags] = Math.round(rotation / (2 * Math.PI) * 0x10000) & 0xffff |
      (style.flipX ? FLAG.flipX : 0) | (style.flipY ? FLAG.flipY : 0) | (cell ? FLAG.cell : 0);
    const layer = Math.min(LAYER_COUNT - 1, Math.max(0, style.layer - LOWEST_LAYER));
    if (this.#layers[id] !== layer) this.#order = undefined;
    this.#layers[id] = layer;
    this.stale[pageOf(id)] |= STALE.style;
  }

  moved(id: number): void {
    this.stale[pageOf(id)] |= STALE.position;
    this.#moved[pageOf(id)] = 1;
  }

  /** As `moved`, for pairs of a first id and an end. */
  movedAll(runs: Uint32Array): void {
    for (let run = 0; run < runs.length; run += 2) {
      for (let id = runs[run] - runs[run] % PAGE; id < runs[run + 1]; id += PAGE) this.moved(id);
    }
  }

  /** Shows a quad at its position at once, with no glide from where it was. */
  snap(id: number): void {
    this.previousX[id] = this.x[id];
    this.previousY[id] = this.y[id];
    this.stale[pageOf(id)] |= STALE.position | STALE.previous;
  }

  /** Makes the present positions the ones that the next tick glides from. */
  keepAsPrevious(): void {
    const { stale } = this;
    eachRun(this.#moved, 1, (first, end) => {
      this.previousX.set(this.x.subarray(first * PAGE, end * PAGE), first * PAGE);
      this.previousY.set(this.y.subarray(first * PAGE, end * PAGE), first * PAGE);
      // If the GPU has these positions already, they need no second upload.
      for (let page = first; page < end; page++) {
        stale[page] |= stale[page] & STALE.position ? STALE.previous : STALE.swap;
      }
    });
    this.#moved.fill(0);
  }

  /** Where a quad is drawn, in units, `progress` of the way through a tick. */
  interpolateX(id: number, progress: number): number {
    return this.#interpolate(id, this.x[id], this.previousX[id], this.spanX, progress);
  }

  interpolateY(id: number, progress: number): number {
    return this.#interpolate(id, this.y[id], this.previousY[id], this.spanY, progress);
  }

  #interpolate(id: number, now: number, before: number, span: number, progress: number): number {
    return this.styles[id * STYLE_WORDS + WORD.flags] & FLAG.cell
      ? cellOfUnits(now) * UNITS_PER_CELL
      : now - Math.round(shortestStep(now - before, span) * (1 - progress));
  }

  /** The ids by layer, and by id within a layer. A changed order is a new array. */
  get order(): Uint32Array {
    if (this.#order) return this.#order;
    const ids = this.#ids, layers = this.#layers, ends = this.#layerEnds.fill(0);
    for (let i = 0; i < ids.length; i++) ends[layers[ids[i]]]++;
    for (let layer = 0, start = 0; layer < LAYER_COUNT; layer++) {
      const count = ends[layer];
      ends[layer] = start;
      start += count;
    }
    const order = new Uint32Array(ids.length);
    for (let i = 0; i < ids.length; i++) order[ends[layers[ids[i]]]++] = ids[i];
    return this.#order = order;
  }

  /**
   * Calls `draw` with stretches of each table's order, so that the tables interleave by layer.
   * There are at most as many calls as layers in use, however many quads there are.
   */
  static interleave(
    tables: readonly QuadTable[],
    draw: (table: QuadTable, start: number, end: number) => void,
  ): void {
    const used = tables.filter((table) => table.order.length > 0);
    let open: QuadTable | undefined, start = 0, end = 0;
    for (let layer = 0; layer < LAYER_COUNT; layer++) {
      for (const table of used) {
        const from = layer ? table.#layerEnds[layer - 1] : 0, to = table.#layerEnds[layer];
        if (from === to) continue;
        if (table !== open) {
          if (open) draw(open, start, end);
          [open, start] = [table, from];
        }
        end = to;
      }
    }
    if (open) draw(open, start, end);
  }
}

function pageOf(id: number): number {
  return Math.floor(id / PAGE);
}
