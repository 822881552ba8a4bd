import type { Direction } from "@quadrille/core";
import { readBoard, type Rows } from "../board.ts";
import type { Collection, Level } from "./collection.ts";
import { COMPACT_LETTERS } from "./waffle.ts";

const LINE_LENGTH = 70;
const COMPACT_SIDE = 10;

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Free text goes in comments, so that none of it can be read back as a board or as moves. */
const commented = (text = ""): string[] =>
  text.split("\n").filter((line) => line.trim()).map((line) => `; ${line.trim()}`);

function levelLines(
  { title, author, comment, rows, solutions }: Level,
  withSolutions: boolean,
): string[] {
  return [
    "",
    // An empty row would end the board.
    ...rows.map((row) => row || "-"),
    `Title: ${oneLine(title ?? "")}`.trim(),
    ...author ? [`Author: ${oneLine(author)}`] : [],
    ...comment ? ["Comment:", ...commented(comment), "Comment-End:"] : [],
    ...(withSolutions ? solutions : []).flatMap(({ label, moves }) => [
      "",
      /^(best |optimal )?(solution|save)[^:]*$/i.test(label) ? oneLine(label) : "Solution",
      ...moves.replace(/\s/g, "").match(new RegExp(`.{1,${LINE_LENGTH}}`, "g")) ?? [],
    ]),
  ];
}

/** XSB, or with solutions, SOK. */
export function writeCollection(
  { title, credit, levels }: Collection,
  withSolutions: boolean,
): string {
  // The last line of the heading has a key, so that it is not taken for the first level's title.
  const heading = [...commented(credit), `Collection: ${oneLine(title)}`];
  return [
    ...heading,
    ...levels.filter(({ rows }) => rows.length > 0).flatMap((level) =>
      levelLines(level, withSolutions)
    ),
    "",
  ].join("\n");
}

/** Capitals push. */
export function writeLurd(steps: readonly { direction: Direction; pushed: boolean }[]): string {
  return steps.map(({ direction: [letter], pushed }) => pushed ? letter.toUpperCase() : letter)
    .join("");
}

/** The compact string. It throws for a board over 10 by 10. */
export function writeCompact(rows: Rows): string {
  const { width, height, inside, players: [player] } = readBoard(rows);
  if (width > COMPACT_SIDE || height > COMPACT_SIDE) {
    throw new Error(
      `The compact string holds at most 10 by 10 squares, and this level is ${width} by ${height}`,
    );
  }
  const letters = Object.fromEntries(
    Object.entries(COMPACT_LETTERS).map(([letter, square]) => [square, letter]),
  );
  const isListed = (x: number, y: number): boolean =>
    rows[y][x] !== " " || inside.some((cell) => cell.x === x && cell.y === y);
  const tiles = rows.flatMap((row, y) =>
    [...row].map((square, x) => isListed(x, y) ? `${y}${x}${letters[square]}` : "")
  );
  return `${player.y}${player.x}${tiles.join("")}`;
}
