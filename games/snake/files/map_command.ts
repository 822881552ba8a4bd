import type { Edge } from "@quadrille/core";
import {
  isWithin,
  LIMITS,
  obstaclesOf,
  sizeOf,
  type SnakeMap,
  startCells,
  WALLS,
} from "../settings.ts";
import { INTEGER, quote } from "./tokens.ts";

const WALL_KEYS = new Map<string, Edge>([
  ["w", "top"],
  ["s", "bottom"],
  ["a", "left"],
  ["d", "right"],
]);
export const MAP_COMMANDS_HELP = "o ROW COLUMN adds an obstacle, p ROW COLUMN removes one, " +
  "w, a, s or d with 0 or 1 opens or closes a wall, f saves and q quits.";

function setObstacle(map: SnakeMap, command: "o" | "p", values: readonly string[]): SnakeMap {
  if (values.length !== 2 || !values.every((value) => INTEGER.test(value))) {
    throw new Error(`${command} needs a row and a column, as in "${command} 2 7".`);
  }
  const { width, height } = sizeOf(map), [row, column] = values.map(Number);
  if (!isWithin(row, [1, height])) throw new Error(`The row must be from 1 to ${height}.`);
  if (!isWithin(column, [1, width])) throw new Error(`The column must be from 1 to ${width}.`);
  const x = column - 1, y = row - 1, place = `row ${row}, column ${column}`;
  const taken = map.rows[y][x] === "#", most = LIMITS.obstacles[1];
  if (command === "p" && !taken) throw new Error(`There is no obstacle at ${place}.`);
  if (command === "o") {
    if (taken) throw new Error(`There is already an obstacle at ${place}.`);
    if (startCells(map).some((cell) => cell.x === x && cell.y === y)) {
      throw new Error(`The snake starts at ${place}.`);
    }
    if (obstaclesOf(map).length >= most) throw new Error(`At most ${most} obstacles fit.`);
  }
  const cells = [...map.rows[y]].with(x, command === "o" ? "#" : ".");
  return { ...map, rows: map.rows.with(y, cells.join("")) };
}

function setWall(map: SnakeMap, command: string, values: readonly string[]): SnakeMap {
  const wall = WALL_KEYS.get(command);
  if (values.length !== 1 || !["0", "1"].includes(values[0])) {
    throw new Error(`${command} needs 0 to open the ${wall} wall, or 1 to close it.`);
  }
  const open = WALLS.filter((edge) => edge === wall ? values[0] === "0" : map.open.includes(edge));
  return { ...map, open };
}

/** Carries out one line typed in SnakeFoP's map editor, or throws to say what is wrong with it. */
export function applyMapCommand(map: SnakeMap, line: string): SnakeMap | "finish" | "quit" {
  const [command, ...values] = line.trim().toLowerCase().split(/\s+/);
  if (command === "o" || command === "p") return setObstacle(map, command, values);
  if (WALL_KEYS.has(command)) return setWall(map, command, values);
  if (command !== "f" && command !== "q") {
    throw new Error(
      `${command ? `${quote(command)} is not a command` : "Type a command"}: ${MAP_COMMANDS_HELP}`,
    );
  }
  if (values.length > 0) throw new Error(`${command} takes nothing after it.`);
  return command === "f" ? "finish" : "quit";
}
