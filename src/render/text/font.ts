import glyphs from "../../../assets/font.txt" with { type: "text" };
import { GLYPH_PREFIX } from "../art/atlas.ts";
import { type Bitmap, textSheet } from "../art/sheet.ts";

/** In font pixels. A capital is `capHeight` tall, and the last row is for descenders. */
export const FONT = { width: 5, height: 8, capHeight: 7, advance: 6, lineHeight: 10 } as const;

/** The code of the glyph that stands in for characters that the font lacks. */
export const MISSING_GLYPH = 127;

/** The built-in font: printable ASCII. */
export function fontSheet(): Record<string, Bitmap> {
  const entries = Object.entries(textSheet(glyphs, "font.txt")());
  return Object.fromEntries(entries.map(([code, bitmap]) => [GLYPH_PREFIX + code, bitmap]));
}
