import assert from "node:assert/strict";
import { Body, collision, forEachOverlap, Overlap, Position, World } from "../../../mod.ts";

function threeInARow() {
  const world = new World({ field: { width: 12, height: 9 } });
  const [a, b, c] = [0, 0.75, 1.5].map((x) => world.spawn(Position.at(x, 0), Body()));
  return { world, a, b, c, both: [{ a, b }, { a: b, b: c }] };
}

function looped(world: World) {
  const seen: object[] = [];
  forEachOverlap(world, (a, b) => seen.push({ a, b }));
  return seen;
}

for (const read of [looped, (world: World) => world.events(Overlap)]) {
  const way = read === looped ? "forEachOverlap" : "world.events";

  Deno.test(`${way} gives the overlaps as they were found, whatever is written later`, () => {
    const { world, a, b, both } = threeInARow();
    world.step([collision, () => {
      world.despawn(b);
      world.spawn(Position.at(5, 5), Body());
      world.set(a, Position, { y: 3 });
    }]);
    assert.deepEqual(read(world), both);
    world.step([collision]);
    assert.deepEqual(read(world), []);
  });

  Deno.test(`${way} gives the overlaps of two passes, and emitted ones, in order`, () => {
    const { world, a, b, c, both } = threeInARow();
    const emit = () => world.emit(Overlap, { a: c, b: a });
    world.step([collision, () => world.despawn(a), collision, emit]);
    assert.deepEqual(read(world), [...both, { a: b, b: c }, { a: c, b: a }]);
    world.step([emit, collision]);
    assert.deepEqual(read(world), [{ a: c, b: a }, { a: b, b: c }]);
  });

  Deno.test(`${way} gives a snapshot's overlaps, though none had read them`, () => {
    const { world, a, both } = threeInARow();
    world.step([collision]);
    const snapshot = world.snapshot();
    world.despawn(a);
    world.step([collision]);
    world.restore(snapshot);
    assert.deepEqual(read(world), both);
  });

  Deno.test(`${way} gives handles too large for 32 bits`, () => {
    let { world, a, b, c } = threeInARow();
    while (a < 2 ** 33) {
      world.despawn(a);
      a = world.spawn(Position(), Body());
    }
    world.step([collision]);
    assert.deepEqual(read(world), [{ a, b }, { a: b, b: c }]);
  });

  Deno.test(`${way} before collision is a slip in the list of systems`, () => {
    const { world } = threeInARow();
    assert.throws(() => world.step([() => void read(world), collision]), /reads Overlap before/);
    world.step([() => void read(world), collision, () => void read(world)]);
  });
}

Deno.test("forEachOverlap keeps to its pairs though collision runs inside it", () => {
  const { world, a, c, both } = threeInARow(), seen: object[] = [];
  world.step([collision]);
  forEachOverlap(world, (first, second) => {
    seen.push({ a: first, b: second });
    world.set(c, Position, world.get(a, Position));
    collision(world);
  });
  assert.deepEqual(seen, both);
});
