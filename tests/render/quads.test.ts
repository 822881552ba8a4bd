import assert from "node:assert/strict";
import {
  Animation,
  animation,
  defineGame,
  type Entity,
  movement,
  Position,
  query,
  simulate,
  Sprite,
  textSheet,
  Velocity,
  World,
  write,
} from "../../mod.ts";
import { modulo } from "../../src/core/units.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { CopyList } from "../../src/render/gpu/copy_list.ts";
import { Instances } from "../../src/render/gpu/instances.ts";
import { PAINT, type QuadTable, STALE, WORDS } from "../../src/render/quad_table.ts";
import { Stage } from "../../src/render/stage.ts";
import { busy, SIZE } from "./busy.ts";

const everything = query(write(Position), write(Sprite));

async function staged() {
  const game = defineGame({
    name: "quads",
    field: { width: 20, height: 20 },
    sprites: [textSheet("[blink.0 blink.1]\n# .")],
    setup: (world) => void world.spawn(Position.at(1, 1), Sprite("blink")),
    systems: [],
  });
  const { world } = simulate(game),
    stage = new Stage(game, world, {}, await Atlas.load(game.sprites));
  const table = () => stage.compose(SIZE, 1).field.tables[0];
  return {
    world,
    entity: world.only(Sprite),
    /** The table after a tick in which `change` happens. */
    after(change: () => void) {
      stage.keepAsPrevious();
      table().stale.fill(0);
      change();
      return table();
    },
  };
}

Deno.test("a change of style leaves stale only the words that hold it", async () => {
  const { world, entity, after } = await staged();
  const stale = (change: () => void) => after(change).stale[0];
  world.add(entity, Animation({ every: 2 }));
  assert.deepEqual([1, 2, 3].map(() => stale(() => animation(world))), [0, STALE.frame, 0]);
  const sprites = query(write(Sprite));
  assert.deepEqual([
    stale(() => world.forEach(sprites, (_, sprite) => sprite.tint = 1)),
    stale(() => world.columns(sprites, (ids, { rotation }) => rotation[ids[0]] = 1)),
    stale(() => world.columns(sprites, () => {})),
    stale(() => world.set(entity, Sprite, { width: 2 })),
  ], [STALE.paint, STALE.paint, 0, STALE.shape]);
});

Deno.test("sprites that forEach moves glide and snap as those that set moves do", async () => {
  const ways = [
    (world: World, entity: Entity, x: number) => world.set(entity, Position, { x }),
    (world: World, _: Entity, x: number) => world.forEach(everything, (_, place) => place.x = x),
  ];
  for (const move of ways) {
    const { world, entity, after } = await staged();
    const halfway = [2, 1.5, 9, 9].map((x) => {
      const table = after(() => move(world, entity, x));
      return table.interpolateX(table.ids[0], 0.5) / 7200;
    });
    assert.deepEqual(halfway, [1.5, 1.75, 9, 9]);
  }
});

Deno.test("animation stops at its last frame, goes round with its age, and survives a restore", async () => {
  const { world } = await staged();
  const entities = [{ every: 1, last: 2 }, { every: 0 }, { every: 3, age: 2 ** 32 - 3 }]
    .map((values) => world.spawn(Sprite("blink", { frame: 7 }), Animation(values)));
  const play = () =>
    [1, 2, 3].map(() => (animation(world), entities.map((each) => world.get(each, Sprite).frame)));
  const snapshot = world.snapshot(), expected = [[1, 7, 7], [2, 7, 0x55555555], [2, 7, 0]];
  assert.deepEqual(play(), expected);
  world.restore(snapshot);
  assert.deepEqual(play(), expected);
});

/** Whether the shader would show a quad's second copy on an axis. */
function showsCopy(table: QuadTable, id: number, axis: number, progress: number) {
  const span = axis ? table.spanY : table.spanX, at = id * WORDS, { shapes } = table;
  const size = shapes[at + axis], half = Math.trunc(size / 2);
  const place = axis ? table.interpolateY(id, progress) : table.interpolateX(id, progress);
  const middle = modulo(place + shapes[at + 2 + axis] + half, span);
  const copy = middle - half + (middle < span / 2 ? span : -span);
  const reach = table.paints[at + PAINT.flags] & 0xffff ? (shapes[at] + shapes[at + 1]) / 2 : 0;
  return span > 0 && copy - reach < span && copy + size + reach > 0;
}

