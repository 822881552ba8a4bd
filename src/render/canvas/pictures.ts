import type { Rect } from "../../core/geometry.ts";
import type { Atlas } from "../art/atlas.ts";
import { channels } from "../style.ts";

export type Context = CanvasRenderingContext2D;

/**
 * Past this many pictures, or this many pixels more than the atlas has, the cache starts again, so
 * that fading colours cannot fill memory.
 */
const CACHE_LIMIT = { pictures: 2000, pixels: 2 ** 25 };

/** Makes a canvas that is not in the page. */
export type CreateContext = (settings?: CanvasRenderingContext2DSettings) => Context;

export function clip(context: Context, { x, y, width, height }: Rect): void {
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
  context.beginPath();
}

/** Tinted and flashed frames, each on a canvas of its own, from which no atlas neighbour can bleed. */
export class Pictures {
  readonly #cache = new Map<number | string, HTMLCanvasElement>();
  #pixels = 0;

  constructor(private readonly atlas: Atlas, readonly createContext: CreateContext) {}

  /** `at`, `size` and `flash` are packed as a quad table has them. */
  get(at: number, size: number, tint: number, flash: number): HTMLCanvasElement {
    // A corner's x has 12 bits, and without the 4 above them this is a safe integer.
    const tinted = (at >> 16 << 12 | at & 0xfff) * 0x100_0000 + tint;
    const key = flash ? `${tinted} ${flash}` : tinted, cached = this.#cache.get(key);
    if (cached) return cached;
    const { data, width: stride } = this.atlas.bitmap, amount = (flash >>> 24) / 255;
    const factors = [...channels(tint).map((channel) => channel / 255 * (1 - amount)), 1];
    const terms = [...channels(flash).map((channel) => channel * amount), 0];
    const width = size & 0xffff, height = size >> 16;
    const image = new ImageData(width, height), bytes = image.data;
    for (let row = 0, to = 0; row < height; row++) {
      const start = (((at >> 16) + row) * stride + (at & 0xfff)) * 4;
      for (let byte = 0; byte < width * 4; byte++) {
        bytes[to++] = data[start + byte] * factors[byte & 3] + terms[byte & 3];
      }
    }
    const context = this.createContext();
    Object.assign(context.canvas, { width, height });
    context.putImageData(image, 0, 0);
    if (
      this.#cache.size >= CACHE_LIMIT.pictures ||
      this.#pixels > CACHE_LIMIT.pixels + data.length / 4
    ) {
      this.#cache.clear();
      this.#pixels = 0;
    }
    this.#pixels += width * height;
    this.#cache.set(key, context.canvas);
    return context.canvas;
  }
}
