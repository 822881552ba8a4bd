import assert from "node:assert/strict";
import {
  arrows,
  createRandom,
  defineComponent,
  defineGame,
  DIRECTIONS,
  DivergenceError,
  type GameOptions,
  replay,
  resume,
  simulate,
  Sprite,
  type World,
} from "@quadrille/core";
import skline from "../../games/skline/game.ts";
import { crash } from "../../games/skline/line.ts";

import { STORED } from "../replays/stored.ts";
import { resealed } from "../support/files/mutate.ts";

const Old = defineComponent("Walker", {
  steps: "u16",
  mood: ["calm", "glad"],
  path: { list: "cells" },
  note: "text",
});
function walkers(
  Walker: typeof Old,
  options: Partial<GameOptions<object>> = {},
  stride = (_: World) => 1,
) {
  return defineGame({
    name: "walk",
    field: { width: 1, height: 1 },
    actions: arrows,
    setup(world) {
      world.despawn(world.spawn());
      world.spawn(Walker({ mood: "glad", path: [1 / 3], note: "a\nb" }), Sprite("hero"));
    },
    systems: [(world) => {
      const walker = world.only(Walker), { steps } = world.get(walker, Walker);
      world.set(walker, Walker, { steps: steps + stride(world) + +world.input.held("up") });
    }],
    ...options,
  });
}
const game = walkers(Old),
  run = simulate(game, { seed: 9 }).step(10).press("up").step(190),
  file = run.record();

Deno.test("the stored replays and saves reach their hashes", () => {
  for (const { game, replayText, saveText, hash } of STORED) {
    assert.deepEqual([
      replay(game, replayText).hash(),
      replay(game, saveText).hash(),
      resume(game, saveText).hash(),
    ], [hash, hash, hash]);
  }
});

Deno.test("each kind of bad file gets its own message", () => {
  const cases: [string, RegExp][] = [
    ["hello", /^a\.replay is not a Quadrille replay/],
    [file.slice(0, -30), /^a\.replay is cut short: it stops at line 12/],
    [file.replace("seed 9", "seed 8"), /^a\.replay has been edited or damaged/],
    [
      file.replace("replay 2", "replay 3"),
      /^a\.replay is in replay format 3, from a newer Quadrille/,
    ],
    [simulate(skline).record(), /^a\.replay is of another game: "skline", not "walk"/],
    [
      simulate(walkers(Old, { version: 3 })).record(),
      /^a\.replay needs a newer walk: it uses version 3/,
    ],
    [
      resealed(file.replace("inputs 11A", "inputs 11A?")),
      /^a\.replay, line 10 \(inputs\): at character 4, "\?" is not an input/,
    ],
  ];
  for (const [text, message] of cases) {
    assert.throws(() => replay(game, text, { fileName: "a.replay" }), { message });
  }
});

Deno.test("line ends, a byte order mark and stray spaces are no edit", () => {
  assert.equal(replay(game, `\ufeff${file.replaceAll("\n", " \r\n\r\n")}`).hash(), run.hash());
});

Deno.test("a replay that diverges says where, unless the rules keep its version's way", () => {
  const changed = walkers(Old, {}, (world) => world.tick > 100 ? 2 : 1);
  assert.throws(
    () => replay(changed, file),
    (error) =>
      error instanceof DivergenceError && error.tick === 128 && error.lastAgreed === 64 &&
      error.message.includes("128 in Walker,"),
  );
  const corrected = walkers(Old, { version: 2 }, (world) => world.version >= 2 ? 2 : 1);
  assert.equal(replay(corrected, file).hash(), run.hash());
});

Deno.test("new sprites, fields, enum names and actions leave replays and saves valid", () => {
  const New = defineComponent("Walker", {
    luck: "f32",
    note: "text",
    mood: ["calm", "sad", "glad"],
    steps: "u32",
    path: { list: "cells" },
  }, { defaults: { luck: 0.5 } });
  const later = walkers(New as unknown as typeof Old, { actions: { jump: {}, ...arrows } });
  const restyled = defineGame({
    ...later,
    setup: (
      world,
    ) => (later.setup!(world, {}), world.set(world.only(Sprite), Sprite, { name: "coin" })),
  });
  for (const opened of [replay(restyled, file), resume(restyled, run.save())]) {
    assert.equal(opened.hash(), run.hash());
    assert.deepEqual(opened.world.get(opened.world.only(New), New), {
      luck: 0.5,
      note: "a\nb",
      mood: "glad",
      steps: 390,
      path: [1 / 3],
    });
  }
});

Deno.test("a save opens without playing a tick, and keeps components that the game has yet to use", () => {
  const [Before, After] = [
    defineComponent("Late", { n: "u8" }),
    defineComponent("Late", { extra: "bool", n: "u16" }),
  ];
  let ticks = 0;
  const count = () => void ticks++;
  const late = (Late: typeof Before) =>
    defineGame({
      name: "late",
      field: { width: 1, height: 1 },
      systems: [count, (world) => void (world.tick === 3 && world.spawn(Late({ n: 7 })))],
    });
  const saved = simulate(late(Before)).step(1000);
  ticks = 0;
  const { world } = resume(late(After as unknown as typeof Before), saved.save());
  assert.deepEqual([ticks, world.hash()], [0, saved.hash()]);
  assert.deepEqual(world.get(world.only(After), After), { extra: false, n: 7 });
});

Deno.test("an hour of SkLine, at three key presses a second, is under 100 kB", () => {
  const undying = defineGame({
    ...skline,
    systems: skline.systems.filter((system) => system !== crash),
  });
  const hour = simulate(undying), random = createRandom(2);
  while (hour.tick < 36_000) {
    const way = random.pick(DIRECTIONS);
    hour.press(way).step(random.range(1, 2)).release(way).step(random.range(1, 2));
  }
  const { length } = hour.record();
  assert.ok(hour.timeline.history.log.size > 21_600 && length < 100_000, `${length} bytes`);
});

Deno.test("a replay cannot play on after the game has ended", () => {
  const brief = walkers(Old, {}, (world) => (world.tick === 5 && world.end("lost"), 1));
  const stretched = resealed(simulate(brief).step(100).record().replace("ticks 5", "ticks 50"));
  assert.throws(
    () => replay(brief, stretched),
    (error) => error instanceof DivergenceError && error.tick === 6,
  );
});
