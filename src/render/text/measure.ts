import { FONT } from "./font.ts";
import { addWidth, checkFont, linesOf, piecesOf } from "./text.ts";
import type { Font, TextStyle } from "./text_style.ts";

/** The width of a line at size 1. It leaves out the gap after the last built-in character. */
export function widthOfLine(line: string, font: Font | undefined): number {
  checkFont(font);
  return font?.widthOf(line) ?? Math.max(0, piecesOf(line).reduce(addWidth, 0) - 1) / FONT.height;
}

/** The room in cells that `pen.text` takes for a text. It is for drawing, and not for rules. */
export function measureText(
  text: string,
  { size = 1, font }: TextStyle = {},
): { width: number; height: number } {
  const lines = linesOf(text), lineHeight = font?.lineHeight ?? FONT.lineHeight / FONT.height;
  return {
    width: size * lines.reduce((most, line) => Math.max(most, widthOfLine(line, font)), 0),
    height: size * ((lines.length - 1) * lineHeight + 1),
  };
}
