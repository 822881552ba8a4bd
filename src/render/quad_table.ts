import { lowerBound, withRoom } from "../core/arrays.ts";
import { type Field, loopSpans } from "../core/field.ts";
import { PAGE, PAGE_BITS } from "../core/pages.ts";
import { cellOfUnits, toUnits, UNITS_PER_CELL } from "../core/units.ts";
import type { AtlasFrame } from "./art/atlas.ts";
import type { EffectStyle, Style } from "./style.ts";

// A quad's style is kept in three lists, by how often each part changes, so that a change uploads
// little else. quads.wgsl reads the words in this order.
/** Words to a quad, in `shapes` and in `paints`. */
export const WORDS = 4;
export const SHAPE = { width: 0, height: 1, offsetX: 2, offsetY: 3 } as const;
export const PAINT = { frameSize: 0, color: 1, flags: 2, flash: 3 } as const;
/** The flags' low 16 bits are the rotation, in 65,536ths of a turn. */
export const FLAG = {
  flipX: 1 << 16,
  flipY: 1 << 17,
  cell: 1 << 18,
  add: 1 << 19,
  smooth: 1 << 20,
} as const;
const EFFECT_FLAGS = FLAG.add | FLAG.smooth;
/** In `frames`, above the 12 bits of x: the picture itself asks to be smooth. */
export const SMOOTH_FRAME = 1 << 15;

/**
 * What a page of quads needs before the GPU's copy of it is right again: an upload of its positions,
 * previous positions or a part of its styles, or the swap of textures that quad_textures.ts
 * explains.
 */
export const STALE = {
  position: 1,
  previous: 2,
  swap: 4,
  shape: 8,
  paint: 16,
  frame: 32,
  layer: 64,
} as const;

type Shape = Pick<Style, keyof typeof SHAPE | "originX" | "originY" | "rotation">;

/** What orders a table's quads within their layers, in place of their ids. */
export interface Sorter {
  /** By id. Two quads change places only when one's depth changes, which leaves its page stale. */
  readonly depths: Int32Array;
  /** By id: its place in what `sort` last returned. */
  readonly places: Uint32Array;
  /** Takes the ids by layer, and where each layer ends. A changed order is a new array. */
  sort(byLayer: Uint32Array, layerEnds: Uint32Array): Uint32Array;
}

export const LOWEST_LAYER = -128;
export const LAYER_COUNT = 256;

/** On an axis that loops every `span`, the short way round. */
export function shortestStep(step: number, span: number): number {
  return span ? step - Math.round(step / span) * span : step;
}

/** An alpha as a byte. */
export function opacityOf(alpha: number): number {
  return alpha >= 1 ? 255 : alpha > 0 ? alpha * 255 + 0.5 | 0 : 0;
}

/** A rotation as the flags hold it. */
export function turnOf(rotation: number): number {
  return Math.floor(rotation / (2 * Math.PI) * 0x10000 + 0.5) & 0xffff;
}

/** Visits each run of pages that have `flag`. A run goes on across up to `gap` pages that do not. */
export function eachRun(
  pages: Uint8Array,
  flag: number,
  gap: number,
  visit: (first: number, end: number) => void,
): void {
  for (let page = 0; page < pages.length; page++) {
    if (!(pages[page] & flag)) continue;
    const first = page;
    for (let next = page + 1; next < pages.length && next <= page + 1 + gap; next++) {
      if (pages[next] & flag) page = next;
    }
    visit(first, page + 1);
  }
}

/**
 * Quads by id, with where each was a tick ago. It tracks change by page, so that a renderer can
 * keep its own copy and upload only what differs. The entities' sprites are one table, which borrows
 * the world's position columns; each pen has another. A frame between two ticks draws each quad part
 * of the way from its previous position to its present one.
 */
