import assert from "node:assert/strict";
import {
  checksum,
  createRandom,
  type EventType,
  replay,
  resume,
  simulate,
  World,
} from "../../mod.ts";
import { STATE } from "../../src/core/state.ts";
import { eventsOf } from "../../src/time/rules.ts";
import { EVENTS, everythingGame } from "../support/everything.ts";
import { randomMove } from "../support/games.ts";

const TICKS = 40, GAMES = 16;

const stateOf = (world: World) => ({
  hash: world.hash(),
  checksum: checksum(world),
  events: Object.values(EVENTS).map((type) => world.events(type as EventType)),
});

Deno.test("straight play equals a seek, a save and resume, and play with no caches", () => {
  const seen = new Set<string>();
  for (let seed = 0; seed < GAMES; seed++) {
    const game = everythingGame(seed), random = createRandom(seed);
    const run = simulate(game, { seed, checkWrites: seed % 4 === 0 }), start = run.world.snapshot();
    const states = [stateOf(run.world)], moves = [], saves = new Map<number, string>();
    while (run.tick < TICKS) {
      moves.push(random.float() < 0.5 ? [randomMove(run, game, random)] : []);
      states.push(stateOf(run.send(...moves.at(-1)!).step().world));
      if (random.float() < 0.06) saves.set(run.tick, run.save());
      Object.keys(EVENTS).forEach((name, i) => states.at(-1)!.events[i].length && seen.add(name));
    }
    const check = (how: string, world: World) =>
      assert.deepEqual(
        stateOf(world),
        states[world.tick],
        `seed ${seed}, tick ${world.tick}, ${how}`,
      );

    check("replayed", replay(game, run.record()).world);
    for (let i = 0; i < 4; i++) check("after a seek", run.seek(random.range(0, TICKS)).world);

    for (const [tick, text] of saves) {
      const resumed = resume(game, text);
      check("resumed", resumed.world);
      for (const move of moves.slice(tick, tick + 8)) {
        check("after resuming", resumed.send(...move).step().world);
      }
    }

    // Each tick is played in a new world, whose indexes also go after every system.
    const { systems } = everythingGame(seed, (world) => {
      world[STATE].flush?.();
      world[STATE].derived.clear();
    });
    let snapshot = start;
    for (const move of moves) {
      const world = new World({
        field: game.field as never,
        actions: Object.keys(game.actions),
        checkOrder: false,
      });
      world.restore(snapshot);
      world.step(systems, eventsOf(move));
      check("with no caches", world);
      snapshot = world.snapshot();
    }
  }
  assert.deepEqual(seen, new Set(Object.keys(EVENTS)));
});
