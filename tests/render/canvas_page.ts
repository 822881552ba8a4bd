import { CanvasRenderer } from "../../src/render/canvas/canvas_renderer.ts";
import { busy, SIZE } from "./busy.ts";

/** For each frame: how many pixels differ from those of a new renderer, and the draws that each took. */
export async function compare(seed: number, frames: number) {
  const { atlas, addStage, next } = await busy(seed), stage = addStage();
  const open = () => {
    const context = document.createElement("canvas").getContext("2d", { alpha: false })!;
    const renderer = new CanvasRenderer(context, atlas), { drawImage } = context;
    let draws = 0;
    context.drawImage = (...args: unknown[]) => (draws++, Reflect.apply(drawImage, context, args));
    return (progress: number) => {
      draws = 0;
      renderer.render(stage.compose(SIZE, progress));
      const { buffer } = context.getImageData(0, 0, SIZE.width, SIZE.height).data;
      return { pixels: new Uint32Array(buffer), draws };
    };
  };
  const lasting = open();
  return Array.from({ length: frames }, () => {
    const progress = next(), mended = lasting(progress), whole = open()(progress);
    const wrong = mended.pixels.filter((pixel, i) => pixel !== whole.pixels[i]).length;
    return { wrong, mended: mended.draws, whole: whole.draws, again: lasting(progress).draws };
  });
}
