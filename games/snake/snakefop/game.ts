import { arrows, defineGame, type Game } from "@quadrille/core";
import { boardText } from "../board.ts";
import { checkSnakeFop } from "../check_settings.ts";
import { steeringDemo } from "../demo.ts";
import { fopFeedback } from "../feedback.ts";
import { look } from "./look.ts";
import { music } from "./music.ts";
import { countDown, fieldOf, move, setUp, steer } from "./rules.ts";
import { scoreOf, winWhenFull } from "../rules.ts";
import { DEFAULT_CONFIG, DEFAULT_MAP, type SnakeFopSettings } from "../settings.ts";

/** SnakeFoP: a grid snake with three kinds of food, on a map whose walls may be open. */
const snakefop: Game<SnakeFopSettings> = defineGame<SnakeFopSettings>({
  name: "snakefop",
  settings: {
    config: DEFAULT_CONFIG,
    map: DEFAULT_MAP,
    configName: "default",
    mapName: "default",
    countdown: true,
    script: [],
  },
  checkSettings: checkSnakeFop,
  field: fieldOf,
  actions: arrows,
  setup: setUp,
  systems: [steer, countDown, move, winWhenFull],
  score: scoreOf,
  demo: steeringDemo,
  feedback: fopFeedback,
  music,
  text: boardText,
  ...look,
});

export default snakefop;
