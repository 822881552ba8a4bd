import assert from "node:assert/strict";
import {
  type Component,
  defineComponent,
  defineGame,
  defineSingleton,
  DivergenceError,
  type Entity,
  type GameOptions,
  replay,
  resume,
  type SavedGame,
  type Schema,
  simulate,
  type World,
} from "@quadrille/core";
import { resealed } from "../support/files/mutate.ts";

type Edit = (rows: SavedGame["components"][string]) => void;

const base = { name: "changed", field: { width: 1, height: 1 }, systems: [] };

/** A game that first uses `Pet` on tick `from`. */
function keeping<S extends Schema>(
  Pet: Component<S>,
  values = {},
  options: Partial<GameOptions<object>> = {},
  from = 2,
) {
  const spawn = (world: World) => void world.spawn(Pet(values));
  return defineGame({
    ...base,
    setup: from === 0 ? spawn : undefined,
    systems: [(world) => void (world.tick === from && spawn(world))],
    ...options,
  });
}
const petOf = <S extends Schema>({ world }: { world: World }, Pet: Component<S>) =>
  world.get(world.only(Pet), Pet);
const mood = ["calm", "glad"] as const;
const saveOf = (from = 2) => {
  const Pet = defineComponent("Pet", { hp: "u16", mood, spare: "u8" });
  return simulate(keeping(Pet, { hp: 300, mood: "glad" }, {}, from)).step(10).save();
};

Deno.test("data that is unknown or no longer fits is named on opening, however late it is used", () => {
  for (const from of [0, 2, 9]) {
    const text = saveOf(from);
    const cases = [
      [defineComponent("Pet", { health: "u16", mood }), /Pet\.hp holds data/],
      [defineComponent("Animal", { hp: "u16", mood }), /Pet holds data.*no such component/],
      [defineComponent("Pet", { hp: "u8", mood }), /Pet\.hp must be .* to 255, not 300/],
      [defineComponent("Pet", { hp: "u16", mood: ["calm"] }), /Pet\.mood .* not "glad"/],
    ] as const;
    for (const [Pet, message] of cases) {
      const game = keeping(Pet as unknown as Component, {}, {}, from);
      assert.throws(() => resume(game, text, { fileName: "a.save" }), message);
    }
    const Pet = defineSingleton("Pet", { hp: "u16" });
    const game = defineGame({ ...base, systems: [(world) => void world.get(Pet)] });
    assert.throws(() => resume(game, text), /saved as a component, but is now a singleton/);
  }
});

Deno.test("a dropped singleton is named only if it has left its defaults", () => {
  const Purse = defineSingleton("Purse", { coins: "u8" });
  const earning = (coins: number) =>
    defineGame({ ...base, systems: [(w) => w.set(Purse, { coins })] });
  const [empty, full] = [0, 5].map((coins) => simulate(earning(coins)).step().save());
  assert.equal(resume(defineGame(base), empty).tick, 1);
  assert.throws(() => resume(defineGame(base), full), /Purse holds data/);
});

Deno.test("wider types, fields at their default and presentation do not block", () => {
  const Pet = defineComponent("Pet", { hp: "f64", mood: ["calm", "sad", "glad"] });
  assert.deepEqual(petOf(resume(keeping(Pet), saveOf()), Pet), { hp: 300, mood: "glad" });

  const look = (name: string, schema: Schema) =>
    defineComponent(name, schema, { presentation: true });
  const Old = look("Look", { hat: ["none", "cap"], glow: "u8" }),
    New = look("Look", { hat: ["none"] });
  const text = simulate(keeping(Old, { hat: "cap", glow: 3 })).step(5).save();
  assert.deepEqual(petOf(resume(keeping(New), text), New), { hat: "none" });
  assert.equal(resume(keeping(look("Style", {})), text).tick, 5);
});

Deno.test("a save opens for its own game among namesakes, at once if the game has been played", () => {
  let ticks = 0;
  const Egg = defineComponent("Egg", { age: "u16" });
  defineComponent("Egg", { colour: "text" });
  const make = () => {
    const game = keeping(Egg, { age: 3 }, {}, 40);
    return defineGame({ ...game, systems: [...game.systems, () => void ticks++] });
  };
  const game = make(), text = simulate(game).step(500).save();
  ticks = 0;
  assert.deepEqual([petOf(resume(game, text), Egg), ticks], [{ age: 3 }, 0]);
  assert.deepEqual([petOf(resume(make(), text), Egg), ticks], [{ age: 3 }, 40]);
});