Deno.test("the GPU is given each copy that shows, just after its quad, and few others", async () => {
  for (const seed of [0, 1, 2, 3, 8]) {
    const { addStage, next } = await busy(seed), stage = addStage();
    const [table] = stage.compose(SIZE, 1).field.tables,
      instances = new Instances(table, () => CopyList);
    const sent = new Uint32Array(8000);
    table.stale.fill(0xff);
    for (let frame = 0; frame < 80; frame++) {
      const progress = next();
      stage.compose(SIZE, progress);
      instances.update(progress < 1);
      table.stale.fill(0);
      sent.set(instances.list.subarray(instances.freshUpTo, instances.count), instances.freshUpTo);
      let needed = 0;
      table.order.forEach((id, place) => {
        const given = [...sent.subarray(instances.placeOf(place), instances.placeOf(place + 1))];
        const axes = +showsCopy(table, id, 0, progress) + 2 * +showsCopy(table, id, 1, progress);
        const wanted = [0, 1, 2, 3].filter((copy) => (copy & axes) === copy);
        const copies = given.map((instance) => (instance - id) / 2 ** 30);
        const right = copies.every((copy, i) => Number.isInteger(copy) && !(copy <= copies[i - 1]));
        if (!right || !wanted.every((copy) => copies.includes(copy))) {
          assert.fail(`seed ${seed}, frame ${frame}, id ${id}: ${copies} for ${wanted}`);
        }
        needed += wanted.length;
      });
      assert.ok(instances.count < needed * 1.1);
    }
  }
});

Deno.test("however sprites are restyled, their quads are those that a new stage makes", async () => {
  const stylesOf = (stage: Stage<object>) => {
    const [{ order, shapes, paints, frames }] = stage.compose(SIZE, 1).field.tables;
    const words = (list: Int32Array, id: number) => list.subarray(id * WORDS, (id + 1) * WORDS);
    return Array.from(
      order,
      (id) => `${id} ${words(shapes, id)} ${words(paints, id)} ${frames[id]}`,
    );
  };
  const { addStage, newStage, next } = await busy(3), stage = addStage();
  for (let frame = 0; frame < 120; frame++) {
    next();
    assert.deepEqual(stylesOf(stage), stylesOf(newStage()), `frame ${frame}`);
  }
});

Deno.test("a loop over a crowd is seen when it undoes one sprite's change, or names no picture", async () => {
  const { world, entity, after } = await staged(), sprites = query(write(Sprite));
  for (let i = 0; i < 400; i++) world.spawn(Position(), Sprite("blink"));
  const setAll = (field: "tint" | "name", value: number | string) => () =>
    world.columns(sprites, (ids, columns) => {
      for (let i = 0; i < ids.length; i++) columns[field][ids[i]] = value;
    });
  const tints = [setAll("tint", 1), () => world.set(entity, Sprite, { tint: 2 }), setAll("tint", 1)]
    .map((change) => {
      const { paints, ids } = after(change);
      return paints[ids[0] * WORDS + PAINT.color] & 0xff;
    });
  assert.deepEqual(tints, [1, 2, 1]);
  assert.throws(() => after(setAll("name", "none")), /Unknown sprite "none"/);
  assert.throws(() => after(() => {}), /Unknown sprite "none"/);
});

Deno.test("copies are left to the shader while very many sprites move, and listed again after", async () => {
  const world = new World({ field: { width: 8, height: 8, wrap: true } });
  for (let i = 0; i < 20_000; i++) {
    world.spawn(Position.at(i ? 2 : 7.5, 2), Velocity(), Sprite("square"));
  }
  const game = defineGame({ name: "crowd", field: world.field, systems: [] });
  const stage = new Stage(game, world, {}, await Atlas.load(game.sprites));
  const [table] = stage.compose(SIZE, 1).field.tables,
    instances = new Instances(table, () => CopyList);
  const seen = [[], [movement], []].map((systems) => {
    stage.keepAsPrevious();
    world.step(systems);
    stage.compose(SIZE, 0.5);
    instances.update(true);
    table.stale.fill(0);
    return [instances.withAllCopies, instances.count, table.order[1]];
  });
  assert.deepEqual(seen, [[false, 20_001, 2], [true, 20_000, 2], [false, 20_001, 2]]);
});
