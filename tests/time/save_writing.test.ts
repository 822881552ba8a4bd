import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  defineComponent,
  defineEvent,
  defineGame,
  defineSingleton,
  Position,
  query,
  replay,
  resume,
  simulate,
  Velocity,
  type World,
  write,
} from "@quadrille/core";
import { MAX_EVENTS } from "../../src/time/input_log.ts";
import { resealed } from "../support/files/mutate.ts";

const base = { name: "writing", field: { width: 9, height: 9 }, systems: [] };
const Thing = defineComponent("Thing", {
  single: "f32",
  double: "f64",
  place: "cells",
  mood: ["calm", "glad"],
  on: "bool",
  friend: "entity",
  note: "text",
  path: { list: "cells" },
  weights: { list: "f64" },
});
const things = query(write(Thing));

/** A run in which `count` things have had raw values written to one column. */
function written(column: string, valueAt: (i: number) => unknown, count = 1) {
  const game = defineGame({
    ...base,
    setup(world) {
      for (let i = 0; i < count; i++) world.spawn(Thing());
      world.columns(things, (ids, thing) => {
        for (let i = 0; i < count; i++) Reflect.get(thing, column)[ids[i]] = valueAt(i);
      });
    },
  });
  return { game, run: simulate(game).step() };
}
const valuesOf = ({ world }: { world: World }) =>
  [...world.each(Thing)].map((entity) => world.get(entity, Thing));

Deno.test("a raw value that a save could not give back is refused by name", () => {
  const cases: [string, unknown][] = [
    ["single", NaN],
    ["double", -Infinity],
    ["mood", 2],
    ["on", 2],
    ["friend", -1],
    ["friend", 1.5],
    ["note", 7],
    ["note", undefined],
    ["path", "far"],
    ["path", [1 / 7]],
    ["weights", [1, NaN]],
  ];
  for (const [column, value] of cases) {
    const { run } = written(column, () => value);
    assert.throws(() => run.save(), new RegExp(`cannot be saved\\. .*Thing\\.${column} `));
  }
  const { run } = written("double", (i) => i === 1500 ? NaN : i, 2000);
  assert.throws(() => run.save(), /Thing\.double must be a finite number, not NaN/);
});

Deno.test("any sound raw value comes back exactly, as text or as bytes", async () => {
  const finite = { noNaN: true, noDefaultInfinity: true };
  const odd = fc.constantFrom("\u2028\u2029", "\ud800", "\r\n\0", "\ufeff ", '{"run":9}', "蛇");
  const columns = {
    single: fc.oneof(fc.float(finite), fc.constantFrom(-0, 3.4028234e38)),
    double: fc.oneof(fc.double(finite), fc.constantFrom(-0, 0)),
    placeUnits: fc.oneof(fc.integer(), fc.constantFrom(2 ** 31 - 1, -(2 ** 31))),
    mood: fc.nat(1),
    note: fc.oneof(fc.string(), odd),
    weights: fc.array(fc.oneof(fc.double(finite), fc.constant(-0)), { maxLength: 3 }),
  };
  for (const [column, value] of Object.entries(columns)) {
    for (const count of [60, 2500]) {
      const values = await fc.sample(value as fc.Arbitrary<unknown>, {
        seed: count,
        numRuns: count,
      });
      const { game, run } = written(column, (i) => values[i], count), text = run.save();
      assert.deepEqual(valuesOf(resume(game, text)), valuesOf(run));
      assert.doesNotMatch(text, /[\u2028\u2029\ufeff]/);
    }
  }
});

