import { describe, nearest, unknownName } from "../../core/describe.ts";
import type { Rect } from "../../core/geometry.ts";
import { modulo } from "../../core/units.ts";
import type { Bitmap, SpriteSheet } from "./sheet.ts";

/** The largest texture that WebGPU's compatibility mode promises. */
export const MAX_SIDE = 4096;

/** The GPU holds the atlas as this many bands of rows, each a layer of one texture. */
export const BANDS = 8;

/** Font glyphs are filed under this and their character code. No author's name starts with it. */
export const GLYPH_PREFIX = "\0";

/** A bitmap with what a sheet may say about drawing it. */
export interface Art extends Bitmap {
  readonly smooth?: boolean;
  readonly nineSlice?: Readonly<Record<"left" | "top" | "right" | "bottom", number>>;
}

/** Where a picture is in the atlas, in pixels. */
export type AtlasFrame = Rect & Pick<Art, "smooth" | "nineSlice">;

function paste({ width, height, data }: Bitmap, to: Bitmap, x: number, y: number): void {
  for (let row = 0; row < height; row++) {
    const pixels = data.subarray(row * width * 4, (row + 1) * width * 4);
    to.data.set(pixels, ((y + row) * to.width + x) * 4);
  }
}

/** Every picture of a game, packed into one bitmap of up to 4096 by 32,768 pixels. */
export class Atlas {
  /** A larger one takes its place when `add` needs room. Frames stay where they are. */
  bitmap: Bitmap = { width: 0, height: 0, data: new Uint8Array(0) };
  readonly frames: Map<string, AtlasFrame> = new Map();
  /** The frames that `add` has put in the present `bitmap`, for a renderer to catch up with. */
  added: Rect[] = [];
  readonly #lists = new Map<string, readonly AtlasFrame[]>();
  readonly #placed = new WeakMap<Bitmap, AtlasFrame>();
  // Pictures stand on shelves. No padding is needed: drawing never reads outside a frame.
  #width: number;
  #x = 0;
  #y = 0;
  #bottom = 0;

  /** A later sheet's sprite or animation replaces an earlier one of the same name. */
  constructor(...sheets: readonly Readonly<Record<string, Art>>[]) {
    const named = new Map<string, Art>(), animated = new Set<string>();
    for (const sheet of sheets) {
      const names = Object.keys(sheet ?? {});
      for (const name of names) animated.delete(name);
      for (const name of names.filter((each) => each.endsWith(".0"))) {
        const stem = name.slice(0, -2);
        animated.add(stem);
        for (let i = 0; named.delete(`${stem}.${i}`);) i++;
      }
      for (const name of names) named.set(name, sheet[name]);
    }
    const entries = [...named].sort(([, a], [, b]) => b.height - a.height);
    let area = 0;
    for (const { width, height } of new Set(named.values())) area += width * height;
    this.#width = Math.ceil(Math.sqrt(area) * 1.25);
    for (const [name, art] of entries) this.frames.set(name, this.#place(art, `Sprite ${name}`));
    this.#resize(this.#bottom);
    for (const [name, art] of entries) {
      const { x, y } = this.frames.get(name)!;
      paste(art, this.bitmap, x, y);
    }
    for (const name of animated) {
      const frames: AtlasFrame[] = [];
      for (let next; (next = this.frames.get(`${name}.${frames.length}`));) frames.push(next);
      this.#lists.set(name, frames);
    }
  }

  static async load(sheets: readonly SpriteSheet[]): Promise<Atlas> {
    return new Atlas(...await Promise.all(sheets.map((sheet) => sheet())));
  }

  /**
   * Stores a picture while the game runs, once for each bitmap object. Nothing is ever taken out:
   * when there is no room this throws a RangeError, and what the atlas holds stays as it was.
   */
  add(art: Art): AtlasFrame {
    const known = this.#placed.get(art), { height } = this.bitmap;
    if (known) return known;
    // A narrow atlas would reach the greatest height with little in it.
    if (this.#bottom > this.#width * 2) this.#width *= 2;
    const frame = this.#place(art, "A picture");
    if (this.#bottom > height) this.#resize(this.#bottom + Math.min(height >> 1, 512));
    else if (this.#width > this.bitmap.width) this.#resize(height);
    paste(art, this.bitmap, frame.x, frame.y);
    this.added.push(frame);
    return frame;
  }

  /** A sprite, or one frame of an animation. */
  frame(name: string, index = 0): AtlasFrame {
    const frames = this.framesOf(name);
    return frames[frames.length > 1 ? modulo(Math.floor(index), frames.length) : 0] ??
      this.#refuse(name);
  }

  /** An animation's frames, or a sprite as a list of one. */
  framesOf(name: string): readonly AtlasFrame[] {
    let frames = this.#lists.get(name);
    if (!frames) this.#lists.set(name, frames = [this.frames.get(name) ?? this.#refuse(name)]);
    return frames;
  }

  #place(art: Art, what: string): AtlasFrame {
    const { width, height, data, smooth, nineSlice } = art, known = this.#placed.get(art);
    if (known) return known;
    if (data.length !== width * height * 4 || data.length === 0) {
      throw new Error(`${what} needs 4 bytes for each of ${width} by ${height} pixels`);
    }
    this.#width = Math.min(MAX_SIDE, Math.max(this.#width, width));
    const [x, y] = this.#x + width > this.#width ? [0, this.#bottom] : [this.#x, this.#y];
    if (width > MAX_SIDE || height > MAX_SIDE || y + height > MAX_SIDE * BANDS) {
      throw new RangeError(
        `${what} does not fit: a side is at most ${MAX_SIDE} pixels, and all share ${BANDS} pages of that size`,
      );
    }
    const frame = { x, y, width, height, smooth, nineSlice };
    this.#x = x + width;
    this.#y = y;
    this.#bottom = Math.max(this.#bottom, y + height);
    this.#placed.set(art, frame);
    return frame;
  }

  #resize(rows: number): void {
    const old = this.bitmap, width = this.#width;
    const height = Math.min(MAX_SIDE, Math.ceil(rows / BANDS)) * BANDS;
    paste(old, this.bitmap = { width, height, data: new Uint8Array(width * height * 4) }, 0, 0);
    this.added = [];
  }

  #refuse(name: string): never {
    let error = new Error(`Unknown sprite ${describe(name)}`);
    QUADRILLE_DEV: {
      // An animation is offered by its name, and not frame by frame.
      const names = [...this.#lists.keys(), ...this.frames.keys()]
        .filter((each) => !each.startsWith(GLYPH_PREFIX) && !/\.\d+$/.test(each));
      error = unknownName("sprite", name, nearest(`${name}`, new Set(names)));
      if (`${name}`.includes(":")) {
        error.message += ". If it is a map's, add that map's sheet to sprites";
      }
    }
    throw error;
  }
}
