import type { Grid, GridEditor } from "@quadrille/core/shell";
import { MAX_SIDE, readBoard, type Rows, tidy } from "./board.ts";
import { readTextCollection } from "./files/text_collection.ts";
import { writeCollection } from "./files/write.ts";
import type { SokobanSettings } from "./settings.ts";

const ROOM = ["#########", ...new Array(6).fill("#       #"), "#########"];

const MIN_SIDE = 3;

/** Any board makes a grid, so that one with a fault can be mended, unless it is too large. */
function gridOf(rows: Rows): Grid {
  const { width, height, problem } = readBoard(rows);
  if (Math.max(width, height) > MAX_SIDE) {
    throw new Error(`It cannot be edited: ${problem!.reason}.`);
  }
  const rowAt = (_: unknown, y: number): string =>
    (rows[y] ?? "").padEnd(Math.max(width, MIN_SIDE));
  return { rows: Array.from({ length: Math.max(height, MIN_SIDE) }, rowAt), open: [] };
}

export const editor: GridEditor<SokobanSettings> = {
  palette: [
    { letter: " ", label: "Floor", sprites: [] },
    { letter: "#", label: "Wall", sprites: ["wallFace"] },
    { letter: "$", label: "Box", sprites: ["box"] },
    { letter: ".", label: "Goal", sprites: ["goal"] },
    { letter: "@", label: "Player", sprites: ["keeperDown"] },
    { letter: "*", label: "Box on goal", sprites: ["boxHome"], parts: ".$" },
    { letter: "+", label: "Player on goal", sprites: ["goal", "keeperDown"], parts: ".@" },
  ],
  blank: { rows: ROOM, open: [] },
  sides: [MIN_SIDE, MAX_SIDE],
  read: (text) => gridOf(readTextCollection(text.split("\n"), "The level").levels[0].rows),
  gridOf: ({ board = "" }) => gridOf(board.split("\n")),
  write: ({ rows }, title) =>
    writeCollection(
      { title, credit: "", levels: [{ title, rows: tidy(rows), solutions: [] }] },
      false,
    ),
  settings: ({ rows }) => ({ board: rows.join("\n"), solution: "" }),
  problems({ rows }) {
    const { problem } = readBoard(rows);
    return problem
      ? [{ message: `Not playable yet: ${problem.reason}.`, x: problem.column, y: problem.row }]
      : [];
  },
  // There is one player, so painting another moves the first.
  beforePaint: (grid, letter) =>
    "@+".includes(letter)
      ? { ...grid, rows: grid.rows.map((row) => row.replace("@", " ").replace("+", ".")) }
      : grid,
  check: {
    label: "Can it be solved?",
    async run({ rows }, task) {
      const { askSolver, describeSolution } = await import("./ask_solver.ts");
      return describeSolution(await askSolver(tidy(rows), task));
    },
  },
};
