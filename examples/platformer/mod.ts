// A scrolling platformer. Play it with `deno task dev examples/platformer/mod.ts`.
import { animation, arrows, defineGame, movement, sweep, triggers } from "@quadrille/core";
import { demo } from "./demo.ts";
import { FIELD, setup } from "./level.ts";
import { camera, draw, feedback, hud, sheet } from "./look.ts";
import { control, patrol, ride, touch } from "./rules.ts";
import { Hero } from "./state.ts";

export default defineGame({
  name: "platformer",
  field: FIELD,
  actions: {
    left: arrows.left,
    right: arrows.right,
    jump: { keys: ["Space", "ArrowUp", "KeyW"], pad: ["south"], button: "Jump" },
  },
  setup,
  systems: [patrol, control, movement, sweep, ride, triggers, touch, animation],
  score(world) {
    const { coins, lives } = world.get(world.only(Hero), Hero);
    return 10 * coins + (world.status === "won" ? 100 * lives : 0);
  },
  sprites: [sheet],
  camera,
  draw,
  hud,
  feedback,
  demo,
});
