import assert from "node:assert/strict";
import {
  createRandom,
  defineGame,
  movement,
  nineSlice,
  type NineSliceStyle,
  Position,
  query,
  resume,
  simulate,
  Sprite,
  SpriteDepth,
  SpriteEffect,
  Velocity,
  type World,
  write,
  YSort,
} from "../../mod.ts";
import { idOf } from "../../src/core/entity.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { QuadPen } from "../../src/render/pen.ts";
import { Stage } from "../../src/render/stage.ts";

const gameOf = (setup: (world: World) => unknown) =>
  defineGame({
    name: "depth",
    field: { width: 20, height: 20 },
    systems: [movement],
    setup: (world) => void setup(world),
  });
const plain = gameOf((world) => world.spawn(Position.at(0, 0), Sprite("hero")));
const atlas = await Atlas.load(plain.sprites);
function tableOf(world: World) {
  const stage = new Stage(plain, world, {}, atlas);
  return () => stage.compose({ width: 20, height: 20 }, 1).field.tables[0];
}

function expectedOrder(world: World) {
  return [...world.each(Position, Sprite)].map((entity) => {
    const { layer, height, offsetY, cell } = world.get(entity, Sprite);
    const { y } = world.get(entity, Position);
    const z = world.has(entity, SpriteDepth) ? world.get(entity, SpriteDepth).z : 0;
    const foot = (cell ? Math.floor(y) : y) + offsetY + Math.max(0, height);
    return [layer, z + (world.get(YSort).layers.includes(layer) ? foot : 0), idOf(entity)];
  }).sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]).map(([, , id]) => id);
}

Deno.test("order and effects follow every kind of change, a restore too", () => {
  for (let seed = 0; seed < 4; seed++) {
    const random = createRandom(seed), part = () => random.range(-8, 8) / 4;
    const style = () => ({
      layer: random.range(-1, 1),
      height: part(),
      offsetY: part(),
      cell: random.range(0, 4) === 0,
    });
    const spawn = (world: World) =>
      world.spawn(
        Position.at(0, part()),
        Sprite("hero", style()),
        ...random.range(0, 9) ? [] : [Velocity.of(0, part()), SpriteEffect({ flash: 1 })],
      );
    const run = simulate(gameOf((world) => {
      world.set(YSort, { layers: [0] });
      for (let i = 0; i < (seed ? 30 : 505); i++) spawn(world);
    }));
    const { world } = run, table = tableOf(world);
    const any = () => random.pick([...world.each(Position, Sprite)]);
    let snapshot = world.snapshot();
    const changes = [
      () => world.step([movement], [], {}),
      () => [1, 2, 3].forEach(() => spawn(world)),
      () => world.despawn(any()),
      () => world.remove(any(), Position),
      () => world.set(any(), Sprite, style()),
      () => world.set(any(), Position, { y: part() }),
      () => world.add(any(), SpriteDepth({ z: part() })),
      () => world.remove(any(), SpriteDepth),
      () => world.add(any(), SpriteEffect({ blend: "add", flash: random.pick([0, 0.5]) })),
      () => world.forEach(query(write(SpriteEffect)), (_, effect) => effect.flash /= 2),
      () => world.forEach(query(write(SpriteDepth)), (_, depth) => depth.z *= -1),
      () => world.set(YSort, { layers: random.pick([[], [0], [-1, 1]]) }),
      () => snapshot = world.snapshot(),
      () => world.restore(snapshot),
    ];
    for (let step = 0; step < (seed ? 150 : 50); step++) {
      random.pick(changes)();
      const quads = table(), order = expectedOrder(world), where = `seed ${seed}, step ${step}`;
      assert.deepEqual([...quads.order], order, where);
      assert.ok(order.every((id, place) => quads.placeInOrder(id) === place), where);
      if (step % 10 > 0) continue;
      const fresh = tableOf(world)();
      const paints = (of: typeof quads) => order.map((id) => of.paints.slice(id * 4, id * 4 + 4));
      assert.deepEqual(paints(quads), paints(fresh), where);
    }
  }
});

Deno.test("an order is made again only when sprites change places, and sorting is opt-in", () => {
  const { world } = simulate(plain), table = tableOf(world);
  const runner = world.spawn(Position.at(0, 5), Sprite("hero"));
  assert.equal(table().sorter, undefined);
  world.set(YSort, { layers: [0] });
  const { order } = table();
  world.set(runner, Position, { y: 3 });
  assert.equal(table().order, order);
  world.set(runner, Position, { y: -1 });
  assert.deepEqual(table().order, order.toReversed());
});

Deno.test("order and effects are saved, and leave the hash alone", () => {
  const setup = (looks: boolean) => (world: World) => {
    const [first] = [3, 2, 1].map((y) => world.spawn(Position.at(0, y), Sprite("hero")));
    if (!looks) return;
    world.set(YSort, { layers: [0] });
    world.add(first, SpriteDepth({ z: -1.5 }));
    world.add(first, SpriteEffect({ flash: 1, smooth: true }));
  };
  const game = gameOf(setup(true)), run = simulate(game).step(3);
  const before = tableOf(run.world)(), after = tableOf(resume(game, run.save()).world)();
  assert.deepEqual([...after.order], [3, 1, 2]);
  assert.deepEqual(after.paints, before.paints);
  assert.equal(run.world.hash(), simulate(gameOf(setup(false))).step(3).world.hash());
});

Deno.test("a panel with no border, or one that its sprite cannot have, is refused", () => {
  const draw = (style: NineSliceStyle, width = 4) => () =>
    nineSlice(new QuadPen(atlas), "wall", { x: 0, y: 0, width, height: 4 }, style);
  assert.throws(draw({}), /Panel "wall" needs a border/);
  for (const border of [-1, 1.5, 50]) assert.throws(draw({ border }), /leave a middle in its/);
  assert.throws(draw({ border: 1, pixelsPerCell: 0 }), /pixelsPerCell above 0/);
  assert.throws(draw({ border: 1 }, NaN), /finite place and size/);
});

Deno.test("a save shows the depths that were given after setup, before any rule touches them", () => {
  function deepen(world: World) {
    const [first] = world.each(Sprite);
    if (world.tick === 1) world.add(first, SpriteDepth({ z: 1 }));
  }
  const game = defineGame({
    ...gameOf((world) => [0, 1].map(() => world.spawn(Position(), Sprite("hero")))),
    systems: [deepen],
  });
  const run = simulate(game).step(2), opened = resume(game, run.save());
  const orderOf = (world: World) => [...tableOf(world)().order];
  assert.deepEqual(orderOf(run.world), [2, 1]);
  assert.deepEqual(orderOf(opened.world), [2, 1]);
});
