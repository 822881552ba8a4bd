// A scrolling platformer. Play it with `deno task dev examples/platformer/mod.ts`.
import { animation, arrows, defineGame, movement, sweep, triggers } from "@quadrille/core";
import { drawMaps } from "@quadrille/core/maps";
import { demo } from "./demo.ts";
import { level, setup } from "./level.ts";
import { camera, draw, feedback, hud, sheet } from "./look.ts";
import { control, patrol, touch } from "./rules.ts";
import { Hero } from "./state.ts";

export default defineGame({
  name: "platformer",
  field: level.field,
  actions: {
    left: arrows.left,
    right: arrows.right,
    drop: arrows.down,
    jump: { keys: ["Space", "ArrowUp", "KeyW"], pad: ["south"], button: "Jump" },
  },
  setup,
  systems: [patrol, control, movement, sweep, triggers, touch, animation],
  score(world) {
    const { coins, lives } = world.get(world.only(Hero), Hero);
    return 10 * coins + (world.status === "won" ? 100 * lives : 0);
  },
  sprites: [sheet, level.sheet],
  tiles: drawMaps(level),
  camera,
  draw,
  hud,
  feedback,
  demo,
});
