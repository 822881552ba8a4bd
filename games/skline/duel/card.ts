import type { Card } from "@quadrille/core/shell";
import game from "./game.ts";
import type { SkLineDuelSettings } from "./settings.ts";

export const card: Card<SkLineDuelSettings> = {
  game,
  title: "SkLine Duel",
  blurb: "Two to four lines. Cut the others off, or outgrow them.",
  credit: "After SkLine by SomeBottle.",
  controls: [
    ["WASD", "player 1"],
    ["Arrows", "player 2"],
    ["IJKL", "player 3"],
    ["Number pad 8456", "player 4"],
  ],
  demoSettings: { players: 4 },
};
