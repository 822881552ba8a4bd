import type { Card } from "@quadrille/core/shell";
import game from "./game.ts";
import { DEFAULT_CONFIG, type SnakeFopSettings } from "../settings.ts";

export const card: Card<SnakeFopSettings> = {
  game,
  title: "SnakeFoP",
  blurb: "The classic snake, your way: set its pace, draw its map, open its walls.",
  credit: "After SnakeFoP by Daucloud.",
  controls: [["Arrows / WASD", "steer"]],
  demoSettings: { countdown: false, config: { ...DEFAULT_CONFIG, speed: 8, foods: 3 } },
};
