import { unknownName } from "../../core/describe.ts";
import type { Rect } from "../../core/geometry.ts";
import { modulo } from "../../core/units.ts";
import type { Bitmap, SpriteSheet } from "./sheet.ts";

/** The largest texture that WebGPU's compatibility mode promises. */
export const MAX_SIDE = 4096;

/** Font glyphs are filed under this and their character code. */
export const GLYPH_PREFIX = "glyph-";

/** Every picture of a game, packed into one bitmap. Frames are in pixels. */
export class Atlas {
  readonly bitmap: Bitmap;
  readonly frames: Map<string, Rect> = new Map();
  readonly #animations = new Map<string, Rect[]>();
  readonly #lists = new Map<string, readonly Rect[]>();

  constructor(bitmaps: Readonly<Record<string, Bitmap>>) {
    const entries = Object.entries(bitmaps).sort(([, a], [, b]) => b.height - a.height);
    const area = entries.reduce((sum, [, { width, height }]) => sum + width * height, 0);
    const widest = Math.max(...entries.map(([, { width }]) => width));
    const width = Math.min(MAX_SIDE, Math.max(widest, Math.ceil(Math.sqrt(area) * 1.25)));

    // Shelves, tallest first. No padding is needed: drawing never reads outside a frame.
    let x = 0, y = 0, height = 0;
    for (const [name, bitmap] of entries) {
      if (bitmap.data.length !== bitmap.width * bitmap.height * 4 || bitmap.data.length === 0) {
        throw new Error(
          `Sprite ${name} needs 4 bytes for each of ${bitmap.width} by ${bitmap.height} pixels`,
        );
      }
      if (x + bitmap.width > width) [x, y] = [0, height];
      this.frames.set(name, { x, y, width: bitmap.width, height: bitmap.height });
      x += bitmap.width;
      height = Math.max(height, y + bitmap.height);
      if (x > MAX_SIDE || height > MAX_SIDE) {
        throw new Error(
          `Sprite ${name} does not fit: all sprites share ${MAX_SIDE} by ${MAX_SIDE} pixels`,
        );
      }
    }
    for (const first of [...this.frames.keys()].filter((name) => name.endsWith(".0"))) {
      const name = first.slice(0, -2), frames: Rect[] = [];
      for (let next; (next = this.frames.get(`${name}.${frames.length}`));) frames.push(next);
      this.#animations.set(name, frames);
    }
    this.bitmap = { width, height, data: new Uint8Array(width * height * 4) };
    for (const [name, { data }] of entries) {
      const frame = this.frames.get(name)!, stride = frame.width * 4;
      for (let row = 0; row < frame.height; row++) {
        const start = ((frame.y + row) * width + frame.x) * 4;
        this.bitmap.data.set(data.subarray(row * stride, (row + 1) * stride), start);
      }
    }
  }

  /** A later sheet's sprite replaces an earlier one of the same name. */
  static async load(sheets: readonly SpriteSheet[]): Promise<Atlas> {
    return new Atlas(Object.assign({}, ...await Promise.all(sheets.map((sheet) => sheet()))));
  }

  /** A sprite, or one frame of an animation. */
  frame(name: string, index = 0): Rect {
    const animation = this.#animations.get(name);
    return (animation
      ? animation[modulo(Math.floor(index), animation.length)]
      : this.frames.get(name)) ?? this.#refuse(name);
  }

  /** An animation's frames, or a sprite as a list of one. */
  framesOf(name: string): readonly Rect[] {
    let frames = this.#lists.get(name);
    if (!frames) this.#lists.set(name, frames = this.#animations.get(name) ?? [this.frame(name)]);
    return frames;
  }

  #refuse(name: string): never {
    const names = [...this.frames.keys()].filter((each) => !each.startsWith(GLYPH_PREFIX));
    throw unknownName("sprite", name, names.sort());
  }
}