Deno.test("migrate carries over components, fields, names, singletons, settings and actions", () => {
  const Tally = defineSingleton("Tally", { n: "u8" });
  const Pet = defineComponent("Pet", { hp: "u16", mood });
  const old = keeping(Pet, { hp: 300, mood: "glad" }, {
    settings: { pace: 1 },
    actions: { hop: {}, wave: {} },
    setup: (world) => world.set(Tally, { n: 4 }),
  });
  const text = simulate(old, { settings: { pace: 3 } }).press("hop").press("wave").step(5).save();

  const Score = defineSingleton("Score", { points: "u32" });
  const Animal = defineComponent("Animal", { health: "u8", mood: ["calm", "happy"] });
  const options = {
    settings: { speed: 1 },
    actions: { jump: {} },
    setup: (w: World) => void w.get(Score),
  };
  assert.throws(() => resume(keeping(Animal, {}, options), text), /Unknown action "hop"/);
  const game = keeping(Animal, {}, {
    ...options,
    migrate({ components, singletons, settings, actions }) {
      if (!components.Pet) return;
      components.Animal = components.Pet;
      delete components.Pet;
      for (const values of components.Animal.values()) {
        values.health = Number(values.hp) / 10;
        delete values.hp;
        if (values.mood === "glad") values.mood = "happy";
      }
      singletons.Score = { points: Number(singletons.Tally.n) * 100 };
      delete singletons.Tally;
      settings.speed = settings.pace;
      actions.hop = "jump";
      delete actions.wave;
    },
  });
  const first = resume(game, text);
  for (const run of [first, resume(game, first.step().save())]) {
    assert.deepEqual(
      [petOf(run, Animal), run.world.get(Score), run.settings, run.world.input.held("jump")],
      [{ health: 30, mood: "happy" }, { points: 400 }, { speed: 3 }, true],
    );
  }
  assert.throws(() => first.record(), /history no longer replays/);
});

Deno.test("what migrate leaves is checked too", () => {
  const Pet = defineComponent("Pet", { hp: "u16", mood }), text = saveOf();
  const editing = (edit: Edit) =>
    keeping(Pet, {}, { migrate: ({ components }) => edit(components.Pet) });
  const cases: [Edit, RegExp][] = [
    [(pets) => pets.forEach((pet) => pet.hp = -1), /does not fit.*Pet\.hp must be/],
    [(pets) => pets.forEach((pet) => pet.hp = NaN), /cannot be migrated: Pet\.hp must be/],
    [(pets) => pets.set(99 as Entity, {}), /cannot be migrated: Pet is given to 99/],
  ];
  for (const [edit, message] of cases) assert.throws(() => resume(editing(edit), text), message);
});

Deno.test("after a new first enum name a save keeps its values, and seeking back says why it cannot", () => {
  for (const from of [0, 2]) {
    const Old = defineComponent("Bird", { mood });
    const New = defineComponent("Bird", { mood: ["sad", ...mood] });
    const text = simulate(keeping(Old, { mood: "calm" }, {}, from)).step(100).save();
    const game = keeping(New, { mood: "calm" }, {}, from), run = resume(game, text).step(100);
    const why = /The default of Bird\.mood was "calm", and is now "sad"/, hash = run.hash();
    assert.throws(() => run.seek(70), why);
    assert.throws(() => run.record(), why);
    assert.deepEqual([run.tick, run.hash()], [200, hash]);
    assert.deepEqual(petOf(resume(game, run.seek(150).save()), New), { mood: "calm" });
  }
});

Deno.test("a replay that ends on another score diverges, and a save keeps the old default", () => {
  const withLives = (n: number) => {
    const Lives = defineSingleton("Lives", { n: "u8" }, { defaults: { n } });
    const score = (world: World) => world.get(Lives).n;
    return defineGame({ ...base, systems: [(world) => void score(world)], score });
  };
  const run = simulate(withLives(3)).step(100);
  assert.equal(replay(withLives(3), run.record()).score, 3);
  assert.throws(
    () => replay(withLives(99), run.record()),
    (error) =>
      error instanceof DivergenceError && error.tick === 100 &&
      error.message.includes("The score was 3, and is now 99"),
  );
  assert.equal(resume(withLives(99), run.save()).score, 3);
  // A run that took another course is not held to the old score.
  const other = replay(withLives(99), run.record(), { tick: 50 }).step(70);
  assert.equal(other.seek(0).seek(120).score, 99);
});

Deno.test("a setting that is gone is dropped, and a null that stood for Infinity plays as null", () => {
  const old = defineGame({ ...base, settings: { pace: 1, lives: Infinity } });
  const text = resealed(simulate(old).step().save().replace("1e999", "null"));
  const game = defineGame({ ...base, settings: { lives: Infinity } });
  for (const open of [replay, resume]) assert.deepEqual(open(game, text).settings, { lives: null });
});
