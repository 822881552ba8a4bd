// Version 1 of the rules, which old replays and saves play by.
import type { Level } from "./levels.ts";
import type { HitBricksSettings } from "./settings.ts";

const PLAIN = { speedUp: 0, bite: 0, fallsAt: 0, capsules: [] };
const USUAL = { width: 48, height: 32, top: 3 };

const CHANGES: readonly Partial<Level>[] = [
  { height: 25, brickHeight: 3, top: 0, ballSpeed: 0.15 },
  USUAL,
  USUAL,
  { ...USUAL, ballSpeed: 0.22 },
  { top: 16, paddleWidth: 160, ballSpeed: 0.9 },
];

export function asInVersion1(wide: Level, { level, wall }: HitBricksSettings): Level {
  return { ...wide, ...PLAIN, ...wall.length === 0 && CHANGES[level - 1] };
}
