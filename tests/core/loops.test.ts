import assert from "node:assert/strict";
import {
  bodiesAt,
  Body,
  checksum,
  defineComponent,
  type Entity,
  NO_ENTITY,
  not,
  Position,
  query,
  Velocity,
  World,
  write,
} from "@quadrille/core";

const Pet = defineComponent("Pet", {
  age: "u8",
  mood: ["calm", "wild"],
  name: "text",
  tame: "bool",
  friend: "entity",
  meals: { list: "u16" },
});
const create = () => new World({ field: { width: 20, height: 20 }, checkWrites: true });
const moving = query(write(Position), Velocity);

Deno.test("forEach reads and writes every kind of field as get and set do", () => {
  const [looped, plain] = [create(), create()];
  for (const world of [looped, plain]) {
    for (let i = 0; i < 3; i++) {
      world.spawn(
        Position.at(i, 0),
        Velocity.of(1 / 3, -0.00007),
        Pet(),
        Body(),
        ...i === 1 ? [] : [Pet({ age: i })],
      );
    }
  }
  const changes = (
    entity: Entity,
  ) => ({ age: 9, mood: "wild", name: "é", tame: true, friend: entity, meals: [1, 2] } as const);
  looped.step([
    (world) =>
      world.forEach(
        query(write(Position), Velocity, Body, write(Pet)),
        (entity, position, velocity, body, pet) => {
          assert.deepEqual([{ ...body }, { ...pet }], [
            world.get(entity, Body),
            world.get(entity, Pet),
          ]);
          position.x += velocity.x;
          position.y += velocity.y;
          Object.assign(pet, changes(entity));
        },
      ),
  ]);
  plain.step([(world) => {
    for (const entity of world.each(Pet)) {
      const { x, y } = world.get(entity, Position), velocity = world.get(entity, Velocity);
      world.set(entity, Position, { x: x + velocity.x, y: y + velocity.y });
      world.set(entity, Pet, changes(entity));
    }
  }]);
  assert.equal(checksum(looped), checksum(plain));
});

Deno.test("a row refuses a bad value, an undeclared write, an unknown field, and use after its loop", () => {
  const world = create(), entity = world.spawn(Position.at(1, 2), Velocity(), Pet());
  let kept = { x: 0 };
  world.forEach(query(write(Position), Velocity, write(Pet)), (_, position, velocity, pet) => {
    kept = position;
    for (const bad of [NaN, 1e9, "1" as never]) {
      assert.throws(() => position.x = bad, /Position.x must be/);
    }
    assert.throws(() => pet.age = 256, /Pet.age must be/);
    // @ts-expect-error: it is not in write()
    assert.throws(() => velocity.x = 1, /put write\(Velocity\) in the query/);
    // @ts-expect-error: there is no such field
    assert.throws(() => position.z = 1, TypeError);
  });
  assert.throws(() => world.forEach(Position as never, () => {}), /Expected a query/);
  assert.throws(() => kept.x, /lasts only as long as its loop/);
  assert.deepEqual([world.get(entity, Position), world.get(entity, Pet).friend], [
    { x: 1, y: 2 },
    NO_ENTITY,
  ]);
});

Deno.test("a write through a row is seen at once by look-ups, and by the next snapshot", () => {
  const world = create(),
    entity = world.spawn(Position(), Velocity(), Body()),
    before = world.snapshot();
  world.forEach(moving, (_, position) => {
    for (const x of [3, 6]) {
      position.x = x;
      assert.deepEqual(bodiesAt(world, position), [entity]);
    }
  });
  const after = world.snapshot();
  assert.deepEqual(
    [before, after].map((snapshot) => (world.restore(snapshot), world.get(entity, Position).x)),
    [0, 6],
  );
});

Deno.test("loops nest, also over one query and over two worlds", () => {
  const [one, other] = [create(), create()], gaps: number[] = [];
  for (const x of [1, 4]) one.spawn(Position.at(x, 0), Velocity());
  other.spawn(Position.at(10, 0), Velocity());
  one.forEach(moving, (_, a) => {
    for (const world of [one, other]) world.forEach(moving, (_, b) => gaps.push(b.x - a.x));
  });
  assert.deepEqual(gaps, [0, 3, 9, -3, 0, 6]);
});

Deno.test("forEach may spawn and despawn, and a row never turns into another entity's", () => {
  const world = create(), visited: number[] = [];
  const all = [0, 1, 2, 3].map((x) => world.spawn(Position.at(x, 0), Velocity()));
  world.forEach(query(write(Position), not(Body)), (entity, position) => {
    visited.push(position.x);
    if (position.x === 0) {
      world.despawn(all[1]);
      world.add(all[2], Body());
      // Enough to make the columns grow under the loop.
      for (let i = 0; i < 2000; i++) world.spawn(Position.at(9, 9));
      position.y = 5;
    } else {
      world.despawn(entity);
      assert.equal(position.x, 3);
      world.spawn(Position.at(7, 7));
      assert.throws(() => position.x = 1, /entity is gone/);
    }
  });
  assert.deepEqual([visited, world.get(all[0], Position).y], [[0, 3], 5]);
});

Deno.test("each is an iterator with the helpers, and starts when it is first asked", () => {
  const world = create(), waiting = world.each(Position), entity = world.spawn(Position());
  assert.deepEqual(Reflect.get(waiting, "toArray").call(waiting), [entity]);
});

Deno.test("count is right between any spawns, changes and restores", () => {
  const world = create(), { random } = world, start = world.snapshot(), all: Entity[] = [];
  for (let step = 0; step < 600; step++) {
    const entity = all.at(-random.range(1, 9)) ?? NO_ENTITY;
    if (step === 400) world.restore(start);
    else if (!world.alive(entity) || step % 3 === 0) all.push(world.spawn(Position()));
    else {random.pick([() =>
        world.despawn(entity), () =>
        world.add(entity, Body()), () =>
        world.remove(entity, Body)])();}
    const expected = new Set(
      all.filter((each) => world.has(each, Position) && !world.has(each, Body)),
    );
    assert.equal(world.count(Position, not(Body)), expected.size);
  }
});
