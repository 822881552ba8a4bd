import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  arrows,
  defineComponent,
  defineGame,
  defineSingleton,
  Position,
  query,
  replay,
  resume,
  simulate,
  SystemError,
  Timer,
  timers,
  type World,
  write,
} from "@quadrille/core";
import { checkPurity, PurityError } from "@quadrille/core/testing";
import sokoban from "../../games/sokoban/game.ts";
import { GAMES, playAbout } from "../support/games/games.ts";

for (const game of GAMES) {
  Deno.test(`${game.name}: seeking to any tick, in any order, gives the hash of playing straight there`, async () => {
    await fc.assert(
      fc.property(
        fc.nat(),
        fc.array(fc.nat(700), { minLength: 12, maxLength: 20 }),
        (seed, ticks) => {
          const hashes: string[] = [],
            live = playAbout(game, seed, 700, (run) => hashes.push(run.hash()));
          for (
            const run of [replay(game, live.record(), { tick: 0 }), resume(game, live.save()), live]
          ) {
            for (const tick of ticks.flatMap((tick) => [tick, Math.max(0, tick - 1)])) {
              assert.equal(run.seek(tick).hash(), hashes[tick]);
            }
          }
        },
      ),
      { seed: 4, numRuns: 2 },
    );
  });

  Deno.test(`${game.name}: a save continues exactly, and its rules are pure`, () => {
    const straight = playAbout(game, 5, 300), resumed = resume(game, straight.save());
    assert.equal(resumed.autoplay(300).hash(), straight.autoplay(300).hash());
    assert.equal(replay(game, resumed.record()).hash(), straight.hash());
    assert.ok(checkPurity(game, { ticks: 120 }) > 0);
  });
}

const Dice = defineSingleton("Dice", { roll: "f64" });
const Mark = defineComponent("Mark");
const tiny = (...systems: ((world: World) => void)[]) =>
  defineGame({
    name: "tiny",
    field: { width: 2, height: 2 },
    actions: arrows,
    systems,
    setup: (world) => void world.spawn(Mark(), Position(), Timer.after(9)),
  });
const roll = (world: World) =>
  world.set(Dice, { roll: world.random.float() + +world.input.held("up") });

Deno.test("playing on from an earlier tick replaces the future, and marks the run as rewound", () => {
  const run = simulate(tiny(roll)).step(300).press("up").step(400);
  assert.deepEqual([run.seek(100).seek(700).rewound, replay(tiny(roll), run.record()).rewound], [
    false,
    false,
  ]);
  run.seek(290).step(310);
  assert.deepEqual([run.length, run.rewound, replay(tiny(roll), run.record()).rewound], [
    600,
    true,
    true,
  ]);
  assert.equal(run.seek(520).hash(), simulate(tiny(roll)).step(520).hash());
  assert.throws(() => run.seek(601), /from 0 to 600/);
});

Deno.test("undo brings back the random numbers and the timers", () => {
  const run = simulate(tiny(roll, timers)).step(2),
    before = run.hash(),
    after = run.turns("left").hash();
  assert.equal(run.undo().hash(), before);
  assert.equal(run.turns("left").hash(), after);
});

Deno.test("undo and redo go by move, past blocked steps and across a restart", () => {
  const run = simulate(sokoban, { settings: { board: "#######\n#@$  .#\n#######" } }),
    row = () => run.text().split("\n")[1];
  const start = run.hash();
  assert.equal(run.turns("right", "up", "right", "down").reset().hash(), start);
  assert.deepEqual([1, 2, 3, 4].map(() => (run.undo(), row())), [
    "#  @$.#",
    "# @$ .#",
    "#@$  .#",
    "#@$  .#",
  ]);
  assert.deepEqual([1, 2, 3, 4].map(() => (run.redo(), row())), [
    "# @$ .#",
    "#  @$.#",
    "#@$  .#",
    "#@$  .#",
  ]);
  assert.deepEqual([run.undo().turns("right").status, run.undo().status], ["won", "playing"]);
});

Deno.test("a system that throws leaves the last good tick, and its replay throws the same", () => {
  function fragile(world: World) {
    if (world.input.pressed("down")) throw new Error("ouch");
  }
  const game = tiny(roll, fragile), run = simulate(game).step(300), good = run.hash();
  const isIt = (error: unknown) =>
    error instanceof SystemError && error.message === "System fragile failed on tick 301: ouch";
  assert.throws(() => run.turns("down"), isIt);
  assert.deepEqual([run.tick, run.hash()], [300, good]);
  assert.throws(() => replay(game, run.record()), isIt);
  assert.equal(resume(game, run.save()).hash(), good);
});

Deno.test("snapshots stay within their budget in a large world, and seeking still works", () => {
  const Wide = defineComponent(
    "Wide",
    Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`f${i}`, "f64"] as const)),
  );
  // Snapshots share what did not change, so each page of each column changes between them.
  const stir = (world: World) =>
    world.tick % 256 === 0 && world.columns(query(write(Wide)), (ids, wide) => {
      for (const column of Object.values(wide)) {
        for (let i = 0; i < ids.length; i += 100) column[ids[i]]++;
      }
    });
  const game = defineGame({
    ...tiny(roll),
    systems: [...tiny(roll).systems, stir],
    setup: (world) => Array.from({ length: 4000 }, () => world.spawn(Wide())),
  });
  const run = simulate(game).step(12_345), then = run.world.get(Dice).roll;
  assert.equal(run.step(20_000).seek(12_345).world.get(Dice).roll, then);
  const megabytes = run.timeline.checkpoints.bytes / 2 ** 20;
  assert.ok(megabytes > 32 && megabytes <= 96, `${megabytes} MB, of the 390 that it took in all`);
});

Deno.test("the purity check names the tick, the system and the component", () => {
  let calls = 0, last = 0;
  const seen = new WeakSet<World>();
  const sources: Record<string, (world: World) => number> = {
    "Math.random": () => Math.random(),
    "a coin toss": () => +(Math.random() < 0.5),
    "Date.now": () => Math.floor(Date.now() / 1000),
    "new Date": () => new Date().getTime(),
    "performance.now": () => Math.floor(performance.now() / 1000),
    "a counter": () => calls++,
    "a remembered value": (world) => [last, last = world.tick][0],
  };
  const expectBlame = (game: ReturnType<typeof tiny>, expected: unknown[], name: string) =>
    assert.throws(() => checkPurity(game), (error) => {
      assert.ok(error instanceof PurityError, name);
      assert.deepEqual([error.tick, error.system, error.component], expected, name);
      return true;
    });
  for (const [name, source] of Object.entries(sources)) {
    const guilty = (world: World) =>
      void (world.tick >= 5 && world.set(Dice, { roll: source(world) }));
    const copies = (world: World) =>
      world.set(world.only(Mark), Position, { x: world.get(Dice).roll % 1000 });
    expectBlame(tiny(timers, guilty, copies), [5, "guilty", "Dice"], name);
  }
  const cached = (
    world: World,
  ) => (world.set(Dice, { roll: +seen.has(world) }), void seen.add(world));
  expectBlame(tiny(cached), [2, "cached", "Dice"], "state kept beside the world");
  expectBlame(
    defineGame({ ...tiny(), setup: (world) => world.set(Dice, { roll: Math.random() }) }),
    [0, "setup", "Dice"],
    "setup",
  );
  assert.equal(checkPurity(tiny(roll, timers), { ticks: 50 }), 50);
  assert.ok(
    Math.abs(Date.now() - performance.timeOrigin - performance.now()) < 60_000,
    "the clocks are put back",
  );
});
