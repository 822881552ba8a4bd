export const TICKS_A_SECOND = 70;

/** HitBricks' settings. */
export interface HitBricksSettings {
  /** The level to play, from 1. */
  readonly level: number;
  /** A wall of your own, in the letters of `Level.rows`, to play in place of a level. */
  readonly wall: readonly string[];
}

/** Lengths are in cells, and speeds in cells a tick. */
export interface Level {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly seconds: number;
  /** The wall: `#` is a brick, `2` and `3` take that many hits, `o` frees a ball, `X` is steel. */
  rows(): readonly string[];
  readonly brickHeight: number;
  /** The gap above the wall. */
  readonly top: number;
  readonly paddleWidth: number;
  readonly ballSize: number;
  /** The ball's speed along each axis when it is served, at 45 degrees. */
  readonly ballSpeed: number;
  /** Balls that wait in the gap above the wall, and start with the first serve. */
  readonly swarm: number;
}

/** The original's 1000 by 500 pixels, at 20 to a cell. */
const ORIGINAL = {
  width: 50,
  height: 25,
  seconds: 150,
  brickHeight: 3,
  top: 0,
  paddleWidth: 10,
  ballSize: 1.25,
  ballSpeed: 0.15,
  swarm: 0,
};
const TALL = {
  ...ORIGINAL,
  width: 48,
  height: 32,
  seconds: 240,
  brickHeight: 2,
  top: 3,
  paddleWidth: 9,
  ballSize: 1,
  ballSpeed: 0.2,
};

export const LEVELS: readonly Level[] = [
  { ...ORIGINAL, title: "The wall", rows: () => new Array(3).fill("#".repeat(10)) },
  {
    ...TALL,
    title: "Hard crust",
    rows: () => [
      "....2222....",
      "..22#oo#22..",
      ".2########2.",
      "2##########2",
    ],
  },
  {
    ...TALL,
    title: "Juggler",
    rows: () => [
      "o##o####o##o",
      "############",
      "..2..oo..2..",
      "############",
      "#o#......#o#",
    ],
  },
  {
    ...TALL,
    title: "The keep",
    ballSpeed: 0.22,
    seconds: 300,
    rows: () => [
      "..3.3..3.3..",
      "..2o2222o2..",
      "..2##oo##2..",
      "..2######2..",
      "XX.2o22o2.XX",
      ".....XX.....",
    ],
  },
  {
    title: "100,000 bricks",
    width: 500,
    height: 320,
    seconds: 300,
    rows: () => new Array(200).fill("#".repeat(500)),
    brickHeight: 1,
    top: 16,
    paddleWidth: 160,
    ballSize: 2,
    ballSpeed: 0.9,
    swarm: 999,
  },
];

export function levelOf({ level, wall }: HitBricksSettings): Level {
  if (wall.length > 0) {
    return {
      ...TALL,
      title: "Your own",
      rows: () => wall,
      width: wall[0].length * 4,
      height: wall.length * 2 + 20,
      seconds: 300,
    };
  }
  const found = LEVELS[level - 1];
  if (found) return found;
  throw new RangeError(`The level must be from 1 to ${LEVELS.length}, not ${level}`);
}

export const WALL_SIDES = [3, 20] as const;

/** What keeps a wall from being played, if anything does. */
export function wallProblem(wall: readonly string[]): { message: string; row: number } | undefined {
  const [min, max] = WALL_SIDES, width = wall[0]?.length ?? 0;
  const row = wall.findIndex((letters) => letters.length !== width || !/^[.#23oX]+$/.test(letters));
  if (row >= 0) return { message: `Each row must be ${width} of the letters . # 2 3 o X.`, row };
  if (Math.min(width, wall.length) < min || Math.max(width, wall.length) > max) {
    return { message: `A wall is ${min} to ${max} bricks each way.`, row: 0 };
  }
  return wall.some((letters) => /[#23o]/.test(letters))
    ? undefined
    : { message: "The wall has no brick to break.", row: 0 };
}

export function checkSettings(settings: HitBricksSettings): HitBricksSettings {
  const problem = settings.wall.length > 0 && wallProblem(settings.wall);
  if (problem) throw new Error(problem.message);
  return settings;
}
