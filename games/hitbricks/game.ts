import { arrows, defineGame, type Game, triggers } from "@quadrille/core";
import { aimBalls, carryBall } from "./balls.ts";
import { hitBricks } from "./bricks.ts";
import { capsules } from "./capsules.ts";
import { demo } from "./demo.ts";
import { feedback } from "./feedback.ts";
import { levelOf, TICKS_A_SECOND } from "./levels.ts";
import { checkSettings, type HitBricksSettings } from "./settings.ts";
import { look } from "./look.ts";
import { bonus, fly, loseLives, runClock, setUp, startAndPause, win } from "./match.ts";
import { music } from "./music.ts";
import { steerPaddle } from "./paddle.ts";
import { Match } from "./state.ts";

/** HitBricks: break the wall with ball and paddle, against the clock. */
const hitbricks: Game<HitBricksSettings> = defineGame<HitBricksSettings>({
  name: "hitbricks",
  version: 2,
  settings: { level: 1, wall: [], shape: "wide" },
  checkSettings,
  field(settings, version) {
    const { width, height } = levelOf({ version }, settings);
    return { width, height };
  },
  rate: TICKS_A_SECOND,
  actions: {
    left: { ...arrows.left, swipe: undefined },
    right: { ...arrows.right, swipe: undefined },
    lean: { axis: "x" },
    aim: { pointer: "hover" },
    start: { keys: ["Space"], pad: ["south"], button: "Start" },
    tap: { pointer: "tap" },
  },
  setup: setUp,
  systems: [
    startAndPause,
    steerPaddle,
    fly,
    carryBall,
    aimBalls,
    hitBricks,
    win,
    triggers,
    runClock,
    capsules,
    loseLives,
  ],
  score: (world, settings) => world.get(Match).points + bonus(world, settings),
  demo,
  feedback,
  music,
  glyphs: {
    ball: "o",
    paddle: "=",
    brick: "#",
    brickTough: "2",
    brickArmoured: "3",
    brickBall: "@",
    steel: "X",
    wideCapsule: "W",
    narrowCapsule: "N",
    splitCapsule: "S",
    blastCapsule: "B",
    swarmCapsule: "S",
  },
  ...look,
});

export default hitbricks;
