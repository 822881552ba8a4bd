import type { Kind } from "../settings.ts";

/** SkLine Duel's settings. */
export interface SkLineDuelSettings {
  /** From 2 to 4. */
  readonly players: number;
  /** How many rounds a player must win to take the match, from 1 to 99. */
  readonly rounds: number;
}

export const FIELD = { width: 30, height: 20 } as const;

/** Lengths of time, in ticks. There are 60 to a second. */
export const TICKS = { countIn: 120, round: 1800, verdict: 120, pickup: 75, jump: 40 } as const;

/** The ticks that a line takes to cross a cell. */
export const PACE = { normal: 8, accelerate: 5, decelerate: 12 } as const;

/** A match that nobody is playing ends after this many drawn rounds in a row. */
export const MOST_DRAWS = 10;

/** How much longer each pickup makes its taker. */
export const GROWTH: Readonly<Record<Kind, number>> = {
  normal: 3,
  bonus: 6,
  accelerate: 3,
  decelerate: 3,
  myopia: 9,
  bomb: 3,
  invincibility: 1,
  stones: 3,
  teleport: 3,
};

export const WEIGHTS: Readonly<Record<Kind, number>> = {
  normal: 36,
  bonus: 12,
  accelerate: 10,
  decelerate: 3,
  myopia: 10,
  bomb: 13,
  invincibility: 6,
  stones: 3,
  teleport: 7,
};

export function checkSettings(settings: SkLineDuelSettings): SkLineDuelSettings {
  for (const [name, min, max] of [["players", 2, 4], ["rounds", 1, 99]] as const) {
    const value = settings[name];
    if (Number.isInteger(value) && value >= min && value <= max) continue;
    throw new RangeError(`The ${name} must be a whole number from ${min} to ${max}, not ${value}`);
  }
  return settings;
}
