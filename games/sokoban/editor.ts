import type { GridEditor } from "@quadrille/core/shell";
import { readBoard, tidy } from "./board.ts";
import { readTextCollection } from "./files/text_collection.ts";
import { writeCollection } from "./files/write.ts";
import type { SokobanSettings } from "./settings.ts";

const ROOM = ["#########", ...new Array(6).fill("#       #"), "#########"];

export const editor: GridEditor<SokobanSettings> = {
  palette: [
    { letter: " ", label: "Floor", sprites: [] },
    { letter: "#", label: "Wall", sprites: ["wallFace"] },
    { letter: "$", label: "Box", sprites: ["box"] },
    { letter: ".", label: "Goal", sprites: ["goal"] },
    { letter: "@", label: "Player", sprites: ["keeperDown"] },
    { letter: "*", label: "Box on goal", sprites: ["boxHome"] },
    { letter: "+", label: "Player on goal", sprites: ["goal", "keeperDown"] },
  ],
  blank: { rows: ROOM, open: [] },
  sides: [3, 50],
  read(text) {
    const [{ rows }] = readTextCollection(text.split("\n"), "The level").levels,
      { width } = readBoard(rows);
    return { rows: rows.map((row) => row.padEnd(width)), open: [] };
  },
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
