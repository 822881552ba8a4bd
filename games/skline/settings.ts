export const TICKS_A_SECOND = 10;

export const KINDS = [
  "normal",
  "bonus",
  "accelerate",
  "decelerate",
  "myopia",
  "bomb",
  "invincibility",
  "stones",
  "teleport",
] as const;

export type Kind = typeof KINDS[number];

/** SkLine's settings. */
export interface SkLineSettings {
  /** From 1 to 5. */
  readonly difficulty: number;
  /** Whether READY, 3, 2, 1 comes before the line moves. */
  readonly countdown: boolean;
}

export interface Difficulty {
  readonly width: number;
  readonly height: number;
  /** In thousandths of a cell a tick. */
  readonly speed: number;
  /** The chance of each of {@link KINDS}, in thousandths. */
  readonly weights: readonly number[];
}

export const DIFFICULTIES: readonly Difficulty[] = [
  { width: 50, height: 15, speed: 400, weights: [500, 50, 80, 20, 50, 40, 50, 60, 150] },
  { width: 50, height: 15, speed: 500, weights: [400, 50, 90, 20, 90, 90, 50, 70, 140] },
  { width: 40, height: 10, speed: 300, weights: [300, 50, 200, 20, 90, 100, 50, 90, 100] },
  { width: 35, height: 10, speed: 400, weights: [250, 50, 120, 20, 100, 110, 50, 200, 100] },
  { width: 30, height: 10, speed: 500, weights: [250, 30, 100, 20, 130, 150, 70, 150, 100] },
];

export const SIGHT = { width: 7, height: 5 } as const;

export function difficultyOf({ difficulty }: SkLineSettings): Difficulty {
  const found = DIFFICULTIES[difficulty - 1];
  if (found) return found;
  throw new RangeError(
    `The difficulty must be from 1 to ${DIFFICULTIES.length}, not ${difficulty}`,
  );
}
