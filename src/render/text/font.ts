import packed from "../../../assets/font_packed.txt" with { type: "text" };
import { GLYPH_PREFIX } from "../art/atlas.ts";
import type { Bitmap } from "../art/sheet.ts";

/** In font pixels. A capital is `capHeight` tall, and the last row is for descenders. */
export const FONT = { width: 5, height: 8, capHeight: 7, advance: 6, lineHeight: 10 } as const;

/** The code of the glyph that stands in for characters that the font lacks. */
export const MISSING_GLYPH = 127;

/**
 * The built-in font: Latin-1, and common punctuation. A packed glyph is a character for each row,
 * whose low bits are the pixels, and then `:CODE` unless its code is the next one.
 */
export function fontSheet(): Record<string, Bitmap> {
  const sheet: Record<string, Bitmap> = {};
  let code = 0;
  for (const glyph of packed.split(",")) {
    const [rows, given] = glyph.split(":"), height = Math.max(FONT.height, rows.length);
    const data = new Uint8Array(height * 20).map((_, byte) =>
      255 * (rows.charCodeAt(byte / 20) >> (byte >> 2) % 5 & 1)
    );
    sheet[GLYPH_PREFIX + (code = +given || code + 1)] = { width: FONT.width, height, data };
  }
  return sheet;
}
