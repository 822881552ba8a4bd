import type { Atlas } from "../art/atlas.ts";
import type { Pass } from "../pass.ts";
import { type Projection, toPixels } from "../projection.ts";
import { chainProjections, type Scene } from "../scene.ts";
import { channels } from "../style.ts";
import { clip, type Context, type CreateContext, Pictures } from "./pictures.ts";
import { PlanePainter } from "./plane_painter.ts";

/** The largest square canvas that every phone allows. */
const MAX_SIDE = 4096;

/** Draws the same scenes with Canvas 2D, for browsers without WebGPU. */
export class CanvasRenderer {
  #field!: PlanePainter;
  #hud!: PlanePainter;
  #between: Context[] = [];
  /** Whether the canvases that it keeps still hold what was drawn on them. */
  #intact = false;

  /** `redraw` is called when the screen has been wiped. */
  constructor(
    private readonly screen: Context,
    private readonly atlas: Atlas,
    private readonly redraw?: () => void,
  ) {
    screen.canvas.addEventListener("contextrestored", this.#restored);
  }

  /** A reset of the GPU wipes any of the canvases, and they come back in any order. */
  readonly #restored = (): void => {
    this.#intact = false;
    this.redraw?.();
  };

  readonly #createContext: CreateContext = (settings) => {
    const canvas = document.createElement("canvas");
    canvas.addEventListener("contextrestored", this.#restored);
    return canvas.getContext("2d", settings)!;
  };

  render(scene: Scene): void {
    if (!this.#intact) {
      const pictures = new Pictures(this.atlas, this.#createContext);
      this.#field = new PlanePainter(pictures);
      this.#hud = new PlanePainter(pictures);
      this.#between = [];
      this.#intact = true;
    }
    const { field, hud } = scene, passes = scene.passes.filter((pass) => pass.fallback);
    const chain = chainProjections(field.projection, passes, MAX_SIDE);
    chain.forEach((projection, step) => {
      const context = step < passes.length
        ? this.#between[step] ??= this.#createContext()
        : this.screen;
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
    this.screen.canvas.removeEventListener("contextrestored", this.#restored);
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
