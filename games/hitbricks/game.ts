import { arrows, defineGame, type Game, triggers } from "@quadrille/core";
import { aimBalls, carryBall } from "./balls.ts";
import { hitBricks } from "./bricks.ts";
import { demo } from "./demo.ts";
import { feedback } from "./feedback.ts";
import { checkSettings, type HitBricksSettings, levelOf, TICKS_A_SECOND } from "./levels.ts";
import { look } from "./look.ts";
import { bonus, fly, loseLives, runClock, setUp, startAndPause } from "./match.ts";
import { steerPaddle } from "./paddle.ts";
import { Match } from "./state.ts";

/** HitBricks: break the wall with ball and paddle, against the clock. */
const hitbricks: Game<HitBricksSettings> = defineGame<HitBricksSettings>({
  name: "hitbricks",
  settings: { level: 1, wall: [] },
  checkSettings,
  field(settings) {
    const { width, height } = levelOf(settings);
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
    triggers,
    runClock,
    loseLives,
  ],
  score: (world, settings) => world.get(Match).points + bonus(world, settings),
  demo,
  feedback,
  glyphs: {
    ball: "o",
    paddle: "=",
    brick: "#",
    brickTough: "2",
    brickArmoured: "3",
    brickBall: "@",
    steel: "X",
  },
  ...look,
});

export default hitbricks;
