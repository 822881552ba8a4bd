import { MAX_SIDE } from "../art/atlas.ts";
import { type Face, remember } from "./face.ts";

/** A face that the browser shapes and paints, from a CSS list of font families. */
export function pageFace(name: string): Face {
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  const measure = (piece: string, em: number): TextMetrics => {
    context.font = `${em}px ${name}`;
    // Without this, letters are spaced by whole pixels, and a width depends on the size.
    context.textRendering = "geometricPrecision";
    context.fillStyle = "#fff";
    return context.measureText(piece);
  };
  return {
    name,
    widthOf: remember((piece) => measure(piece, 100).width / 100),
    paint(piece, em) {
      // The ink, with a pixel or two to spare on each side.
      const ink = measure(piece, em);
      const left = -2 - ink.actualBoundingBoxLeft | 0, top = -2 - ink.actualBoundingBoxAscent | 0;
      const width = canvas.width = Math.min(MAX_SIDE, 2 + ink.actualBoundingBoxRight - left | 0);
      const height = canvas.height = Math.min(MAX_SIDE, 2 + ink.actualBoundingBoxDescent - top | 0);
      // A new size has reset the font.
      measure(piece, em);
      context.fillText(piece, -left, -top);
      const data = new Uint8Array(context.getImageData(0, 0, width, height).data);
      return { left, top, width, height, data };
    },
  };
}
