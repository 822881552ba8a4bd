import { GLYPH_PREFIX } from "../art/atlas.ts";
import { type Face, LEFTWARD } from "./face.ts";
import { FONT, MISSING_GLYPH } from "./font.ts";
import { pageFace } from "./page_face.ts";
import { drawPiece } from "./pieces.ts";
import type { Font, QuadSink, TextStyle } from "./text_style.ts";

export type { TextStyle };

export const SHARE = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 } as const;

/**
 * A piece that a page leaves to the system's fonts: words that run right to left, with the signs
 * around them; a Chinese or Japanese character; or a stretch of what the built-in font lacks.
 */
const LACKING =
  /([ -/:-@]*[\u0590-\u08ff][^\wÀ-ÿ]*|[\u3000-\u9fff]|(?:.\p{M}|[^\0-ÿ–—‘’“”„…€])[^\0-ÿ–—‘’“”„…€]*)/u;

/** A line whose first letter runs right to left. */
export const STARTS_LEFTWARD = /^[^\p{L}\u200e]*[\u0590-\u08ff\u200f]/u;

/** These take several places in a string, but are one character. */
const LONG_CHARACTER = /.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)+|[^\0-\uffff]/gu;
const UNSEEN = /\p{Default_Ignorable_Code_Point}/gu;

/** In font pixels. At this size, the system's letters are about as tall as the built-in ones. */
const SYSTEM_EM = 9;

let system: Face | undefined;

export function checkFont(font: Font | undefined): void {
  if (font && !font.draw) throw new TypeError("A text's font is what `await loadFont(url)` gives");
}

/** They leave out soft hyphens, and control characters but for a tab and the font's box. */
export function linesOf(text: string): string[] {
  return `${text}`.normalize().replace(/[^\t\n -\x7f\xa0-\uffff]|\xad/g, "").split("\n");
}

/** A line's pieces from left to right, which are by turns for the built-in font and the system's. */
export function piecesOf(line: string): string[] {
  // A built page always has the system's fonts, so a build leaves this out.
  QUADRILLE_DEV: if (!globalThis.FontFace) {
    return [line.replace(LONG_CHARACTER, "\ufffd").replace(UNSEEN, "")];
  }
  const pieces = line.split(LACKING);
  return STARTS_LEFTWARD.test(line)
    ? pieces.reverse().map((piece, i) => i % 2 ? LEFTWARD + piece + LEFTWARD : piece)
    : pieces;
}

/** Adds a piece's width in font pixels, with the gap after it. */
export function addWidth(sum: number, piece: string, i: number): number {
  return sum +
    (i % 2
      ? Math.ceil((system ??= pageFace("sans-serif")).widthOf(piece) * SYSTEM_EM)
      : piece.length * FONT.advance);
}

export function drawText(
  pen: QuadSink,
  text: string,
  x: number,
  y: number,
  options: TextStyle,
): void {
  const { size = 1, align = "left", anchor = "top", font } = options, dot = size / FONT.height;
  const lines = linesOf(text), { atlas } = pen;
  QUADRILLE_DEV: checkFont(font);
  if (font) return font.draw(pen, lines, x, y, options);
  // Offsets are whole font pixels, so that aligned text stays on the pixel grid.
  let top = -Math.floor(((lines.length - 1) * FONT.lineHeight + FONT.capHeight) * SHARE[anchor]);
  for (const line of lines) {
    const pieces = piecesOf(line);
    let left = -Math.floor((pieces.reduce(addWidth, 0) - 1) * SHARE[align]);
    for (let i = 0; i < pieces.length; left = addWidth(left, pieces[i], i++)) {
      const piece = pieces[i], style = pen.use(options);
      if (i % 2) {
        const baseline = y + (top + FONT.capHeight) * dot;
        drawPiece(pen, system!, piece, x + left * dot, baseline, SYSTEM_EM * dot, options);
        continue;
      }
      for (let column = 0; column < piece.length; column++) {
        if (piece[column] < "!") continue;
        const glyph = atlas.frames.get(GLYPH_PREFIX + piece.charCodeAt(column)) ??
          atlas.frame(GLYPH_PREFIX + MISSING_GLYPH);
        style.width = FONT.width * dot;
        style.height = glyph.height * dot;
        // Accents reach above the line.
        const glyphY = y + (top + FONT.height - glyph.height) * dot;
        pen.add(glyph, x + (left + column * FONT.advance) * dot, glyphY, style);
      }
    }
    top += FONT.lineHeight;
  }
}
