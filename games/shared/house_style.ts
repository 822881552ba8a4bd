// What the games' looks and effects share, beside their palette.
import { cellOf, type Frame, type Pen, type Point, type Sound } from "@quadrille/core";
import { PALETTE } from "./palette.ts";

/** The width of a character of the built-in font, as a fraction of the text's size. */
export const CHARACTER_WIDTH = 0.75;

export const CRASH: Sound = {
  notes: [330, 262, 196, 131],
  seconds: 0.13,
  slide: 0.9,
  wave: "sawtooth",
};

/** Whether the screen is like a phone's, held upright. */
export function isNarrow({ aspect }: Frame): boolean {
  return aspect < 1.2;
}

/** Whether the player has a finger to point with, and so probably no keys. */
export function isTouchScreen(): boolean {
  return !!globalThis.matchMedia?.("(pointer: coarse)").matches;
}

/** Whether the screen is the size of a phone's, held either way. */
export function isSmallScreen(): boolean {
  return !!globalThis.matchMedia?.("(max-width: 600px), (max-height: 500px)").matches;
}

/** Whether the screen is much taller than it is wide. */
export function isUprightScreen(): boolean {
  return !!globalThis.matchMedia?.("(max-aspect-ratio: 4/5)").matches;
}

/** A gold line on a dark plate, around a point. Any more lines are smaller, and white. */
export function drawBanner(
  pen: Pen,
  { x, y }: Point,
  lines: readonly string[],
  size: number,
): void {
  const sizes = lines.map((_, i) => i === 0 ? size : 0.75 * size);
  const width = size +
    CHARACTER_WIDTH * Math.max(...lines.map(({ length }, i) => length * sizes[i]));
  const height = (1.25 * lines.length + 0.5) * size, top = y - height / 2;
  pen.rect({ x: x - width / 2, y: top, width, height }, PALETTE.night, { alpha: 0.8 });
  lines.forEach((line, i) =>
    pen.text(line, x, top + (0.875 + 1.25 * i) * size, {
      size: sizes[i],
      align: "center",
      anchor: "middle",
      tint: i === 0 ? PALETTE.gold : PALETTE.paper,
    })
  );
}

export function middleOfCell(place: Point): Point {
  const { x, y } = cellOf(place);
  return { x: x + 0.5, y: y + 0.5 };
}
