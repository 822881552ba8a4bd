import type { GridEditor, Problem } from "@quadrille/core/shell";
import { checkLength, linesOf } from "../shared/text_file.ts";
import { LEVELS } from "./levels.ts";
import { type HitBricksSettings, WALL_SIDES, wallProblem } from "./settings.ts";

const HEADING = "hitbricks wall";

/** A wall's file is the heading, then a line for each row of bricks. */
export function readWall(text: string, fileName: string): string[] {
  checkLength(text.length, fileName, "a wall", 0.1);
  const lines = linesOf(text).map((line, i) => ({ row: line.trim(), number: i + 1 }))
    .filter(({ row }) => row);
  if (lines[0]?.row !== HEADING) {
    throw new Error(`${fileName} is not a wall: it does not start with "${HEADING}"`);
  }
  const wall = lines.slice(1).map(({ row }) => row), problem = wallProblem(wall);
  if (problem) {
    throw new Error(
      `${fileName}, line ${(lines[problem.row + 1] ?? lines[0]).number}: ${problem.message}`,
    );
  }
  return wall;
}

/**
 * The bricks that no ball can reach. A ball is smaller than a brick, so it passes through any cell
 * but steel, and never between two steel corners. It comes from below; the wall spans the field, so
 * the gap above it is reached only through it.
 */
function sealedBricks(wall: readonly string[]): Problem[] {
  const gap = ".".repeat(wall[0].length), cells = [gap, ...wall, gap].map((row) => [...row]);
  const open = [[0, cells.length - 1]];
  for (const [x, y] of open) {
    if ((cells[y]?.[x] ?? "X") === "X") continue;
    cells[y][x] = "X";
    open.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
  }
  return cells.slice(1, -1).flatMap((row, y) =>
    row.flatMap((letter, x) => {
      const message = `The brick at row ${y + 1}, column ${x + 1} is sealed in by steel.`;
      return letter === "X" || letter === "." ? [] : [{ message, x, y }];
    })
  );
}

export const editor: GridEditor<HitBricksSettings> = {
  palette: [
    { letter: ".", label: "Empty", sprites: [] },
    { letter: "#", label: "Brick", sprites: ["brick"] },
    { letter: "2", label: "2 hits", sprites: ["brickTough"] },
    { letter: "3", label: "3 hits", sprites: ["brickArmoured"] },
    { letter: "o", label: "Ball", sprites: ["brickBall"] },
    { letter: "X", label: "Steel", sprites: ["steel"] },
  ],
  blank: { rows: new Array(6).fill(".".repeat(12)), open: [] },
  sides: WALL_SIDES,
  read: (text) => ({ rows: readWall(text, "The wall"), open: [] }),
  gridOf({ level = 1, wall = [] }) {
    // The last level is far larger than a wall of one's own may be, so its copy is a corner of it.
    const rows = wall.length > 0 ? wall : LEVELS[level - 1].wide.rows(), [, most] = WALL_SIDES;
    return { rows: rows.slice(0, most).map((row) => row.slice(0, most)), open: [] };
  },
  write: ({ rows }) => [HEADING, ...rows, ""].join("\n"),
  settings: ({ rows }) => ({ wall: rows }),
  problems({ rows }) {
    const problem = wallProblem(rows);
    return problem ? [problem] : sealedBricks(rows);
  },
};
