import {
  Animation,
  animation,
  defineGame,
  type Entity,
  mount,
  type Mounted,
  movement,
  Position,
  query,
  Sprite,
  type System,
  textSheet,
  Velocity,
  type World,
  wraparound,
  write,
} from "@quadrille/core";
import {
  addCanvas,
  type Contender,
  EVERY,
  FRAME_COLORS,
  type Mover,
  type Restyle,
  type Scene,
  script,
  SIDE,
  STYLES,
  widthOf,
} from "./scene.ts";

const sheet = textSheet(
  FRAME_COLORS.map((color, i) => `${i} = ${color.toString(16)}\n[blink.${i}]\n${i}`).join("\n"),
);
const sprites = query(write(Sprite));

/** Each names its field, as a game's rule would. */
const FOR_EACH: Readonly<Record<Restyle, System>> = {
  tint(world): void {
    let turn = world.tick;
    world.forEach(sprites, (_, sprite) => void (sprite.tint = STYLES.tint[turn++ & 3]));
  },
  alpha(world): void {
    let turn = world.tick;
    world.forEach(sprites, (_, sprite) => void (sprite.alpha = STYLES.alpha[turn++ & 3]));
  },
  rotation(world): void {
    let turn = world.tick;
    world.forEach(sprites, (_, sprite) => void (sprite.rotation = STYLES.rotation[turn++ & 3]));
  },
};

function byColumns(field: Restyle): System {
  return (world) =>
    world.columns(sprites, (ids, columns) => {
      const column = columns[field], values = STYLES[field], { tick } = world;
      for (let i = 0; i < ids.length; i++) column[ids[i]] = values[tick + i & 3];
    });
}

interface Options {
  /** How many dark sprites lie still under the movers. */
  readonly tiles?: number;
  /** Restyles through `world.columns`, not `world.forEach`. */
  readonly columns?: boolean;
}

export async function ours(
  scene: Scene,
  { tiles = 0, columns }: Options = {},
): Promise<Contender & { mounted: Mounted<object> }> {
  const { first, replace } = script(scene), { animated, restyle } = scene;
  const sprite = Sprite(animated ? "blink" : "square", { width: widthOf(scene) });
  let entities: Entity[];
  function spawn(world: World, { x, y, speedX, speedY }: Mover): Entity {
    return world.spawn(Position.at(x, y), Velocity.of(speedX, speedY), sprite);
  }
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
    sprites: [sheet],
    setup(world): void {
      for (let i = 0; i < tiles; i++) {
        world.spawn(
          Position.at(i % SIDE, Math.floor(i / SIDE)),
          Sprite("square", { tint: 0x000080, layer: -1 }),
        );
      }
      entities = first.map((mover) => spawn(world, mover));
      if (!animated) return;
      entities.forEach((entity, i) =>
        world.add(entity, Animation({ every: EVERY, age: i % EVERY }))
      );
    },
    systems: [
      churn,
      movement,
      wraparound,
      ...animated ? [animation] : [],
      ...restyle ? [columns ? byColumns(restyle) : FOR_EACH[restyle]] : [],
    ],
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
