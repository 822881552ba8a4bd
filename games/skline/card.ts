import type { Card } from "@quadrille/core/shell";
import game from "./game.ts";
import type { SkLineSettings } from "./settings.ts";

export const card: Card<SkLineSettings> = {
  game,
  title: "SkLine",
  blurb:
    "Steer the line, grow its tail, and gamble on pickups. Some of them are not what they seem.",
  credit: "After SkLine by SomeBottle.",
  controls: [["Arrows / WASD", "steer"]],
  demoSettings: { countdown: false, difficulty: 5 },
};
