// Falling blocks. Play it with `deno task dev examples/blocks/mod.ts`.
import { arrows, defineGame, timers } from "@quadrille/core";
import { demo } from "./demo.ts";
import { draw, feedback, FIELD, hud, sheet } from "./look.ts";
import { control, fall, lock, setup, Tally, Well } from "./rules.ts";

export default defineGame({
  name: "blocks",
  field: FIELD,
  actions: {
    left: arrows.left,
    right: arrows.right,
    down: { ...arrows.down, swipe: undefined },
    turn: { keys: ["ArrowUp", "KeyW"], pad: ["south"], swipe: "up", button: "Turn" },
    drop: { keys: ["Space"], pad: ["up"], swipe: "down", button: "Drop" },
  },
  setup,
  systems: [control, timers, fall, lock],
  score: (world) => world.get(Tally).points,
  text: (world) => Well(world).text(),
  sprites: [sheet],
  background: 0x1b1e38,
  draw,
  hud,
  feedback,
  demo,
});
