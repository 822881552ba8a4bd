import type { Card } from "@quadrille/core/shell";
import game from "./game.ts";
import type { QtSnakeSettings } from "../settings.ts";

export const card: Card<QtSnakeSettings> = {
  game,
  title: "qtSnake",
  blurb: "Draw your own obstacles on a big board, then play a tune as you turn among them.",
  credit: "After qtSnake by NickLennonLiu.",
  controls: [["Arrows / WASD", "steer"], ["Click / drag", "draw obstacles"], ["P", "pause"]],
};
