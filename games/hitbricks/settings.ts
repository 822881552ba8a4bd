export const SHAPES = ["wide", "tall"] as const;

/** HitBricks' settings. */
export interface HitBricksSettings {
  /** The level to play, from 1. */
  readonly level: number;
  /** A wall of your own, in the letters `. # 2 3 o X`, to play in place of a level. */
  readonly wall: readonly string[];
  /** The field's shape. The default is `"wide"`; `"tall"` fills an upright phone. */
  readonly shape?: "wide" | "tall";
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
  if (settings.shape !== undefined && !SHAPES.includes(settings.shape)) {
    throw new Error(`The shape must be "wide" or "tall", not ${JSON.stringify(settings.shape)}`);
  }
  const problem = settings.wall.length > 0 && wallProblem(settings.wall);
  if (problem) throw new Error(problem.message);
  return settings;
}
