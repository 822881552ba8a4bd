import { checkInteger, describe, messageOf } from "../../core/describe.ts";
import { loadFile, nameOfFile } from "../../core/files.ts";
import { MAX_SIDE } from "../art/atlas.ts";
import { type Face, remember } from "./face.ts";
import { FONT } from "./font.ts";
import { checkFontFile } from "./font_file.ts";
import { pageFace } from "./page_face.ts";
import { drawPiece } from "./pieces.ts";
import { SHARE } from "./text.ts";
import type { Font } from "./text_style.ts";
import { forShaper, visualOrder } from "./visual_order.ts";

/** How a font file is drawn. */
export interface FontOptions {
  /** From one line to the next, as a multiple of the text's size. The default is 1.25. */
  readonly lineHeight?: number;
  /** For a pixel font: the size in pixels that it was made for. It is magnified with hard edges. */
  readonly pixelSize?: number;
}

/** Where the built-in font has it, so that the two line up. */
const BASELINE = FONT.capHeight / FONT.height;

let facesOpened = 0;

async function openInPage(bytes: Uint8Array, name: string): Promise<Face> {
  const loaded = await new FontFace(name, bytes as Uint8Array<ArrayBuffer>).load();
  // A Worker has its fonts on its global object.
  (globalThis.document ?? globalThis).fonts.add(loaded);
  return pageFace(`${name},sans-serif`);
}

async function openHeadless(
  bytes: Uint8Array,
  name: string,
  refuse: (cause: unknown) => never,
): Promise<Face> {
  const library = await import("./shaper.ts").catch(messageOf);
  if (typeof library === "string") {
    // It reads a table from Deno's cache. A run that may not do so can still play the rules.
    const fail = (): never => refuse(`fontkit did not load (${library})`);
    return { name, widthOf: fail, paint: fail };
  }
  // The library reads each part of the file when it is first needed.
  const guarded = <T>(read: () => T): T => {
    try {
      return read();
    } catch (error) {
      return refuse(`it is damaged (${messageOf(error)})`);
    }
  };
  const shaper = guarded(() => library.openShaper(bytes, MAX_SIDE));
  guarded(() => shaper.paint("Aa1", false, 8));
  return {
    name,
    widthOf: remember((piece) => guarded(() => shaper.widthOf(...forShaper(piece)))),
    paint: (piece, em) => guarded(() => shaper.paint(...forShaper(piece), em)),
  };
}

function withHardEdges(face: Face): Face {
  return {
    ...face,
    paint(piece, em) {
      const picture = face.paint(piece, em), { data } = picture;
      for (let alpha = 3; alpha < data.length; alpha += 4) {
        data[alpha] = data[alpha] < 128 ? 0 : 255;
      }
      return picture;
    },
  };
}

function fontOf(face: Face, lineHeight: number, pixelSize: number | undefined): Font {
  const layOut = remember((line) => {
    let width = 0;
    const placed = visualOrder(line).flatMap((piece) => {
      const left = width;
      width += face.widthOf(piece);
      return piece === " " ? [] : { piece, left };
    });
    return { placed, width };
  });
  return {
    lineHeight,
    widthOf: (line) => layOut(line).width,
    draw(pen, lines, x, y, options): void {
      const { size = 1, align = "left", anchor = "top" } = options;
      // A pixel font moves by its own pixels, so that aligned text stays on their grid.
      const shift = (ems: number): number =>
        size * (pixelSize ? Math.round(ems * pixelSize) / pixelSize : ems);
      const first = BASELINE - ((lines.length - 1) * lineHeight + 1) * SHARE[anchor];
      lines.forEach((line, i) => {
        const { placed, width } = layOut(line), start = x - shift(width * SHARE[align]);
        const baseline = y + shift(first) + i * shift(lineHeight);
        for (const { piece, left } of placed) {
          drawPiece(pen, face, piece, start + shift(left), baseline, size, options, pixelSize);
        }
      });
    },
  };
}

/** Reads a TTF, OTF, WOFF or WOFF2 file, or the first font of a TTC, for the `font` of a text. */
export async function loadFont(url: URL, options: FontOptions = {}): Promise<Font> {
  const { lineHeight = FONT.lineHeight / FONT.height, pixelSize } = options;
  if (!(url instanceof URL)) {
    throw new TypeError(
      `loadFont needs a URL, such as new URL("./a.ttf", import.meta.url), not ${describe(url)}`,
    );
  }
  if (!(Number.isFinite(lineHeight) && lineHeight > 0)) {
    throw new RangeError(`A font's lineHeight must be above 0, not ${describe(lineHeight)}`);
  }
  if (pixelSize !== undefined) checkInteger("A font's pixelSize", pixelSize, 1, 256);
  const refuse = (cause: unknown): never => {
    throw new Error(`${nameOfFile(url)} cannot be used as a font: ${messageOf(cause)}`);
  };
  const bytes = await Promise.resolve(await loadFile(url)).then(checkFontFile).catch(refuse);
  // The time tells apart the fonts of two games that were built separately and share a page.
  const name = `quadrille-${Math.floor(performance.now())}-${facesOpened++}`;
  let face: Face | undefined;
  // A build leaves this out, and with it the library that only headless pictures need.
  QUADRILLE_DEV: if (typeof FontFace === "undefined") {
    face = await openHeadless(bytes, name, refuse);
  }
  face ??= await openInPage(bytes, name)
    .catch(() => refuse("it is damaged (the browser refuses it)"));
  return fontOf(pixelSize ? withHardEdges(face) : face, lineHeight, pixelSize);
}
