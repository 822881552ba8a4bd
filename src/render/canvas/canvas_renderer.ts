import type { Atlas } from "../art/atlas.ts";
import type { Pass } from "../pass.ts";
import { type Projection, toPixels } from "../projection.ts";
import { chainProjections, type Scene } from "../scene.ts";
import { channels } from "../style.ts";
import { clip, type Context, createContext, Pictures } from "./pictures.ts";
import { PlanePainter } from "./plane_painter.ts";

/** Draws the same scenes with Canvas 2D, for browsers without WebGPU. */
export class CanvasRenderer {
  readonly #field: PlanePainter;
  readonly #hud: PlanePainter;
  readonly #between: Context[] = [];

  constructor(private readonly screen: Context, atlas: Atlas) {
    const pictures = new Pictures(atlas);
    this.#field = new PlanePainter(pictures);
    this.#hud = new PlanePainter(pictures);
    screen.canvas.addEventListener("contextrestored", this.#field.forget);
  }

  render(scene: Scene): void {
    const { field, hud } = scene, passes = scene.passes.filter((pass) => pass.fallback);
    const chain = chainProjections(field.projection, passes);
    chain.forEach((projection, step) => {
      const context = step < passes.length ? this.#between[step] ??= createContext() : this.screen;
      const { width, height } = step < passes.length ? projection.viewport : scene;
      if (context.canvas.width !== width) context.canvas.width = width;
      if (context.canvas.height !== height) context.canvas.height = height;
      context.imageSmoothingEnabled = false;
      if (step === 0) {
        return this.#field.paint(
          context,
          field.tables,
          projection,
          scene.progress,
          scene.background,
        );
      }
      context.fillStyle = `rgb(${channels(scene.background)})`;
      context.fillRect(0, 0, width, height);
      const before = step - 1;
      drawPass(context, passes[before], this.#between[before], chain[before], projection);
    });
    this.#hud.paint(this.screen, hud.tables, hud.projection, 1);
  }

  destroy(): void {
    this.screen.canvas.removeEventListener("contextrestored", this.#field.forget);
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
