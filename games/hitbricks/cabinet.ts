import { arrows, type Bitmap } from "@quadrille/core";
import type { Cabinet, Choice } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { isTouchScreen, isUprightScreen } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { thumbnail } from "../shared/thumbnail.ts";
import { editor, readWall } from "./editor.ts";
import { LEVELS, TICKS_A_SECOND } from "./levels.ts";
import { type HitBricksSettings, SHAPES } from "./settings.ts";
import { bonus } from "./match.ts";
import { Match } from "./state.ts";

const COLORS = {
  "#": PALETTE.sky,
  "2": PALETTE.green,
  "3": PALETTE.red,
  "o": PALETTE.gold,
  "X": PALETTE.mist,
};

/** For screens that may be held upright, where a wide field would be a small strip. */
const FIELD: Choice<HitBricksSettings> = {
  setting: "shape",
  label: "Field",
  values: () => isUprightScreen() ? ["tall"] : SHAPES,
};

function pictureOf(wall: readonly string[]): Bitmap {
  const rows = wall.slice(0, 12).map((row) => row.slice(0, 20));
  return thumbnail(rows, COLORS, () => ["###.", "###.", "...."]);
}

/** HitBricks with its screens. */
export const cabinet: Cabinet<HitBricksSettings> = {
  ...card,
  // The rules' `start` also pauses, and a replay would hold that wait. Here `tap` serves, and the shell pauses.
  // A finger steers on the field itself, so no buttons take its room.
  actions: {
    start: {},
    tap: { pointer: "tap", pad: ["south"] },
    left: { keys: arrows.left.keys, pad: arrows.left.pad },
    right: { keys: arrows.right.keys, pad: arrows.right.pad },
  },
  get choices(): Choice<HitBricksSettings>[] {
    return isTouchScreen() || isUprightScreen() ? [FIELD] : [];
  },
  endDelay: 0.6,
  commands: [{
    label: "Serve or pause",
    key: "Space",
    place: "none",
    perform: ({ run, tap, pause }) =>
      run.world.get(Match).phase === "playing" ? pause() : tap("tap"),
  }],
  scoreLabel: "Total",
  legend: [
    ["brick", "A point."],
    ["brickTough", "Takes two hits; with four rivets, three."],
    ["brickBall", "Frees another ball."],
    ["steel", "Never breaks."],
    ["splitCapsule", "Catch it, and each ball becomes three."],
    ["blastCapsule", "For a while, each hit also strikes the bricks around it."],
    ["wideCapsule", "A wider paddle, for a while."],
    ["narrowCapsule", "A narrower one. Dodge it."],
    ["swarmCapsule", "300 more balls, on the last level."],
    ["heart", "A life goes with your last ball, or your last second."],
  ],
  levels: {
    builtIn: () => ({
      title: "HitBricks",
      levels: LEVELS.map(({ wide: level }, i) => ({
        title: level.title,
        key: level.title,
        note: level.swarm > 0
          ? "Catch the green capsules to keep your swarm alive. Slow without WebGPU."
          : undefined,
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
