import assert from "node:assert/strict";
import {
  Body,
  defineComponent,
  defineEvent,
  defineSingleton,
  type Entity,
  NO_ENTITY,
  not,
  Position,
  query,
  Sprite,
  SystemError,
  Velocity,
  World,
  write,
} from "../../mod.ts";

const field = { width: 10, height: 10 };
const Pet = defineComponent("Pet", {
  age: "u8",
  weight: "f32",
  reach: "cells",
  tame: "bool",
  name: "text",
  kind: ["cat", "dog"],
  friend: "entity",
  tricks: { list: ["sit", "beg"] },
}, { defaults: { age: 3 } });

Deno.test("a component holds every kind of field, and starts at its defaults", () => {
  const world = new World({ field });
  const first = world.spawn(Pet());
  assert.deepEqual(world.get(first, Pet), {
    age: 3,
    weight: 0,
    reach: 0,
    tame: false,
    name: "",
    kind: "cat",
    friend: NO_ENTITY,
    tricks: [],
  });
  const values = {
    age: 255,
    weight: 1.5,
    reach: 1 / 3,
    tame: true,
    name: "Rex",
    kind: "dog",
    friend: first,
    tricks: ["beg", "sit"],
  } as const;
  assert.deepEqual(world.get(world.spawn(Pet(values)), Pet), values);
});

Deno.test("a bad value is refused by name, and changes nothing", () => {
  const world = new World({ field });
  const pet = world.spawn(Pet());
  const cases: [object, RegExp][] = [
    [{ age: 256 }, /Pet\.age must be a whole number from 0 to 255, not 256/],
    [{ reach: NaN }, /Pet\.reach must be a number within ±90000, not NaN/],
    [{ weight: Infinity }, /Pet\.weight must be a finite number/],
    [{ kind: "eel" }, /Pet\.kind must be one of cat, dog, not "eel"/],
    [{ tricks: ["fly"] }, /Each item of Pet\.tricks/],
    [{ colour: 1 }, /Unknown Pet field "colour": use age, weight/],
  ];
  for (const [values, message] of cases) {
    assert.throws(() => world.set(pet, Pet, { name: "changed", ...values }), message);
  }
  assert.equal(world.get(pet, Pet).name, "");
});

Deno.test("fields may have the names that bitecs treats specially", () => {
  const Odd = defineComponent("Odd", { component: "u8", data: "u8" });
  const world = new World({ field });
  world.spawn(Odd({ component: 1, data: 2 }));
  assert.deepEqual(world.get(world.only(Odd), Odd), { component: 1, data: 2 });
});

Deno.test("a stale handle never comes back, and its values are not inherited", () => {
  const world = new World({ field });
  const stale = world.spawn(Position.at(60, 0));
  world.despawn(stale);
  for (let i = 0; i < 100_000; i++) {
    const reused = world.spawn(Position());
    if (world.alive(stale) || world.get(reused, Position).x !== 0) assert.fail(`at reuse ${i}`);
    world.despawn(reused);
  }
  assert.throws(() => world.get(stale, Position), /is not alive/);
});

Deno.test("each visits in id order whatever the history, and survives spawns and despawns", () => {
  const world = new World({ field });
  const all = [1, 2, 3, 4, 5].map((x) => world.spawn(Position.at(x, 0)));
  world.count(Position);
  world.remove(all[1], Position);
  world.add(all[1], Position.at(2, 0));
  const seen = [];
  for (const entity of world.each(Position)) {
    seen.push(world.get(entity, Position).x);
    world.despawn(all[3]);
    world.spawn(Position.at(9, 0));
  }
  assert.deepEqual(seen, [1, 2, 3, 5]);
});

Deno.test("not() follows an entity out and in again, in small and large batches", () => {
  for (const size of [3, 3000]) {
    const world = new World({ field });
    const all = Array.from({ length: size }, () => world.spawn(Position()));
    assert.equal(world.count(Position, not(Body)), size);
    for (const entity of all) world.add(entity, Body());
    for (const entity of all.slice(1).reverse()) world.remove(entity, Body);
    assert.deepEqual([...world.each(Position, not(Body))], all.slice(1));
  }
});

Deno.test("worlds share no data", () => {
  const Score = defineSingleton("Score", { points: "u32" }, { defaults: { points: 7 } });
  const [one, two] = [new World({ field }), new World({ field })];
  one.set(Score, { points: 1 });
  one.spawn(Position());
  assert.deepEqual([one.get(Score).points, two.get(Score).points, two.count(Position)], [1, 7, 0]);
});

