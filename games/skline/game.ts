import {
  arrows,
  collision,
  defineGame,
  type Game,
  movement,
  timers,
  trail,
  triggers,
  wraparound,
} from "@quadrille/core";
import { burnFuses } from "./bombs.ts";
import { demo } from "./demo.ts";
import { beginEffects, endEffects } from "./effects.ts";
import { feedback } from "./feedback.ts";
import { crash, drive, spawnLine, steer, total } from "./line.ts";
import { dressHead, look } from "./look.ts";
import { THEME } from "./music.ts";
import { refillPickups, takePickups } from "./pickups.ts";
import { checkSettings, difficultyOf, type SkLineSettings, TICKS_A_SECOND } from "./settings.ts";
import { flowStones } from "./stones.ts";

/** SkLine: a snake that moves by fractions of a cell, among nine kinds of pickup. */
const skline: Game<SkLineSettings> = defineGame<SkLineSettings>({
  name: "skline",
  settings: { difficulty: 1, countdown: true, config: null },
  checkSettings,
  field(settings) {
    const { width, height } = difficultyOf(settings);
    return { width, height, wrap: true, crossing: "border" };
  },
  actions: arrows,
  setup(world, settings) {
    world.rate = settings.config?.rate ?? TICKS_A_SECOND;
    spawnLine(world, settings);
    dressHead(world);
  },
  systems: [
    refillPickups,
    triggers,
    takePickups,
    drive,
    movement,
    wraparound,
    trail,
    steer,
    collision,
    crash,
    timers,
    endEffects,
    burnFuses,
    flowStones,
    beginEffects,
    dressHead,
  ],
  score: total,
  demo,
  feedback,
  music: (world) => world.status === "playing" && THEME,
  glyphs: { head: "@", headGold: "@", headDown: "X", tail: "#", stone: "o", bonus: "+" },
  ...look,
});

export default skline;
