import assert from "node:assert/strict";
import {
  attach,
  Attachment,
  attachments,
  defineGame,
  type Entity,
  movement,
  Position,
  Sprite,
  Velocity,
  World,
  wraparound,
} from "../../../mod.ts";
import { Atlas } from "../../../src/render/art/atlas.ts";

const field = { width: 100, height: 10 };
const at = (world: World, entity: Entity) => Object.values(world.get(entity, Position));

Deno.test("children follow in the same tick, whatever their order, and turn with those above", () => {
  const world = new World({ field });
  const sword = world.spawn(Sprite("coin")), hand = world.spawn();
  const hero = world.spawn(Position.at(5, 5), Velocity.of(1, 0));
  attach(world, hand, hero, { x: 1, pivotY: 0.5 });
  attach(world, sword, hand, { x: 2, turnsSprite: true });
  assert.deepEqual(at(world, sword), [8, 5.5]);
  world.set(hand, Attachment, { angle: Math.PI / 2 });
  world.step([movement, attachments]);
  assert.deepEqual([at(world, hand), at(world, sword)], [[6, 6.5], [6, 8.5]]);
  assert.equal(world.get(sword, Sprite).rotation, Math.fround(Math.PI / 2));

  world.remove(sword, Attachment);
  const ring = attach(world, world.spawn(), attach(world, world.spawn(), hand));
  world.despawn(hero);
  world.step([attachments]);
  assert.deepEqual([hand, ring, sword].map((each) => world.alive(each)), [false, false, true]);
});

Deno.test("a child wraps with the field, and a long chain needs no deep stack", () => {
  const world = new World({ field: { ...field, wrap: true } });
  const links = Array.from({ length: 20_000 }, () => world.spawn());
  links.push(world.spawn(Position.at(99, 0)));
  for (let i = 0; i < 20_000; i++) {
    world.add(links[i], Attachment({ parent: links[i + 1], x: 0.0125 }));
  }
  world.step([attachments]);
  assert.deepEqual(at(world, links[0]), [49, 0]);
});

Deno.test("a cycle is an error, when attaching and when set by hand", () => {
  const world = new World({ field }), a = world.spawn(Position());
  const b = attach(world, world.spawn(), a), c = attach(world, world.spawn(), b);
  assert.throws(
    () => attach(world, a, c),
    /cycle: entity 1 is attached to 3 is attached to 2 is attached to 1/,
  );
  assert.throws(() => attach(world, a, a), /cycle/);
  assert.ok(!world.has(a, Attachment));
  world.set(b, Attachment, { parent: c });
  assert.throws(() => world.step([attachments]), /cycle/);
});

Deno.test("a child is drawn at its offset in every frame: when new, fast, wrapping or teleported", async () => {
  const game = defineGame({ name: "x", field: { ...field, wrap: true }, systems: [] });
  const world = new World({ field: { ...field, wrap: true } });
  const drawn = game.drawSprites(world, await Atlas.load(game.sprites));
  const hero = world.spawn(Position.at(80, 5), Velocity.of(3, 0), Sprite("hero"));
  let child: Entity;
  const rules = (world: World) => {
    if (world.tick === 2) child = attach(world, world.spawn(Sprite("coin")), hero, { x: 0.5 });
    if (world.tick === 9) world.set(hero, Position, { x: 40 });
  };
  for (let tick = 1; tick <= 12; tick++) {
    drawn.sync();
    drawn.quads.keepAsPrevious();
    world.step([rules, movement, wraparound, attachments]);
    drawn.sync();
    for (const progress of tick < 2 ? [] : [0, 0.25, 1]) {
      const gap = drawn.placeOf(child!, progress).x - drawn.placeOf(hero, progress).x;
      assert.equal((gap + 100) % 100, 0.5, `tick ${tick} at ${progress}`);
    }
  }
  assert.equal(drawn.placeOf(hero, 1).x - drawn.placeOf(hero, 0).x, 3);
});
