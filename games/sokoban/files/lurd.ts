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

/** The start of a line such as "Solution:", "Best solution (33/8)" or "Moves: 33". */
const HEADING = /^.{0,60}?\b(?:solutions?|moves|pushes|lurd|steps|save ?game|snapshot)\b(.*)/gim;

/** A row of a board has walls, or in a packed board a count of them. A title may have a "#1". */
const mayHoldBoard = (text: string): boolean => /#(?!\d+\s)/.test(text);

/** Takes off the headings and counts that other programs write around moves. */
export function withoutHeading(text: string): string {
  const before = text.slice(0, Math.max(0, text.search(HEADING)));
  // With a board before the heading, it is a level file.
  if (mayHoldBoard(before)) return text;
  return text.slice(isLurd(before) ? 0 : before.length).replace(HEADING, (_, rest: string) => {
    const moves = rest.slice(rest.lastIndexOf(":") + 1);
    return isLurd(moves) ? moves : "";
  });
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
