import type { Atlas } from "../render/art/atlas.ts";
import { CanvasRenderer } from "../render/canvas/canvas_renderer.ts";
import type { Scene } from "../render/scene.ts";

/** What places a box and its picture, but for its corner. */
const COPIED = ("display visibility opacity z-index box-sizing width height padding border-width " +
  "border-radius object-fit object-position transform transform-origin translate rotate scale " +
  "filter clip-path").split(" ");

/**
 * Draws a canvas with Canvas 2D until `life` aborts. `lostGpu` says that WebGPU drew it before,
 * and why it no longer does.
 */
export function openCanvas2d(
  canvas: HTMLCanvasElement,
  atlas: Atlas,
  { redraw, warn }: { redraw(): void; warn(warning: Error): void },
  life: AbortSignal,
  lostGpu?: ErrorOptions | null,
): ((scene: Scene) => void) | undefined {
  if (life.aborted) return undefined;
  let context = canvas.getContext("2d", { alpha: false });
  if (!context && canvas.parentNode) {
    context = cover(canvas, life).getContext("2d", { alpha: false });
  }
  if (!context) {
    throw lostGpu
      ? new Error("The GPU was lost and has not come back: reload the page", lostGpu)
      : new Error("This canvas is already in use by another kind of renderer");
  }
  const renderer = new CanvasRenderer(context, atlas, redraw);
  life.addEventListener("abort", () => renderer.destroy());
  canvas.dataset.renderer = "canvas2d";
  if (lostGpu) {
    warn(new Error("The GPU has stopped working, so the game goes on without it.", lostGpu));
  }
  return (scene) => renderer.render(scene);
}

/**
 * A canvas that has given a WebGPU context never gives a 2D one, so another is kept over it. The
 * first stays in its place, with its layout, its focus and its listeners.
 */
function cover(canvas: HTMLCanvasElement, life: AbortSignal): HTMLCanvasElement {
  const standIn = document.createElement("canvas"), { style } = standIn;
  standIn.setAttribute("aria-hidden", "true");
  style.cssText = `all: initial; pointer-events: none; image-rendering: pixelated;
    border: solid transparent`;
  let request = 0;
  function follow(): void {
    request = requestAnimationFrame(follow);
    if (!canvas.parentNode) return standIn.remove();
    if (standIn.parentNode !== canvas.parentNode) canvas.after(standIn);
    const shown = getComputedStyle(canvas);
    for (const name of COPIED) style.setProperty(name, shown.getPropertyValue(name));
    style.position = shown.position === "fixed" ? "fixed" : "absolute";
    style.left = `${canvas.offsetLeft}px`;
    style.top = `${canvas.offsetTop}px`;
  }
  follow();
  life.addEventListener("abort", () => (cancelAnimationFrame(request), standIn.remove()));
  return standIn;
}
