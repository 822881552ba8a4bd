import type { Rect } from "../../core/geometry.ts";
import { type Atlas, GLYPH_PREFIX } from "../art/atlas.ts";
import type { Style } from "../style.ts";
import { FONT, MISSING_GLYPH } from "./font.ts";

/** How text is drawn. */
export interface TextStyle extends Partial<Pick<Style, "tint" | "alpha" | "layer">> {
  /** The height of 8 font pixels, in cells; a character is 3/4 as wide. The default is 1. */
  readonly size?: number;
  /** Which part of each line is at `x`. The default is its left end. */
  readonly align?: "left" | "center" | "right";
  /** Which part of the whole text is at `y`. The default is its top. */
  readonly anchor?: "top" | "middle" | "bottom";
}

/** What text needs of a pen. */
export interface QuadSink {
  readonly atlas: Atlas;
  use(style: Partial<Style>): { -readonly [Key in keyof Style]: Style[Key] };
  add(frame: Rect, x: number, y: number, style: Style): void;
}

const SHARE = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 } as const;

/** These take two places in a string, but are one character. */
const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

function glyph(atlas: Atlas, code: number): Rect {
  return atlas.frames.get(GLYPH_PREFIX + code) ?? atlas.frame(GLYPH_PREFIX + MISSING_GLYPH);
}

export function drawText(
  pen: QuadSink,
  text: string,
  x: number,
  y: number,
  options: TextStyle,
): void {
  const { size = 1, align = "left", anchor = "top" } = options, dot = size / FONT.height;
  const style = pen.use(options), lines = `${text}`.split("\n");
  style.width = FONT.width * dot;
  style.height = size;
  // Offsets are whole font pixels, so that aligned text stays on the pixel grid.
  let top = -Math.floor(((lines.length - 1) * FONT.lineHeight + FONT.capHeight) * SHARE[anchor]);
  for (const written of lines) {
    const line = written.replace(ASTRAL, "\ufffd");
    const left = -Math.floor((line.length * FONT.advance - 1) * SHARE[align]);
    for (let column = 0; column < line.length; column++) {
      if (line[column] === " ") continue;
      const glyphX = x + (left + column * FONT.advance) * dot;
      pen.add(glyph(pen.atlas, line.charCodeAt(column)), glyphX, y + top * dot, style);
    }
    top += FONT.lineHeight;
  }
}
