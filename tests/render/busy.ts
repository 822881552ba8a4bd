import {
  Animation,
  animation,
  createRandom,
  defineGame,
  type GameOptions,
  movement,
  Position,
  query,
  simulate,
  Sprite,
  SpriteDepth,
  SpriteEffect,
  textSheet,
  Velocity,
  type World,
  wraparound,
  write,
  YSort,
} from "../../mod.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { Stage } from "../../src/render/stage.ts";

const sheet = textSheet(`r = ff0000\ng = 00ff0080\n[spin.0 spin.1]\nr# gr\ng# #.\n[spin.2]\nrg#`);
const sprites = query(write(Position), write(Sprite));
export const SIZE = { width: 320, height: 240 };

/** Scenery and movers that change in every way that a game can change them, by a seed. */
export async function busy(seed: number) {
  const random = createRandom(seed), view = { x: 0, y: 0, zoom: random.pick([1, 1, 2, 0.7]) };
  const part = (limit: number) => random.range(0, limit * 16) / 16;
  const style = () => ({
    width: random.pick([1, 1, 1, 0.05, 2.5, -1]),
    height: random.pick([1, 1, 0.5, 3]),
    offsetX: random.pick([0, 0, -1.25]),
    originY: random.pick([0.5, 0]),
    rotation: random.pick([0, 0, 0, Math.PI / 2, 0.6]),
    flipX: random.pick([false, false, true]),
    tint: random.pick([0xffffff, 0x80c0ff]),
    alpha: random.pick([1, 0.5]),
    layer: random.range(-1, 1),
    cell: random.range(0, 5) === 0,
  });
  const spawn = (world: World, moves: boolean) =>
    world.spawn(
      Position.at(part(60), part(40)),
      Sprite(random.pick(["spin", "square", "coin"]), style()),
      ...moves
        ? [Velocity.of(part(3) - 1.5, random.pick([0, 0.3, -25])), Animation({ every: 2 })]
        : [],
    );
  const wraps: GameOptions<object>["field"][] = [true, ["left"] as const, ["top"] as const, false]
    .map((wrap) => ({ width: 60, height: 40, wrap }));
  const game = defineGame({
    name: "busy",
    field: wraps[seed % wraps.length],
    sprites: [sheet],
    setup(world) {
      for (let i = 0; i < 1300; i++) spawn(world, i < 8 || i > 1290);
    },
    systems: [movement, wraparound, animation],
    camera: () => ({ ...view, width: 40, height: 28 }),
    draw(world, pen) {
      pen.rect({ x: 2, y: 2, width: 30, height: 20 }, 0x203040, { layer: -1, alpha: 0.5 });
      for (let i = 0; i < world.tick % 3; i++) pen.sprite("hero", i * 2, world.tick % 20);
    },
    hud: (world, pen) => pen.text(`${world.tick}`, 1, 1, { alpha: 0.5 }),
  });
  const run = simulate(game), { world } = run, atlas = await Atlas.load(game.sprites);
  const any = () => random.pick([...world.each(Position, Sprite)]);
  let snapshot = world.snapshot();
  const changes = [
    () => {},
    () => world.despawn(any()),
    () => spawn(world, random.pick([true, false])),
    () => world.remove(any(), Sprite),
    () => world.set(any(), Sprite, style()),
    () => world.set(any(), Position, { x: part(70) - 5 }),
    () =>
      world.forEach(sprites, (_, place, sprite) => {
        if (random.range(0, 200) > 0) return;
        place.y += 0.5;
        sprite.rotation += 1;
      }),
    () =>
      world.columns(sprites, (ids, { xUnits }, { widthUnits, layer }) => {
        const id = ids[random.range(0, ids.length - 1)];
        [xUnits[id], widthUnits[id], layer[id]] = [xUnits[id] - 900, 40_000, 2];
      }),
    () => {
      const tint = random.pick([0xffffff, 0x80c0ff]), name = random.pick(["spin", "coin"]);
      world.forEach(sprites, (_, __, sprite) => sprite.tint = tint);
      world.set(any(), Sprite, { name, tint: 0xff00ff });
    },
    () => snapshot = world.snapshot(),
    () => world.restore(snapshot),
    () => view.x += part(4) - 2,
    () => view.y += part(4) - 2,
    () => Object.assign(view, { x: random.pick([-5, 30]), y: random.pick([-3, 20]) }),
  ];
  // Later seeds add sorting and effects, so that the plain path is still tried without them.
  if (seed >= 8) {
    const effect = () =>
      SpriteEffect({
        smooth: random.pick([true, false]),
        blend: random.pick(["normal", "add"] as const),
        flash: random.pick([0, 0.5]),
      });
    world.set(YSort, { layers: [0, 1] });
    changes.push(
      () => Array.from({ length: 30 }, () => world.add(any(), effect())),
      () => Array.from({ length: 30 }, () => world.add(any(), SpriteDepth({ z: part(8) - 4 }))),
      () => world.set(YSort, { layers: [random.range(-1, 1)] }),
    );
  }
  const stages: Stage<object>[] = [];
  return {
    atlas,
    /** A stage that has seen none of the changes. */
    newStage: () => new Stage(game, world, {}, atlas),
    /** Each renderer needs a stage of its own. */
    addStage: () => stages[stages.push(new Stage(game, world, {}, atlas)) - 1],
    /** Plays on, and returns the progress to draw at. */
    next() {
      for (let ticks = random.pick([0, 1, 1, 2]); ticks > 0; ticks--) {
        for (const stage of stages) stage.keepAsPrevious();
        world.step(game.systems, [], {});
      }
      random.pick(changes)();
      return random.pick([0, 0.25, 0.5, 1]);
    },
  };
}