Deno.test("two components of one name are refused", () => {
  const world = new World({ field });
  assert.throws(() => world.spawn(Position(), defineComponent("Position")()), /named "Position"/);
  assert.equal(world.count(Position), 0);
});

Deno.test("an event lasts from its emit to the start of the next tick", () => {
  const Ping = defineEvent("Ping", { n: "u8" });
  const world = new World({ field });
  const seen: number[] = [];
  const look = (w: World) => void seen.push(w.events(Ping).length);
  const systems = [look, (w: World) => w.emit(Ping, { n: w.tick }), look];
  world.step(systems);
  world.step(systems);
  assert.deepEqual(seen, [0, 1, 0, 1]);
  assert.deepEqual(world.events(Ping), [{ n: 2 }]);
});

Deno.test("columns are in units, and nothing may spawn while they are lent", () => {
  const world = new World({ field });
  const entity = world.spawn(Position.at(1, 0));
  world.columns(query(write(Position)), (ids, position) => {
    assert.equal(world.entityOf(ids[0]), entity);
    position.xUnits[ids[0]] += 720;
    assert.throws(() => world.spawn(), /Cannot spawn inside world\.columns/);
  });
  assert.equal(world.get(entity, Position).x, 1.1);
});

Deno.test("the types refuse an undeclared write, and the debug check catches one", () => {
  const world = new World({ field, checkWrites: true });
  const entity: Entity = world.spawn(Position(), Velocity());
  const both = query(write(Position), Velocity);
  const honest = (w: World) => w.columns(both, (ids, position) => void position.xUnits[ids[0]]++);
  const sneaky = (w: World) =>
    w.columns(both, (ids, position, velocity) => {
      // @ts-expect-error A handle is not an id.
      position.xUnits[entity];
      // @ts-expect-error Velocity is not declared as written.
      velocity.xUnits[ids[0]] = 5;
    });
  world.step([honest]);
  assert.throws(
    () => world.step([honest, sneaky]),
    /sneaky failed on tick 2: Stray write to Velocity\.xUnits/,
  );
});

Deno.test("a failing system is named, with the tick and the cause", () => {
  const cause = new Error("boom");
  function fragile() {
    throw cause;
  }
  assert.throws(
    () => new World({ field }).step([fragile]),
    (error) =>
      error instanceof SystemError && error.system === "fragile" && error.tick === 1 &&
      error.cause === cause,
  );
});

Deno.test("the hash ignores looks, added fields and added enum names, but no rule state", () => {
  const hashOf = (fill: (world: World) => void) => {
    const world = new World({ field });
    fill(world);
    return world.hash();
  };
  const Old = defineComponent("Thing", { n: "u8", kind: ["a", "b"] });
  const New = defineComponent("Thing", { extra: "f64", kind: ["a", "c", "b"], n: "i32" }, {
    defaults: { extra: 2 },
  });
  const base = hashOf((w) => w.spawn(Old({ n: 1, kind: "b" })));
  assert.equal(hashOf((w) => (w.count(Pet), w.spawn(Sprite("x"), New({ n: 1, kind: "b" })))), base);
  const changes: ((w: World, e: Entity) => unknown)[] = [
    (w, e) => w.set(e, Old, { n: 2 }),
    (w, e) => w.set(e, Old, { kind: "a" }),
    (w, e) => w.add(e, Position()),
    (w) => w.random.float(),
    (w) => w.rate = 30,
    (w) => w.end("won"),
    (w) => w.step([]),
  ];
  const hashes = changes.map((change) =>
    hashOf((w) => change(w, w.spawn(Old({ n: 1, kind: "b" }))))
  );
  assert.equal(new Set([base, ...hashes]).size, changes.length + 1);
});

Deno.test("setting a whole position is checked as setting one field is", () => {
  const world = new World({ field: { width: 8, height: 8 } });
  const entity = world.spawn(Position.at(1, 2));
  for (
    const wrong of [{ x: 3, y: NaN }, { x: 1e9, y: 3 }, { x: 3, y: "4" }, { x: 3, y: 4, z: 5 }]
  ) {
    assert.throws(() => world.set(entity, Position, wrong as never), /Position/);
    assert.deepEqual(world.get(entity, Position), { x: 1, y: 2 });
  }
  world.set(entity, Position, { x: undefined, y: 5 });
  assert.deepEqual(world.get(entity, Position), { x: 1, y: 5 });
  world.set(entity, Position, { y: -0.5, x: 0.1 });
  assert.deepEqual(world.get(entity, Position), { x: 0.1, y: -0.5 });
});
