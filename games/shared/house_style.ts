// What the games' looks and effects share, beside their palette.
import { cellOf, type Frame, type Point, type Sound } from "@quadrille/core";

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

export function middleOfCell(place: Point): Point {
  const { x, y } = cellOf(place);
  return { x: x + 0.5, y: y + 0.5 };
}
