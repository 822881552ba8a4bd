import type { Card } from "@quadrille/core/shell";
import game from "./game.ts";
import type { SokobanSettings } from "./settings.ts";

export const card: Card<SokobanSettings> = {
  game,
  title: "Sokoban",
  blurb:
    "Push every box onto a goal. You cannot pull, so think first. Bring your own level files, too.",
  credit: "After push-box by fancifulnarrator; Sokoban is by Hiroyuki Imabayashi.",
  controls: [
    ["Arrows / WASD", "walk"],
    ["Click", "walk or move a box"],
    ["Wheel / pinch", "zoom"],
  ],
  demoSettings: { level: 5 },
};
