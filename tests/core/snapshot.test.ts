import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  Alarm,
  bodiesAt,
  Body,
  collision,
  defineComponent,
  defineEvent,
  defineSingleton,
  movement,
  not,
  Overlap,
  Position,
  Timer,
  timers,
  Trigger,
  TriggerEnter,
  TriggerLeave,
  triggers,
  Velocity,
  World,
  wraparound,
} from "../../mod.ts";

const Marked = defineComponent("Marked", { by: "entity", log: { list: "u8" } });
const Tally = defineSingleton("Tally", { mix: "u32" });
const options = { field: { width: 8, height: 8, wrap: true }, actions: ["go"] };

/** Folds in the order of queries, events and look-ups, so that any difference in it shows. */
function churn(world: World) {
  const { random } = world;
  let { mix } = world.get(Tally);
  const fold = (value: number) => mix = (Math.imul(mix, 31) + value) >>> 0;
  for (const { a, b } of world.events(Overlap)) fold(a - 2 * b);
  for (const { trigger, entity } of world.events(TriggerEnter)) fold(trigger + 3 * entity);
  for (const { trigger, entity } of world.events(TriggerLeave)) fold(trigger + 5 * entity);
  for (const { entity } of world.events(Alarm)) world.despawn(entity);
  bodiesAt(world, { x: 3, y: 3 }).forEach(fold);
  fold(+world.input.held("go"));
  for (let n = random.range(0, 2); n > 0; n--) {
    const extras = [Body(), Trigger({ width: 2 }), Velocity.of(random.float() - 0.5, 0.1)];
    world.spawn(
      Position.at(random.range(0, 7), random.range(0, 7)),
      Timer.after(random.range(1, 40)),
      ...random.shuffle(extras).slice(random.range(0, 2)),
    );
  }
  const plain = [...world.each(Position, not(Marked))], marked = [...world.each(Marked)];
  if (plain.length) {
    world.add(random.pick(plain), Marked({ by: random.pick(plain), log: [mix & 255] }));
  }
  if (marked.length) world.remove(random.pick(marked), Marked);
  if (plain.length && random.float() < 0.2) world.despawn(random.pick(plain));
  world.set(Tally, { mix });
}

function play(world: World, ticks: number) {
  for (let i = 0; i < ticks; i++) {
    world.step([movement, wraparound, collision, triggers, timers, churn]);
  }
  return world;
}

Deno.test("a restored world has the original's hash 1,000 ticks later", async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.nat(150), fc.nat(150), (seed, before, elsewhere) => {
      const original = new World({ ...options, seed });
      original.step([], [{ action: "go", type: "press" }]);
      const snapshot = play(original, before).snapshot(), then = original.hash();
      const expected = play(original, 1000).hash();
      const fresh = new World(options),
        used = play(new World({ ...options, seed: seed + 1 }), elsewhere);
      for (const world of [fresh, used, original]) {
        world.restore(snapshot);
        assert.equal(world.hash(), then);
        assert.equal(play(world, 1000).hash(), expected);
      }
    }),
    { seed: 1, numRuns: 5 },
  );
});

Deno.test("a spawn after a restore gets the same handle", () => {
  const world = new World(options);
  const [first] = [1, 2, 3].map(() => world.spawn(Position()));
  world.despawn(first);
  const snapshot = world.snapshot(), handles = [world.spawn(), world.spawn()];
  for (const other of [world, new World(options)]) {
    other.restore(snapshot);
    assert.deepEqual([other.spawn(), other.spawn()], handles);
  }
});

Deno.test("a snapshot covers events, input, the rate and the status, and undoes later singletons", () => {
  const Ping = defineEvent("Ping");
  const world = new World(options);
  world.step([(w) => (w.emit(Ping), w.rate = 5, w.end("won"))], [{
    action: "go",
    type: "point",
    x: 1,
    y: 2,
  }]);
  const other = new World(options);
  other.set(Tally, { mix: 9 });
  other.restore(world.snapshot());
  assert.deepEqual(
    [
      other.events(Ping).length,
      other.input.point("go"),
      other.rate,
      other.status,
      other.tick,
      other.get(Tally).mix,
    ],
    [1, { x: 1, y: 2 }, 5, "won", 1, 0],
  );
});
