import type { Rect } from "../../core/geometry.ts";
import type { Atlas } from "../art/atlas.ts";
import type { Face } from "./face.ts";
import type { QuadSink, TextStyle } from "./text_style.ts";

/** The pictures of text that an atlas holds, by size, face and piece, and their count of pixels. */
type Store = Map<string, readonly [frame: Rect, left: number, top: number]> & { pixels?: number };

/** An atlas never lets a picture go. Past this many pixels, sizes are powers of two. */
const EXACT_PIXELS = 2 ** 24;
/** Past this many, a new piece is left out, so that the game goes on. */
const MAX_PIXELS = 2 ** 26;
/** In pixels. A larger em, or a longer piece, is magnified. */
const MAX_EM = 512;
const MAX_LENGTH = 3000;

const stores = new WeakMap<Atlas, Store>();

/** Draws a piece of a line as one quad, from a picture that is made once for each size. */
export function drawPiece(
  pen: QuadSink,
  face: Face,
  piece: string,
  x: number,
  baseline: number,
  size: number,
  options: TextStyle,
  pixelSize?: number,
): void {
  const { atlas, scale } = pen, shown = size * scale;
  if (shown < 1) return;
  if (!stores.has(atlas)) stores.set(atlas, new Map());
  const store = stores.get(atlas)!, { pixels = 0 } = store;
  // Sizes go by quarter pixels, so that a zoom finds most of them made.
  const exact = Math.round(shown * 4) / 4;
  const wanted = pixelSize ?? (pixels > EXACT_PIXELS ? 2 ** Math.ceil(Math.log2(shown)) : exact);
  const em = Math.min(wanted || 1, MAX_EM, MAX_LENGTH / face.widthOf(piece));
  const key = em + face.name + piece;
  if (!store.has(key)) {
    if (pixels > MAX_PIXELS) return;
    const picture = face.paint(piece, em);
    store.pixels = pixels + picture.width * picture.height;
    store.set(key, [atlas.add({ ...picture, smooth: !pixelSize }), picture.left, picture.top]);
  }
  const [frame, left, top] = store.get(key)!, style = pen.use(options);
  const dot = em === exact ? 1 / scale : size / em;
  // On a whole pixel, both edges of the quad round alike.
  const snap = (at: number): number => Math.round(at * scale) / scale;
  style.width = frame.width * dot;
  style.height = frame.height * dot;
  pen.add(frame, snap(x) + left * dot, snap(baseline) + top * dot, style);
}