export class QuadTable {
  x: Int32Array = new Int32Array(PAGE);
  y: Int32Array = new Int32Array(PAGE);
  previousX: Int32Array = new Int32Array(PAGE);
  previousY: Int32Array = new Int32Array(PAGE);
  shapes: Int32Array = new Int32Array(PAGE * WORDS);
  paints: Int32Array = new Int32Array(PAGE * WORDS);
  /** Where each picture's corner is in the atlas: x in the low 16 bits, and y in the high. */
  frames: Int32Array = new Int32Array(PAGE);
  /** From 0, the lowest. */
  layers: Uint8Array = new Uint8Array(PAGE);
  /** By page: all the flags that its quads have ever had. */
  flagsSeen: Int32Array = new Int32Array(1);
  /** {@link STALE} bits for each page. The renderer clears them. */
  stale: Uint8Array = new Uint8Array(1);
  /** The lengths, in units, of the axes that quads wrap around; otherwise 0. */
  readonly spanX: number;
  readonly spanY: number;
  sorter: Sorter | undefined;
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
    if (x === this.x && y === this.y) return;
    this.x = x;
    this.y = y;
    this.previousX = withRoom(this.previousX, x.length);
    this.previousY = withRoom(this.previousY, x.length);
    this.shapes = withRoom(this.shapes, x.length * WORDS);
    this.paints = withRoom(this.paints, x.length * WORDS);
    this.frames = withRoom(this.frames, x.length);
    this.layers = withRoom(this.layers, x.length);
    this.flagsSeen = withRoom(this.flagsSeen, this.pageCount);
    this.stale = withRoom(this.stale, this.pageCount);
    this.#moved = withRoom(this.#moved, this.pageCount);
  }

  /** Says which quads are drawn. The ids ascend, and a changed list is a new array. */
  useIds(ids: Uint32Array): void {
    if (ids !== this.#ids) this.#order = undefined;
    this.#ids = ids;
  }

  setStyle(id: number, frame: AtlasFrame, style: Style): void {
    const { rotation } = style;
    this.setTurnedShape(id, style);
    this.setFrame(id, frame);
    this.setColor(id, style.tint & 0xffffff, opacityOf(style.alpha));
    this.setFlags(
      id,
      turnOf(rotation) | (style.flipX ? FLAG.flipX : 0) | (style.flipY ? FLAG.flipY : 0),
    );
    this.setLayer(id, style.layer);
    this.setEffect(id, style);
  }

  setEffect(id: number, { smooth, blend, flash = 0, flashColor = 0xffffff }: EffectStyle): void {
    const others = this.paints[id * WORDS + PAINT.flags] & ~EFFECT_FLAGS, amount = opacityOf(flash);
    const flags = (smooth ? FLAG.smooth : 0) | (blend === "add" ? FLAG.add : 0);
    this.#setPaint(id, PAINT.flags, others | flags);
    this.#setPaint(id, PAINT.flash, amount && flashColor & 0xffffff | amount << 24);
  }

  /** The shader turns a quad about its middle. Any other origin is the same turn and a shift. */
  setTurnedShape(id: number, style: Shape): void {
    const { width, height, rotation } = style;
    const armX = (0.5 - style.originX) * width, armY = (0.5 - style.originY) * height;
    const cos = Math.cos(rotation), sin = Math.sin(rotation);
    this.setShape(
      id,
      toUnits(width),
      toUnits(height),
      toUnits(style.offsetX + armX * cos - armY * sin - armX),
      toUnits(style.offsetY + armX * sin + armY * cos - armY),
    );
  }

  /** In units. Like the setters after it, it leaves the page fresh if nothing differs. */
  setShape(id: number, width: number, height: number, offsetX: number, offsetY: number): void {
    const { shapes } = this, at = id * WORDS;
    if (
      shapes[at] === width && shapes[at + 1] === height &&
      shapes[at + 2] === offsetX && shapes[at + 3] === offsetY
    ) return;
    shapes[at] = width;
    shapes[at + 1] = height;
    shapes[at + 2] = offsetX;
    shapes[at + 3] = offsetY;
    this.stale[pageOf(id)] |= STALE.shape;
  }

  setFrame(id: number, frame: AtlasFrame): void {
    this.#setPaint(id, PAINT.frameSize, frame.width | frame.height << 16);
    const corner = frame.x | frame.y << 16 | (frame.smooth ? SMOOTH_FRAME : 0);
    if (this.frames[id] === corner) return;
    this.frames[id] = corner;
    this.stale[pageOf(id)] |= STALE.frame;
  }

  setColor(id: number, tint: number, opacity: number): void {
    const at = id * WORDS + PAINT.color, color = tint | opacity << 24;
    if (this.paints[at] === color) return;
    this.paints[at] = color;
    this.stale[pageOf(id)] |= STALE.paint;
  }

  /** It leaves those of `setEffect` as they are. */
  setFlags(id: number, flags: number): void {
    this.#setPaint(id, PAINT.flags, flags | this.paints[id * WORDS + PAINT.flags] & EFFECT_FLAGS);
    if (flags !== 0) this.flagsSeen[pageOf(id)] |= flags;
  }

  setLayer(id: number, layer: number): void {
    const rank = Math.min(LAYER_COUNT - 1, Math.max(0, layer - LOWEST_LAYER)) | 0;
    if (this.layers[id] === rank) return;
    this.layers[id] = rank;
    this.#order = undefined;
    this.stale[pageOf(id)] |= STALE.layer;
  }

  #setPaint(id: number, word: number, value: number): void {
    if (this.paints[id * WORDS + word] === value) return;
    this.paints[id * WORDS + word] = value;
    this.stale[pageOf(id)] |= STALE.paint;
  }

  /** Whether anything in a page has moved in this tick. */
  hasMoved(page: number): boolean {
    return this.#moved[page] === 1;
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
    eachRun(this.#moved, 1, 0, (first, end) => {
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
    return this.paints[id * WORDS + PAINT.flags] & FLAG.cell
      ? cellOfUnits(now) * UNITS_PER_CELL
      : now - Math.round(shortestStep(now - before, span) * (1 - progress));
  }

  /** The ids that are drawn, ascending. */
  get ids(): Uint32Array {
    return this.#ids;
  }

  /** An id's place in `order`, or -1 if it is not drawn. */
  placeInOrder(id: number): number {
    const { order } = this, layer = this.layers[id];
    const place = this.sorter?.places[id] ?? lowerBound(
      order,
      id,
      layer ? this.#layerEnds[layer - 1] : 0,
      this.#layerEnds[layer],
    );
    return order[place] === id ? place : -1;
  }

  /** The ids by layer, and within a layer by `sorter` or else by id. A changed order is a new array. */
  get order(): Uint32Array {
    const byLayer = this.#order ??= this.#byLayer();
    return this.sorter?.sort(byLayer, this.#layerEnds) ?? byLayer;
  }

  #byLayer(): Uint32Array {
    const ids = this.#ids, layers = this.layers, ends = this.#layerEnds.fill(0);
    for (let i = 0; i < ids.length; i++) ends[layers[ids[i]]]++;
    for (let layer = 0, start = 0; layer < LAYER_COUNT; layer++) {
      const count = ends[layer];
      ends[layer] = start;
      start += count;
    }
    const order = new Uint32Array(ids.length);
    for (let i = 0; i < ids.length; i++) order[ends[layers[ids[i]]]++] = ids[i];
    return order;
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

export function pageOf(id: number): number {
  return id >> PAGE_BITS;
}
