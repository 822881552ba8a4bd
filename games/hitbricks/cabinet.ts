import type { Bitmap } from "@quadrille/core";
import type { Cabinet } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { PALETTE } from "../shared/palette.ts";
import { thumbnail } from "../shared/thumbnail.ts";
import { editor, readWall } from "./editor.ts";
import { type HitBricksSettings, LEVELS, TICKS_A_SECOND } from "./levels.ts";
import { bonus } from "./match.ts";
import { Match } from "./state.ts";

const COLORS = {
  "#": PALETTE.sky,
  "2": PALETTE.green,
  "3": PALETTE.red,
  "o": PALETTE.gold,
  "X": PALETTE.mist,
};

function pictureOf(wall: readonly string[]): Bitmap {
  const rows = wall.slice(0, 12).map((row) => row.slice(0, 20));
  return thumbnail(rows, COLORS, () => ["###.", "###.", "...."]);
}

/** HitBricks with its screens. */
export const cabinet: Cabinet<HitBricksSettings> = {
  ...card,
  // The rules' `start` also pauses, and a replay would hold that wait. Here `tap` serves, and the shell pauses.
  actions: { start: {}, tap: { pointer: "tap", pad: ["south"] } },
  commands: [{
    label: "Serve or pause",
    key: "Space",
    perform: ({ run, tap, pause }) =>
      run.world.get(Match).phase === "playing" ? pause() : tap("tap"),
  }],
  scoreLabel: "Total",
  legend: [
    ["brick", "A point."],
    ["brickTough", "Takes two hits; with four rivets, three."],
    ["brickBall", "Frees another ball."],
    ["steel", "Never breaks."],
    ["heart", "A life goes with your last ball, or your last second."],
  ],
  levels: {
    builtIn: () => ({
      title: "HitBricks",
      levels: LEVELS.map((level, i) => ({
        title: level.title,
        key: level.title,
        note: level.swarm > 0 ? "Very slow in a browser without WebGPU." : undefined,
        settings: { level: i + 1, wall: [] },
        thumbnail: () => pictureOf(level.rows()),
      })),
    }),
    read({ name, text }) {
      const wall = readWall(text, name), title = name.replace(/\.txt$/i, "");
      return { title, levels: [{ title, settings: { wall }, thumbnail: () => pictureOf(wall) }] };
    },
    editor,
    counts: ({ world }) => ({ Seconds: Math.ceil(world.get(Match).ticksPlayed / TICKS_A_SECOND) }),
  },
  results: ({ world, settings, score }) => ({
    Score: world.get(Match).points,
    Bonus: bonus(world, settings),
    Total: score,
  }),
};
