import {
  Body,
  collision,
  createRandom,
  defineGame,
  mount,
  movement,
  Position,
  Sprite,
  Velocity,
  wraparound,
} from "@quadrille/core";
import { addCanvas, type Contender, SIDE } from "./scene.ts";

export const MOVERS = 1000;
/** The movers keep to a strip this high, above the scenery, so every world has the same overlaps. */
const STRIP = 80;
/** More ticks than there are rounds. */
const RECORDED = 400;

/** Each frame goes one tick back through a recorded run. */
export async function rewinding(still: number): Promise<Contender> {
  const game = defineGame({
    name: "rewind",
    field: { width: SIDE, height: SIDE, wrap: true },
    background: 0,
    setup(world): void {
      const random = createRandom(1), dark = Sprite("square", { tint: 0x000080 });
      for (let i = 0; i < still; i++) {
        const row = Math.floor(i * 2 / SIDE);
        world.spawn(Position.at(i * 2 % SIDE + row % 2, STRIP + 2 + row), Body(), dark);
      }
      for (let i = 0; i < MOVERS; i++) {
        world.spawn(
          Position.at(random.range(0, SIDE - 1), random.range(0, STRIP - 1)),
          Velocity.of(random.pick([-2, -1, 1, 2]), 0),
          Body(),
          Sprite("square"),
        );
      }
    },
    systems: [movement, wraparound, collision],
  });
  const canvas = addCanvas();
  const mounted = await mount(game, canvas, { paused: true, renderer: "webgpu" });
  const run = mounted.run.step(RECORDED);
  return {
    canvas,
    frame(): void {
      run.seek(run.tick - 1);
      mounted.draw();
    },
  };
}
