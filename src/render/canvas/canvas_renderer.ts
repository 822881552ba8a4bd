import type { Rect } from "../../core/geometry.ts";
import { modulo, toCells } from "../../core/units.ts";
import type { Atlas } from "../art/atlas.ts";
import type { Pass } from "../pass.ts";
import { type Projection, toPixels } from "../projection.ts";
import { FLAG, QuadTable, STYLE_WORDS, WORD } from "../quad_table.ts";
import { chainProjections, clipFor, type Scene } from "../scene.ts";
import { channels } from "../style.ts";

type Context = CanvasRenderingContext2D;

/** Past this many tinted pictures the cache starts again, so fading colours cannot fill memory. */
const CACHE_LIMIT = 2000;

function createContext(): Context {
  return document.createElement("canvas").getContext("2d")!;
}

function clip(context: Context, { x, y, width, height }: Rect): void {
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
  context.beginPath();
}

/** Where a quad's corner is drawn on an axis: twice if the axis loops. It mirrors quads.wgsl. */
function placesOn(span: number, place: number, size: number): number[] {
  if (!span) return [place];
  const middle = modulo(place + (size >> 1), span), first = middle - (size >> 1);
  return [first, first + (middle < span / 2 ? span : -span)];
}

/** Draws the same scenes with Canvas 2D, for browsers without WebGPU. */
export class CanvasRenderer {
  readonly #pictures = new Map<number, HTMLCanvasElement>();
  readonly #between: Context[] = [];

  constructor(private readonly screen: Context, private readonly atlas: Atlas) {}

  render(scene: Scene): void {
    const { field, hud } = scene, passes = scene.passes.filter((pass) => pass.fallback);
    const chain = chainProjections(field.projection, passes);
    chain.forEach((projection, step) => {
      const context = step < passes.length ? this.#between[step] ??= createContext() : this.screen;
      const { width, height } = step < passes.length ? projection.viewport : scene;
      if (context.canvas.width !== width) context.canvas.width = width;
      if (context.canvas.height !== height) context.canvas.height = height;
      context.imageSmoothingEnabled = false;
      context.fillStyle = `rgb(${channels(scene.background)})`;
      context.fillRect(0, 0, width, height);
      if (step === 0) this.#drawQuads(context, field.tables, projection, scene.progress);
      else {
        const before = step - 1;
        drawPass(context, passes[before], this.#between[before], chain[before], projection);
      }
    });
    this.#drawQuads(this.screen, hud.tables, hud.projection, 1);
  }

  #drawQuads(
    context: Context,
    tables: readonly QuadTable[],
    projection: Projection,
    progress: number,
  ): void {
    QuadTable.interleave(tables, (table, start, end) => {
      const bounds = clipFor(table, projection), { styles, order } = table;
      context.save();
      clip(context, bounds);
      for (let i = start; i < end; i++) {
        const id = order[i], style = styles.subarray(id * STYLE_WORDS, (id + 1) * STYLE_WORDS);
        const width = style[WORD.size], height = style[WORD.size + 1];
        const left = table.interpolateX(id, progress) + style[WORD.offset];
        const top = table.interpolateY(id, progress) + style[WORD.offset + 1];
        for (const y of placesOn(table.spanY, top, height)) {
          for (const x of placesOn(table.spanX, left, width)) {
            const cells = {
              x: toCells(x),
              y: toCells(y),
              width: toCells(width),
              height: toCells(height),
            };
            this.#drawQuad(context, style, toPixels(projection, cells), bounds);
          }
        }
      }
      context.restore();
    });
  }

  #drawQuad(
    context: Context,
    style: Int32Array,
    { x, y, width, height }: Rect,
    bounds: Rect,
  ): void {
    const reach = width + height, flags = style[WORD.flags];
    if (x + reach < bounds.x || x - reach > bounds.x + bounds.width) return;
    if (y + reach < bounds.y || y - reach > bounds.y + bounds.height) return;
    context.globalAlpha = (style[WORD.color] >>> 24) / 255;
    if (!(flags & ~FLAG.cell)) return context.drawImage(this.#picture(style), x, y, width, height);
    context.translate(x + width / 2, y + height / 2);
    context.rotate((flags & 0xffff) / 0x10000 * 2 * Math.PI);
    context.scale(flags & FLAG.flipX ? -1 : 1, flags & FLAG.flipY ? -1 : 1);
    context.drawImage(this.#picture(style), -width / 2, -height / 2, width, height);
    context.resetTransform();
  }

  /** A tinted frame on a canvas of its own, from which no atlas neighbour can bleed. */
  #picture(style: Int32Array): HTMLCanvasElement {
    const at = style[WORD.frameAt],
      size = style[WORD.frameSize],
      tint = style[WORD.color] & 0xffffff;
    const key = at * 0x100_0000 + tint, cached = this.#pictures.get(key);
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
    if (this.#pictures.size >= CACHE_LIMIT) this.#pictures.clear();
    this.#pictures.set(key, context.canvas);
    return context.canvas;
  }
}

function drawPass(
  context: Context,
  pass: Pass,
  picture: Context,
  source: Projection,
  output: Projection,
): void {
  const { origin, offset, scale } = output;
  context.save();
  clip(context, output.viewport);
  context.setTransform(
    scale,
    0,
    0,
    scale,
    offset.x - origin.x * scale,
    offset.y - origin.y * scale,
  );
  pass.fallback!(context, (from, to) => {
    const { x, y, width, height } = toPixels(source, from);
    context.drawImage(picture.canvas, x, y, width, height, to.x, to.y, to.width, to.height);
  });
  context.restore();
}
