import type { Direction } from "@quadrille/core";
import { expandRuns } from "./run_length.ts";

const MAX_MOVES = 1_000_000;

const DIRECTION_OF: Readonly<Record<string, Direction>> = {
  l: "left",
  u: "up",
  r: "right",
  d: "down",
};

/** Whether text is nothing but moves. */
export function isLurd(text: string): boolean {
  return !/[^lurd\d()*\s]/i.test(text) && /[lurd]/i.test(text);
}

/** The steps of a solution, in either case, with or without counts and groups. */
export function readLurd(text: string): Direction[] {
  // A star marks the current position in a saved game.
  const letters = text.replace(/[\s*]+/g, "");
  const stray = /[^lurd\d()]/iu.exec(letters);
  if (stray) {
    const advice = /[[\]{}]/.test(stray[0])
      ? "that is for reverse play or for several players"
      : "use l, u, r and d";
    throw new Error(
      `The moves hold ${JSON.stringify(stray[0])} at character ${stray.index + 1}: ${advice}`,
    );
  }
  try {
    return Array.from(
      expandRuns(letters.toLowerCase(), MAX_MOVES),
      (letter) => DIRECTION_OF[letter],
    );
  } catch (error) {
    throw new Error(`The moves cannot be read: ${(error as Error).message}`);
  }
}
