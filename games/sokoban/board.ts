import { OFFSETS, type Point } from "@quadrille/core";

/** A board's rows in plain XSB: `#` wall, `@` player, `$` box, `.` goal, `+` and `*` on a goal. */
export type Rows = readonly string[];

/** The longest side of a board. The largest published levels are about 100 by 100. */
export const MAX_SIDE = 256;

/** What a board holds. */
export interface Board {
  readonly width: number;
  readonly height: number;
  readonly players: readonly Point[];
  readonly walls: readonly Point[];
  readonly boxes: readonly Point[];
  readonly goals: readonly Point[];
  /** The cells that the player could reach if there were no boxes. */
  readonly inside: readonly Point[];
  /** Why it cannot be played, and where (from 0) to look. */
  readonly problem?: { readonly row: number; readonly column?: number; readonly reason: string };
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Drops trailing floor, and the empty rows at the top and the bottom. */
export function tidy(rows: Rows): string[] {
  const trimmed = rows.map((row) => row.trimEnd());
  return trimmed.slice(Math.max(0, trimmed.findIndex(Boolean)), trimmed.findLastIndex(Boolean) + 1);
}

function cellsWith(rows: Rows, letters: RegExp): Point[] {
  return rows.flatMap((row, y) => [...row.matchAll(letters)].map(({ index: x }) => ({ x, y })));
}

function flood(rows: Rows, width: number, start: Point): { inside: Point[]; leak?: Point } {
  const inside = [start], seen = new Set([start.y * width + start.x]);
  for (const cell of inside) {
    for (const offset of Object.values(OFFSETS)) {
      const x = cell.x + offset.x, y = cell.y + offset.y;
      if (x < 0 || y < 0 || x >= width || y >= rows.length) return { inside, leak: cell };
      if (rows[y][x] === "#" || seen.has(y * width + x)) continue;
      seen.add(y * width + x);
      inside.push({ x, y });
    }
  }
  return { inside };
}

/** Reads rows into a board. One that cannot be played has a `problem`. */
export function readBoard(rows: Rows): Board {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0), height = rows.length;
  if (width > MAX_SIDE || height > MAX_SIDE) {
    const reason = `it is ${width} by ${height}, and the most is ${MAX_SIDE} by ${MAX_SIDE}`;
    return {
      width,
      height,
      players: [],
      walls: [],
      boxes: [],
      goals: [],
      inside: [],
      problem: { row: 0, reason },
    };
  }
  const players = cellsWith(rows, /[@+]/g),
    boxes = cellsWith(rows, /[$*]/g),
    goals = cellsWith(rows, /[.*+]/g);
  const { inside, leak } = players.length === 1 ? flood(rows, width, players[0]) : { inside: [] };
  const board = { width, height, players, boxes, goals, inside, walls: cellsWith(rows, /#/g) };
  const refuse = (reason: string, at?: Point): Board => ({
    ...board,
    problem: { row: at?.y ?? 0, column: at?.x, reason },
  });

  const [stray] = cellsWith(rows, /[^#@+$*. ]/g);
  if (stray) {
    return refuse(`${JSON.stringify(rows[stray.y][stray.x])} is not a Sokoban square`, stray);
  }
  if (players.length === 0) return refuse("it has no player");
  if (players.length > 1) return refuse(`it has ${players.length} players`, players[1]);
  if (leak) return refuse("the player can walk off the edge", leak);
  if (boxes.length !== goals.length) {
    return refuse(
      `it has ${counted(boxes.length, "box", "boxes")} but ${counted(goals.length, "goal")}`,
    );
  }
  if (boxes.length === 0) return refuse("it has no box");
  const reachable = new Set(inside.map(({ x, y }) => y * width + x));
  const lost = cellsWith(rows, /[$.]/g).find(({ x, y }) => !reachable.has(y * width + x));
  if (lost) {
    return refuse(
      `a ${rows[lost.y][lost.x] === "$" ? "box" : "goal"} is walled off from the player`,
      lost,
    );
  }
  return board;
}
