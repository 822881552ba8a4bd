import { LIMITS, obstaclesOf, sizeOf, type SnakeMap, startCells, WALLS } from "../settings.ts";
import { TokenReader } from "./tokens.ts";

/** Reads a SnakeFoP `.map`. What it returns has no `mapProblems`. */
export function readMap(text: string, fileName: string): SnakeMap {
  const reader = new TokenReader(text, fileName);
  const width = reader.integer("the width", LIMITS.side);
  const height = reader.integer("the height", LIMITS.side);
  const open = WALLS.filter((wall) => reader.integer(`the ${wall} wall`, [0, 1]) === 0);
  const cells = Array.from({ length: height }, () => Array<string>(width).fill("."));
  const toMap = (): SnakeMap => ({ rows: cells.map((row) => row.join("")), open });
  const start = startCells(toMap());
  for (let left = reader.integer("the number of obstacles", LIMITS.obstacles); left > 0; left--) {
    const y = reader.integer("an obstacle's row", [1, height]) - 1;
    const x = reader.integer("an obstacle's column", [1, width]) - 1;
    const place = `row ${y + 1}, column ${x + 1}`;
    if (cells[y][x] === "#") throw reader.error("a new obstacle", `${place} again`);
    if (start.some((cell) => cell.x === x && cell.y === y)) {
      throw reader.error("an obstacle clear of where the snake starts", place);
    }
    cells[y][x] = "#";
  }
  reader.end();
  return toMap();
}

/** The text of a SnakeFoP `.map`. */
export function writeMap(map: SnakeMap): string {
  const { width, height } = sizeOf(map), obstacles = obstaclesOf(map);
  return [
    `${width} ${height}`,
    WALLS.map((wall) => map.open.includes(wall) ? 0 : 1).join(" "),
    obstacles.length,
    ...obstacles.map(({ x, y }) => `${y + 1} ${x + 1}`),
    "",
  ].join("\n");
}
