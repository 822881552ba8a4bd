import {
  defineGame,
  type Entity,
  mount,
  type Mounted,
  movement,
  Position,
  Sprite,
  Velocity,
  type World,
  wraparound,
} from "@quadrille/core";
import { addCanvas, type Contender, type Mover, type Scene, script, SIDE } from "./scene.ts";

function spawn(world: World, { x, y, speedX, speedY }: Mover): Entity {
  return world.spawn(Position.at(x, y), Velocity.of(speedX, speedY), Sprite("square"));
}

/** `tiles` dark ones lie still under the movers. */
export async function ours(
  scene: Scene,
  tiles = 0,
): Promise<Contender & { mounted: Mounted<object> }> {
  const { first, replace } = script(scene);
  let entities: Entity[];
  function churn(world: World): void {
    replace((i, mover) => {
      world.despawn(entities[i]);
      entities[i] = spawn(world, mover);
    });
  }
  const game = defineGame({
    name: "sprites",
    field: { width: SIDE, height: SIDE, wrap: true },
    background: 0,
    setup(world): void {
      for (let i = 0; i < tiles; i++) {
        world.spawn(
          Position.at(i % SIDE, Math.floor(i / SIDE)),
          Sprite("square", { tint: 0x000080, layer: -1 }),
        );
      }
      entities = first.map((mover) => spawn(world, mover));
    },
    systems: [churn, movement, wraparound],
  });
  const canvas = addCanvas();
  const mounted = await mount(game, canvas, { paused: true, renderer: "webgpu" });
  return {
    canvas,
    mounted,
    frame(): void {
      mounted.run.step();
      mounted.draw();
    },
  };
}
