import type { Rect } from "../../core/geometry.ts";
import type { Atlas } from "../art/atlas.ts";
import { channels } from "../style.ts";

export type Context = CanvasRenderingContext2D;

/** Past this many tinted pictures the cache starts again, so fading colours cannot fill memory. */
const CACHE_LIMIT = 2000;

export function createContext(settings?: CanvasRenderingContext2DSettings): Context {
  return document.createElement("canvas").getContext("2d", settings)!;
}

export function clip(context: Context, { x, y, width, height }: Rect): void {
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
  context.beginPath();
}

/** Tinted frames, each on a canvas of its own, from which no atlas neighbour can bleed. */
export class Pictures {
  readonly #cache = new Map<number, HTMLCanvasElement>();

  constructor(private readonly atlas: Atlas) {}

  /** `at` and `size` are packed as a quad table has them. */
  get(at: number, size: number, tint: number): HTMLCanvasElement {
    // A corner's x has 12 bits, and without the 4 spare ones the key is a safe integer.
    const key = (at >> 16 << 12 | at & 0xfff) * 0x100_0000 + tint, cached = this.#cache.get(key);
    if (cached) return cached;
    const { data, width: stride } = this.atlas.bitmap, factors = [...channels(tint), 255];
    const image = new ImageData(size & 0xffff, size >> 16);
    image.data.forEach((_, byte) => {
      const pixel = byte >> 2, channel = byte & 3;
      const x = (at & 0xffff) + pixel % image.width,
        y = (at >> 16) + Math.floor(pixel / image.width);
      image.data[byte] = data[(y * stride + x) * 4 + channel] * factors[channel] / 255;
    });
    const context = createContext();
    Object.assign(context.canvas, { width: image.width, height: image.height });
    context.putImageData(image, 0, 0);
    if (this.#cache.size >= CACHE_LIMIT) this.#cache.clear();
    this.#cache.set(key, context.canvas);
    return context.canvas;
  }
}
