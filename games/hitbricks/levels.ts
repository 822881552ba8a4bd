import type { HitBricksSettings } from "./settings.ts";
import type { CapsuleKind } from "./state.ts";
import { GREAT_WALL, HARD_CRUST, JUGGLER, THE_KEEP, THE_WALL, type Walls } from "./walls.ts";

export const TICKS_A_SECOND = 70;

/** Lengths are in cells, and speeds in cells a tick. */
export interface Level {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly seconds: number;
  rows(): readonly string[];
  readonly brickHeight: number;
  /** The gap above the wall. */
  readonly top: number;
  readonly paddleWidth: number;
  readonly ballSize: number;
  /** The ball's first speed along each axis, when it flies at 45 degrees. */
  readonly ballSpeed: number;
  /** How much faster balls are by the last brick, as a part of their first speed. */
  readonly speedUp: number;
  /** The balls that go with the first serve. */
  readonly swarm: number;
  /** How far around it every hit breaks bricks. */
  readonly bite: number;
  /** The wall falls down when no more bricks than this are left. */
  readonly fallsAt: number;
  /** What drops, in turn. */
  readonly capsules: readonly CapsuleKind[];
  readonly capsuleTicks: number;
}

const WIDE = {
  width: 54,
  height: 27,
  seconds: 240,
  brickHeight: 2,
  top: 2,
  paddleWidth: 9,
  ballSize: 1,
  ballSpeed: 0.2,
  speedUp: 0.25,
  swarm: 0,
  bite: 0,
  fallsAt: 0,
  capsules: ["wide", "split", "narrow", "blast"],
  capsuleTicks: 280,
} as const;

/** Balls have twice as far to go, and so go faster. */
const TALL = {
  ...WIDE,
  width: 36,
  height: 56,
  brickHeight: 3,
  top: 4,
  paddleWidth: 7.5,
  ballSize: 1.25,
  ballSpeed: 0.36,
};

/** `both` changes the level in either shape; `wide` and `tall` in one. */
function inBothShapes(
  title: string,
  walls: Walls,
  { both, wide, tall }: Partial<Record<"both" | "wide" | "tall", Partial<Level>>> = {},
): Record<"wide" | "tall", Level> {
  return {
    wide: { ...WIDE, title, rows: walls.wide, ...both, ...wide },
    tall: { ...TALL, title, rows: walls.tall, ...both, ...tall },
  };
}

export const LEVELS: readonly Record<"wide" | "tall", Level>[] = [
  inBothShapes("The wall", THE_WALL, {
    both: { seconds: 150, capsules: ["split", "blast", "wide"] },
    wide: { width: 50, height: 26, brickHeight: 2.5, paddleWidth: 10, ballSize: 1.25 },
    tall: { width: 35, brickHeight: 3.5, paddleWidth: 9 },
  }),
  inBothShapes("Hard crust", HARD_CRUST),
  inBothShapes("Juggler", JUGGLER),
  inBothShapes("The keep", THE_KEEP, { both: { seconds: 300, speedUp: 0.4 } }),
  inBothShapes("100,000 bricks", GREAT_WALL, {
    both: {
      seconds: 300,
      brickHeight: 1,
      top: 0,
      ballSize: 2,
      speedUp: 0,
      swarm: 999,
      bite: 2,
      fallsAt: 5000,
      capsules: ["swarm", "swarm", "narrow", "swarm", "wide", "swarm"],
      capsuleTicks: 100,
    },
    wide: { width: 500, height: 320, paddleWidth: 70, ballSpeed: 1.2 },
    tall: { width: 400, height: 620, paddleWidth: 70, ballSpeed: 2.4 },
  }),
];

function ownLevel(wall: readonly string[], isTall: boolean): Level {
  const width = wall[0].length * 4, height = wall.length * 2 + 20;
  const own = { ...WIDE, title: "Your own", rows: () => wall, seconds: 300, top: 3, width, height };
  if (!isTall) return own;
  const taller = Math.max(height, width * 1.5);
  const gapRatio = (taller - wall.length * 2) / 20;
  return { ...own, height: taller, ballSpeed: WIDE.ballSpeed * Math.sqrt(gapRatio) };
}

// Version 1 of the rules, which old replays and saves play by, differs in these ways.
const PLAIN = { speedUp: 0, bite: 0, fallsAt: 0, capsules: [] };
const USUAL = { width: 48, height: 32, top: 3 };

const CHANGES: readonly Partial<Level>[] = [
  { height: 25, brickHeight: 3, top: 0, ballSpeed: 0.15 },
  USUAL,
  USUAL,
  { ...USUAL, ballSpeed: 0.22 },
  { top: 16, paddleWidth: 160, ballSpeed: 0.9 },
];

function asInVersion1(wide: Level, { level, wall }: HitBricksSettings): Level {
  return { ...wide, ...PLAIN, ...wall.length === 0 && CHANGES[level - 1] };
}

/** The level that some settings play, by a version of the rules: a world's, say. */
export function levelOf({ version }: { version: number }, settings: HitBricksSettings): Level {
  const { level, wall } = settings, shape = version > 1 && settings.shape || "wide";
  const found = wall.length > 0 ? ownLevel(wall, shape === "tall") : LEVELS[level - 1]?.[shape];
  if (!found) throw new RangeError(`The level must be from 1 to ${LEVELS.length}, not ${level}`);
  return version > 1 ? found : asInVersion1(found, settings);
}