Deno.test("many varied numbers take little more than their bytes, and are checked on opening", () => {
  const { game, run } = written("double", (i) => 1 / (i + 3), 20_000), text = run.save();
  assert.ok(text.length < 20_000 * 11, `${text.length} bytes`);
  const forged = resealed(text.replace(/"bytes":".{12}/, '"bytes":"////////////'));
  assert.throws(() => resume(game, forged), /\(snapshot\): Thing\.double must be a finite number/);
});

Deno.test("a wide component on a late entity opens, and a world past a limit is refused on saving", () => {
  const wide = (fields: number) => {
    const names = Array.from({ length: fields }, (_, i) => [`f${i}`, "u8"] as const);
    const Wide = defineComponent("Wide", Object.fromEntries(names));
    return defineGame({
      ...base,
      setup(world) {
        for (let i = 0; i < 50_000; i++) world.spawn();
        world.spawn(Wide({ f1: 7 }));
      },
    });
  };
  const game = wide(500), text = simulate(game).save();
  assert.equal(resume(game, text).save(), text);
  const forged = resealed(text.replace('"has":[{"run":50001', '"has":[{"run":2000000'));
  assert.throws(() => resume(game, forged), /a save holds at most 256 MB/);
  // It is the bytes that count, and each of these takes three.
  const { run } = written("note", () => "蛇".repeat(11 * 2 ** 20));
  assert.throws(
    () => run.save(),
    /cannot be saved\. It would take 34 MB, and a file is at most 32/,
  );
});

const Count = defineSingleton("Count", { ticks: "u32" });
const count = (world: World) => world.set(Count, { ticks: world.get(Count).ticks + 1 });

Deno.test("past the limit of inputs a save is of the present, and no replay is passed off", () => {
  let broken = false;
  const game = defineGame({
    ...base,
    actions: { tap: {} },
    systems: [count, () => assert.ok(!broken)],
  });
  const run = simulate(game), taps = Array(2 ** 13).fill("tap");
  for (let i = 0; i < MAX_EVENTS / 2 ** 14 + 2; i++) run.send(...taps).step();
  assert.deepEqual([run.tick, run.length], [66, 64]);
  assert.throws(() => run.record(), /cannot be recorded.*after tick 64/);
  const text = run.autosave();
  assert.throws(() => replay(game, text), /its last 2 ticks were past the limit/);
  const again = resume(game, resume(game, text).step(5).save());
  assert.deepEqual([again.tick, again.hash()], [71, run.step(5).hash()]);
  assert.equal(again.seek(1).step(80).seek(71).world.get(Count).ticks, 71);
  broken = true;
  assert.throws(() => run.step());
  assert.throws(() => run.save(), /part of the way through a tick/);
});

Deno.test("an autosave is of the present, in a small world and in a large one", () => {
  for (const entities of [1, 3000]) {
    const game = defineGame({
      ...base,
      setup: (world) => Array.from({ length: entities }, () => world.spawn(Position(), Velocity())),
      systems: [count, (world) => assert.ok(!world.input.pressed("fail"))],
      actions: { fail: {} },
    });
    for (const run of [simulate(game).step(9), simulate(game).step(300)]) {
      assert.throws(() => run.turns("fail"));
      assert.equal(resume(game, run.autosave()).hash(), run.hash());
    }
  }
});

Deno.test("a save keeps the last tick's events and input events", () => {
  const Rang = defineEvent("Rang", { at: "cells", how: ["soft", "loud"], by: { list: "text" } });
  const game = defineGame({
    ...base,
    actions: { ring: {}, aim: {} },
    systems: [(world) => world.emit(Rang, { at: world.tick / 3, how: "loud", by: ["me"] })],
  });
  const run = simulate(game).step().send("ring", { action: "aim", type: "point", x: 1, y: 2 });
  const { world } = resume(game, run.step().save());
  assert.deepEqual(world.events(Rang), [{ at: 2 / 3, how: "loud", by: ["me"] }]);
  assert.deepEqual(world.input.events, run.world.input.events);
  assert.ok(world.input.pressed("ring"));
});

Deno.test("a save holds what was changed between ticks, even at tick 0, but not what was only looked at", () => {
  const Added = defineComponent("Added", { n: "u8" }),
    game = defineGame(base),
    run = simulate(game);
  run.world.spawn(Added({ n: 4 }));
  run.world.get(Count);
  assert.doesNotMatch(run.save(), /Count/);
  assert.equal(resume(game, run.save()).step(3).seek(0).hash(), run.hash());
});

Deno.test("settings come back as they were, or are refused by name", () => {
  const game = defineGame({ ...base, settings: { lives: Infinity, range: [-Infinity, 1] } });
  const run = simulate(game);
  for (const { settings } of [run, replay(game, run.record()), resume(game, run.save())]) {
    assert.deepEqual(settings, { lives: Infinity, range: [-Infinity, 1] });
  }
  assert.throws(() => simulate(game, { settings: { range: [NaN] } }), /settings\.range\[0\].*NaN/);
  const doubling = defineGame({
    ...base,
    settings: { speed: 1 },
    checkSettings: ({ speed }) => ({ speed: speed * 2 }),
  });
  assert.throws(() => simulate(doubling).record(), /changes the setting speed/);
});
