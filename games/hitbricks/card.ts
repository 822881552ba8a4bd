import type { Card } from "@quadrille/core/shell";
import game from "./game.ts";
import type { HitBricksSettings } from "./settings.ts";

export const card: Card<HitBricksSettings> = {
  game,
  title: "HitBricks",
  blurb:
    "Break the wall before the clock runs out. Where the ball lands on the paddle sets its angle.",
  credit: "After HitBricks by imbajin.",
  controls: [["← → / mouse", "move"], ["Space", "serve, pause"]],
  demoSettings: { level: 3 },
};
