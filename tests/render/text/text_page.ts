// A bare page on which the tests of text draw one line at a time.
import { type Font, loadFont, measureText, mount, type RendererKind } from "../../../mod.ts";
import { poster } from "../../support/render/words.ts";

const fonts: Record<string, Font> = {};

/** The pixels of a paused game's first frame as base64, and the text's width. */
export async function draw(renderer: RendererKind, text: string, path?: string, scale = 1) {
  const font = path ? fonts[path] ??= await loadFont(new URL(path, location.href)) : undefined;
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = `position: fixed; top: 0; width: ${256 * scale}px; height: ${
    48 * scale
  }px`;
  const game = poster((pen) => pen.text(text, 1, 1, { font }));
  const mounted = await mount(game, canvas, { renderer, paused: true });
  while (canvas.width !== 256 * scale * devicePixelRatio) await new Promise(requestAnimationFrame);
  mounted.draw();
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d")!;
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  mounted.destroy();
  canvas.remove();
  const pixels = btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  return { pixels, width: measureText(text, { font }).width };
}
