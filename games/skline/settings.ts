import type { World } from "@quadrille/core";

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
  /** From 1 to 5, or to as many as `config` has. */
  readonly difficulty: number;
  /** Whether READY, 3, 2, 1 comes before the line moves. */
  readonly countdown: boolean;
  /** Replaces the five standard difficulties. */
  readonly config: SkLineConfig | null;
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

/** The head starts three cells in from every side. */
export const SIDES = [7, 200] as const;

export const SIGHT = { width: 7, height: 5 } as const;

export const SECONDS = {
  accelerate: 5,
  decelerate: 5,
  myopia: 3,
  invincibility: 6,
  fuse: 1.5,
  blast: 0.5,
};

/** A difficulty in full. */
export interface Tuning extends Difficulty {
  readonly sight: { readonly width: number; readonly height: number };
  /** How long each effect lasts. */
  readonly seconds: Readonly<Record<keyof typeof SECONDS, number>>;
}

/** What a config.json sets. */
export interface SkLineConfig {
  /** Ticks a second. */
  readonly rate: number;
  /** For difficulty 1 and up. */
  readonly tunings: readonly Tuning[];
}

export function difficultyOf({ difficulty, config }: SkLineSettings): Tuning {
  const all = config?.tunings ?? DIFFICULTIES, found = all[difficulty - 1];
  if (found) return { sight: SIGHT, seconds: SECONDS, ...found };
  throw new RangeError(`The difficulty must be from 1 to ${all.length}, not ${difficulty}`);
}

export function ticksIn({ rate }: World, seconds: number): number {
  return Math.max(1, Math.round(seconds * rate));
}

function isWithin(value: unknown, min: number, max: number): boolean {
  return typeof value === "number" && value >= min && value <= max;
}

function isTuning(tuning: Partial<Tuning> | null): boolean {
  const { width, height, sight, speed, weights, seconds } = tuning ?? {};
  const effects = Object.keys(SECONDS) as (keyof typeof SECONDS)[];
  return [width, height].every((side) => isWithin(side, ...SIDES)) &&
    [sight?.width, sight?.height].every((side) => isWithin(side, 1, SIDES[1])) &&
    isWithin(speed, 1, 1000) &&
    KINDS.every((_, i) => isWithin(weights?.[i], 0, 1000)) &&
    effects.every((effect) => isWithin(seconds?.[effect], 0.1, 3600));
}

/** A replay brings its own settings, so they are held to what a config.json could give. */
export function checkSettings(settings: SkLineSettings): SkLineSettings {
  if (settings.config === null) return settings;
  const { rate, tunings } = settings.config, sides = SIDES.join(" to ");
  if (isWithin(rate, 1, 240) && Array.isArray(tunings) && tunings.every(isTuning)) return settings;
  throw new RangeError(
    `The config needs a rate from 1 to 240, and complete tunings with sides from ${sides}`,
  );
}
