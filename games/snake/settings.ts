import { type Direction, DIRECTIONS, type Edge, OFFSETS, type Point } from "@quadrille/core";

/** How a game of SnakeFoP is paced and fed. */
export interface SnakeConfig {
  /** Steps a second. */
  readonly speed: number;
  /** Decides the foods, whatever the run's seed. -1 leaves them to the run's seed. */
  readonly seed: number;
  /** How many foods are on the field. */
  readonly foods: number;
  /** The chances of a food worth 1, 2 and 3. */
  readonly chances: readonly [number, number, number];
}

/** A SnakeFoP field. */
export interface SnakeMap {
  /** `.` is empty and `#` is an obstacle. */
  readonly rows: readonly string[];
  /** The walls that lead to the far side. */
  readonly open: readonly Edge[];
}

/** A food that appears after `step`, or at the start for step 0. A value of 0 places nothing. */
export interface ScriptedFood extends Point {
  readonly step: number;
  readonly value: number;
}

/** What a game of SnakeFoP starts from. */
export interface SnakeFopSettings {
  readonly config: SnakeConfig;
  readonly map: SnakeMap;
  readonly configName: string;
  readonly mapName: string;
  readonly countdown: boolean;
  /** An imported record's foods, in order. Chance takes over after the last one's step. */
  readonly script: readonly ScriptedFood[];
}

/** A paused game of qtSnake. Cells count from 0. */
export interface QtSave {
  readonly steps: number;
  readonly apples: number;
  /** Tail first, head last. */
  readonly body: readonly Point[];
  readonly obstacles: readonly Point[];
  readonly apple: Point;
  /** How many more steps keep the tail where it is. */
  readonly growth: number;
  /** The way of the next step. */
  readonly direction: Direction;
}

/** What a game of qtSnake starts from. */
export interface QtSnakeSettings {
  /** Milliseconds between steps. */
  readonly interval: number;
  /** A game to go on with, which begins paused. */
  readonly saved: QtSave | null;
}

/** A fault in a map, with its cell from 0 if it has one. */
export interface MapProblem {
  message: string;
  x?: number;
  y?: number;
}

/** The least and the most that a number may be. */
export type Range = readonly [number, number];

/** The ranges of the whole numbers in both games' settings. */
export const LIMITS = {
  speed: [1, 10],
  // The originals read 32-bit integers.
  seed: [-1, 2 ** 31 - 1],
  foods: [1, 5],
  side: [8, 20],
  obstacles: [0, 15],
  interval: [10, 1500],
  growth: [0, 3],
  counter: [0, 2 ** 31 - 1],
} as const;

/** The side of qtSnake's board, in cells. */
export const QT_SIDE = 40;

/** The walls, in the order of a map file. */
export const WALLS: readonly Edge[] = ["top", "bottom", "left", "right"];

/** The original's `default` config. */
export const DEFAULT_CONFIG: SnakeConfig = {
  speed: 1,
  seed: -1,
  foods: 1,
  chances: [0.6, 0.3, 0.1],
};

/** The original's `default` map: 15 by 15, walled and empty. */
export const DEFAULT_MAP: SnakeMap = { rows: Array(15).fill(".".repeat(15)), open: [] };

/** Whether a value is a whole number in a range. */
export function isWithin(value: number, [least, most]: Range): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

/** A range, in the words of an error message. */
export function wholeNumber([least, most]: Range): string {
  return `a whole number from ${least} to ${most}`;
}

/** Whether chances sum to 1 within 0.001, forgiving binary rounding at the limit. */
export function sumToOne(chances: readonly number[]): boolean {
  return Math.abs(chances.reduce((sum, chance) => sum + chance, 0) - 1) <= 0.001 + 1e-9;
}

/** What is wrong with a config, a sentence each. */
export function configProblems(config: SnakeConfig): string[] {
  const names = { speed: "speed", seed: "seed", foods: "number of foods" } as const;
  const problems = (["speed", "seed", "foods"] as const)
    .filter((key) => !isWithin(config[key], LIMITS[key]))
    .map((key) => `The ${names[key]} must be ${wholeNumber(LIMITS[key])}.`);
  const { chances } = config;
  const isChance = (chance: number): boolean =>
    typeof chance === "number" && chance >= 0 && chance <= 1;
  if (!Array.isArray(chances) || chances.length !== 3 || !chances.every(isChance)) {
    problems.push("The chances must be three numbers from 0 to 1.");
  } else if (!sumToOne(chances)) problems.push("The three chances must add up to 1.");
  return problems;
}

/** A map's size in cells. */
export function sizeOf({ rows }: SnakeMap): { width: number; height: number } {
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

/** A map's obstacles, row by row. */
export function obstaclesOf({ rows }: SnakeMap): Point[] {
  return rows.flatMap((row, y) => [...row].flatMap((cell, x) => cell === "#" ? [{ x, y }] : []));
}

/** Where the snake starts, tail first, heading right. */
export function startCells(map: SnakeMap): Point[] {
  const { width, height } = sizeOf(map), across = width >> 1, down = height >> 1;
  // The original crosses width and height. Records depend on that, so it stays wherever it fits.
  const [x, y] = down < width && across < height ? [down, across] : [across, down];
  return [3, 2, 1, 0].map((back) => ({ x: x - back, y }));
}

/** What keeps a map from being played. */
export function mapProblems(map: SnakeMap): MapProblem[] {
  const { rows, open } = map;
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string")) {
    return [{ message: "A map needs rows, as a list of text." }];
  }
  const problems: MapProblem[] = [], { width, height } = sizeOf(map);
  if (!Array.isArray(open) || !open.every((edge) => WALLS.includes(edge))) {
    problems.push({ message: `The open walls must be a list from ${WALLS.join(", ")}.` });
  }
  if (!isWithin(width, LIMITS.side) || !isWithin(height, LIMITS.side)) {
    const range = LIMITS.side.join(" to ");
    problems.push({ message: `Each side must be ${range} cells, not ${width} by ${height}.` });
  }
  rows.forEach((row: string, y) => {
    const x = row.search(/[^.#]/);
    if (x >= 0) problems.push({ message: `A cell must be . or #, not ${row[x]}.`, x, y });
    if (row.length !== width) problems.push({ message: `Row ${y + 1} is not ${width} cells.` });
  });
  const count = obstaclesOf(map).length, most = LIMITS.obstacles[1];
  if (count > most) problems.push({ message: `At most ${most} obstacles fit, not ${count}.` });
  for (const { x, y } of startCells(map)) {
    if (rows[y]?.[x] !== "#") continue;
    const message = `The obstacle at row ${y + 1}, column ${x + 1} is where the snake starts.`;
    problems.push({ message, x, y });
  }
  return problems;
}

/** The way from a cell to the one beside it, or `undefined` if they do not touch. */
export function wayBetween(from: Point, to: Point): Direction | undefined {
  return DIRECTIONS.find((way) =>
    from.x + OFFSETS[way].x === to.x && from.y + OFFSETS[way].y === to.y
  );
}
