import assert from "node:assert/strict";
import {
  checksum,
  Contact,
  createRandom,
  type EventType,
  type Game,
  MenuChosen,
  replay,
  resume,
  RoomEntered,
  simulate,
  World,
} from "../../mod.ts";
import { STATE } from "../../src/core/state.ts";
import { eventsOf } from "../../src/time/rules.ts";
import { EVENTS, everythingGame } from "../support/everything/everything.ts";
import { PATH_EVENTS, pathsGame } from "../support/everything/paths.ts";
import { platformsGame } from "../support/everything/platforms.ts";
import { wander } from "../support/everything/rooms.ts";
import { randomMove } from "../support/games/games.ts";

function dropCaches(world: World) {
  world[STATE].flush?.();
  world[STATE].derived.clear();
}

/** Straight play equals a seek, a save and resume, and play with no caches. Each of `events` must occur. */
function checkTimeTravel(
  gameOf: (seed: number) => Game,
  events: object,
  games: number,
  ticks: number,
) {
  const seen = new Set<string>();
  const stateOf = (world: World) => ({
    hash: world.hash(),
    checksum: checksum(world),
    events: Object.values(events).map((type) => world.events(type as EventType)),
  });
  for (let seed = 0; seed < games; seed++) {
    const game = gameOf(seed), random = createRandom(seed);
    const run = simulate(game, { seed, checkWrites: seed % 4 === 0 }), start = run.world.snapshot();
    const states = [stateOf(run.world)], moves = [], saves = new Map<number, string>();
    while (run.tick < ticks) {
      const acts = Object.keys(game.actions).length > 0 && random.float() < 0.5;
      moves.push(game.demo?.(run.world, {}) ?? (acts ? [randomMove(run, game, random)] : []));
      states.push(stateOf(run.send(...moves.at(-1)!).step().world));
      if (random.float() < 0.06) saves.set(run.tick, run.save());
      Object.keys(events).forEach((name, i) => states.at(-1)!.events[i].length && seen.add(name));
    }
    const check = (how: string, world: World) =>
      assert.deepEqual(
        stateOf(world),
        states[world.tick],
        `seed ${seed}, tick ${world.tick}, ${how}`,
      );

    check("replayed", replay(game, run.record()).world);
    for (let i = 0; i < 4; i++) check("after a seek", run.seek(random.range(0, ticks)).world);

    for (const [tick, text] of saves) {
      const resumed = resume(game, text);
      check("resumed", resumed.world);
      for (const move of moves.slice(tick, tick + 8)) {
        check("after resuming", resumed.send(...move).step().world);
      }
    }

    // Each tick is played in a new world, whose indexes also go after every system.
    const systems = game.systems.flatMap((system) => [system, dropCaches]);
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
  assert.deepEqual(seen, new Set(Object.keys(events)));
}

Deno.test("time travel holds for a random game of nearly every feature", () =>
  checkTimeTravel(everythingGame, EVENTS, 16, 40));

Deno.test("time travel holds for paths and grid movers", () =>
  checkTimeTravel(pathsGame, PATH_EVENTS, 2, 30));

Deno.test("time travel holds for platforms and corner slides", () =>
  checkTimeTravel(platformsGame, { Contact }, 2, 30));

Deno.test("time travel holds for rooms and menus", () =>
  checkTimeTravel(() => wander, { MenuChosen, RoomEntered }, 2, 70));
