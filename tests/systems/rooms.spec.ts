import assert from "node:assert/strict";
import {
  Body,
  checksum,
  createRandom,
  defineComponent,
  defineGame,
  defineRooms,
  fadeOf,
  Position,
  replay,
  resume,
  simulate,
  solidAt,
  Trigger,
  TriggerEnter,
  triggers,
  type World,
} from "@quadrille/core";
import { loadMap } from "@quadrille/core/maps";
import { checkPurity } from "../../entries/testing.ts";
import { Rooms, Tally, wander } from "../support/everything/rooms.ts";

function play(
  run: ReturnType<typeof simulate<Record<never, never>>>,
  until: number,
  note = () => {},
) {
  for (; run.tick < until; note()) run.send(...wander.demo!(run.world, {})).step();
  return run;
}
const stateOf = (world: World) => [world.hash(), checksum(world), world.field, fadeOf(world)];

Deno.test("seeks, saves and replays across rooms give what a straight run does", () => {
  const run = simulate(wander, { seed: 3, checkWrites: true }), states = [stateOf(run.world)];
  const visited = new Set<string>(), saves = new Map<number, string>();
  play(run, 300, () => {
    states.push(stateOf(run.world));
    visited.add(Rooms.current(run.world));
    if (run.tick % 28 === 2) saves.set(run.tick, run.save());
  });
  assert.equal(visited.size, 3);
  assert.ok(run.world.get(Tally).hits > 20 && run.world.get(Tally).visits > 8);
  const random = createRandom(1);
  for (let i = 0; i < 40; i++) {
    const tick = random.range(0, 300);
    assert.deepEqual(stateOf(run.seek(tick).world), states[tick], `tick ${tick}`);
  }
  for (const [tick, save] of saves) {
    const resumed = resume(wander, save);
    assert.deepEqual(stateOf(resumed.world), states[tick]);
    const end = Math.min(300, tick + 40);
    assert.deepEqual(stateOf(play(resumed, end).world), states[end]);
    assert.deepEqual(stateOf(resumed.seek(1).world), states[1]);
  }
  assert.deepEqual(stateOf(replay(wander, run.seek(300).save()).world), states[300]);
});

Deno.test("rooms and menus are pure", () => {
  assert.equal(checkPurity(wander, { seed: 5, ticks: 120 }), 120);
});

Deno.test("levels are rooms: one hero arrives, at its double or in a door that stays quiet", async () => {
  const sample = (name: string) => new URL(`../../docs/samples/${name}`, import.meta.url);
  const meadow = await loadMap(sample("meadow.tmx"));
  const depths = await loadMap(sample("caves.ldtk"), "Depths");
  const Player = defineComponent("MapRoomPlayer"), hero = [Player(), Body({ width: 0.5 })];
  const Maps = defineRooms({ meadow, depths }, {
    hero: Player,
    fade: 0,
    place: {
      solid: ["Walls", { value: "rock" }],
      objects: { hero, Hero: hero, coin: [Trigger()] },
    },
  });
  const game = defineGame({
    name: "levels",
    field: Maps.field,
    setup: Maps.start,
    systems: [Maps.system, triggers],
  });
  const run = simulate(game), { world } = run, player = world.only(Player);
  Maps.go(world, "depths");
  run.step();
  assert.deepEqual([world.only(Player), world.get(player, Position)], [player, { x: 0, y: 1 }]);
  assert.deepEqual([world.field.width, meadow.isPlaced(world), world.count(Trigger)], [
    4,
    false,
    0,
  ]);
  assert.ok(solidAt(world, { x: 3, y: 1 }) && !solidAt(world, { x: 0, y: 0 }));
  Maps.go(world, "meadow", { at: "coin" });
  run.step();
  assert.deepEqual(world.get(world.only(Player), Position), { x: 10.25, y: 2 });
  assert.deepEqual([world.events(TriggerEnter), world.count(Trigger)], [[], 2]);
  assert.throws(() => Maps.go(world, "meadow", { at: "cion" }), /"cion": use coin, hero/);
});
