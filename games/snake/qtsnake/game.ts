import { arrows, defineGame, type Game } from "@quadrille/core";
import { boardText } from "../board.ts";
import { checkQtSnake } from "../check_settings.ts";
import { qtDemo } from "../demo.ts";
import { qtFeedback } from "../feedback.ts";
import { look } from "./look.ts";
import { music } from "./music.ts";
import { paint } from "./paint.ts";
import { COMMANDS, move, obey, setUp } from "./rules.ts";
import { scoreOf, winWhenFull } from "../rules.ts";
import { QT_SIDE, type QtSnakeSettings } from "../settings.ts";

export { intervalOf, type QtState, stateOf } from "./rules.ts";

/** qtSnake: a grid snake on a large board, among obstacles that the player draws. */
const qtsnake: Game<QtSnakeSettings> = defineGame<QtSnakeSettings>({
  name: "qtsnake",
  settings: { interval: 100, saved: null },
  checkSettings: checkQtSnake,
  field: { width: QT_SIDE, height: QT_SIDE },
  actions: {
    ...arrows,
    paint: { pointer: "drag" },
    // These have no keys here: the cabinet's commands tap them.
    ...Object.fromEntries(COMMANDS.map((command) => [command, {}])),
  },
  setup: setUp,
  systems: [paint, obey, move, winWhenFull],
  score: scoreOf,
  demo: qtDemo,
  feedback: qtFeedback,
  music,
  text: boardText,
  ...look,
});

export default qtsnake;
