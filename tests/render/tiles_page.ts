import { CanvasRenderer } from "../../src/render/canvas/canvas_renderer.ts";
import { SIZE, tileScene } from "./tile_scenes.ts";

/** Each frame of one lasting renderer, judged against the model. */
export async function compare(seed: number, frames: number) {
  const { atlas, next, compose, judge } = await tileScene(seed);
  const context = document.createElement("canvas").getContext("2d", { alpha: false })!;
  const renderer = new CanvasRenderer(context, atlas);
  return Array.from({ length: frames }, () => {
    next();
    renderer.render(compose());
    return judge(context.getImageData(0, 0, SIZE.width, SIZE.height).data);
  });
}
