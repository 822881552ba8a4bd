import assert from "node:assert/strict";
import {
  attach,
  Attachment,
  bodiesAt,
  Body,
  defineCache,
  defineComponent,
  defineGame,
  defineGrid,
  defineRooms,
  defineSingleton,
  fadeOf,
  GridMover,
  growTrail,
  movement,
  pausable,
  Position,
  RoomEntered,
  simulate,
  solidAt,
  tileLayers,
  Trail,
  tween,
  Velocity,
  World,
} from "@quadrille/core";
import { Tween } from "../../components/tween.ts";
import { STATE } from "../../src/core/state.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { Stage } from "../../src/render/stage.ts";
import { Hero, Rooms, wander } from "../support/everything/rooms.ts";

function goTo(run: { world: World; step(n: number): unknown }, room: "hall" | "loop" | "cave") {
  Rooms.go(run.world, room, { fade: 0, at: { x: 8.5, y: 5 } });
  run.step(1);
}

Deno.test("tiles and solids stay behind, and caches follow the field without piling up", () => {
  const run = simulate(wander).step(), { world } = run;
  const area = defineCache([], ({ field }) => field.width * field.height);
  const watchers = () => world[STATE].registry.stores.flatMap(({ watchers }) => watchers).length;
  assert.ok(solidAt(world, { x: 5, y: 9 }) && area(world) === 160);
  const before = watchers();
  goTo(run, "loop");
  assert.deepEqual([tileLayers(world).names, solidAt(world, { x: 5, y: 9 })], [[], undefined]);
  goTo(run, "cave");
  assert.ok(solidAt(world, { x: 5, y: 13 }) && !solidAt(world, { x: 5, y: 9 }));
  assert.equal(area(world), 126);
  // It is seen across the joined edge only if the index knows the new width.
  const edge = world.spawn(Position.at(8.5, 11), Body());
  assert.ok(bodiesAt(world, { x: 0.25, y: 11.5 }).includes(edge));
  for (let i = 0; i < 9; i++) goTo(run, "hall");
  assert.ok(watchers() <= before);
  assert.deepEqual([world.count(Hero), world.count(Attachment)], [1, 1]);
});

Deno.test("a stage follows the field, and nothing glides into a room, even of equal size", async () => {
  const run = simulate(wander).step(), { world } = run, hero = world.only(Hero);
  const stage = new Stage(wander, world, {}, await Atlas.load(wander.sprites));
  const sprites = () => stage.compose({ width: 160, height: 140 }, 0).field.tables.at(-2)!;
  stage.keepAsPrevious();
  const start = world.snapshot(), { x, y } = world.get(hero, Position);
  Rooms.go(world, "loop", { fade: 0, at: { x: x + 0.5, y } });
  run.step();
  assert.equal(sprites().previousX[hero], sprites().x[hero]);
  assert.equal(sprites().spanX, 16 * 7200);
  goTo(run, "cave");
  assert.equal(stage.naturalCamera().height, 14);
  world.restore(start);
  assert.deepEqual([sprites().spanX, stage.naturalCamera().height], [0, 10]);
});

const Player = defineComponent("RoomTestPlayer"),
  Pet = defineComponent("RoomTestPet", { size: "u8" });
const Gold = defineSingleton("RoomTestGold", { count: "u8" });
const Keys = defineSingleton("RoomTestKeys", { count: "u8" }, { defaults: { count: 1 } });
const Two = defineRooms({
  a: { field: { width: 20, height: 20 } },
  b: { field: { width: 40, height: 30 } },
}, { keep: [Player], reset: [Keys], fade: 2 });
const two = defineGame({
  name: "two",
  field: Two.field,
  setup: Two.start,
  systems: [Two.system, ...pausable(movement)],
});

Deno.test("what is kept takes its children, tail and tweens along, and the rest goes", () => {
  const run = simulate(two), { world } = run;
  const player = world.spawn(Player(), Position.at(5, 5), Trail());
  const sword = attach(world, world.spawn(Pet()), player, { x: 1 });
  const tail = growTrail(world, player, "far", Position.at(4, 5));
  const pet = world.spawn(Pet(), Position.at(1, 1)), stray = world.spawn(Pet());
  for (const each of [sword, stray]) tween(world, each, Pet, { size: 9 }, { ticks: 50 });
  tween(world, player, Position, { x: 9 }, { ticks: 50 });
  world.set(Gold, { count: 7 });
  world.set(Keys, { count: 7 });
  Two.go(world, "b", { at: { x: 30, y: 25 }, keep: [pet, Keys] });
  run.step(2);
  assert.deepEqual([player, sword, tail, pet].map((each) => world.get(each, Position).x), [
    30,
    31,
    29,
    30,
  ]);
  assert.deepEqual([world.alive(stray), world.get(world.only(Tween), Tween).target], [
    false,
    sword,
  ]);
  assert.equal(world.get(Keys).count, 7);
  Two.go(world, "a");
  run.step(2);
  assert.deepEqual([world.alive(pet), world.get(Gold).count, world.get(Keys).count], [false, 7, 1]);
});

Deno.test("what moves by cells arrives on one, and a grid is reset if it is listed", () => {
  const Maze = defineGrid("RoomTestMaze", [".", "#"]);
  const One = defineRooms({ a: { field: Two.field } }, { keep: [Player], reset: [Maze], fade: 0 });
  const world = new World({ field: One.field });
  One.start(world);
  Maze(world).load("#.");
  const movers = [GridMover(), Body({ cell: true })].map((part) =>
    world.spawn(Player(), Position(), part)
  );
  One.go(world, "a", { at: { x: 2.9, y: 3.1 } });
  world.step([One.system]);
  for (const each of movers) assert.deepEqual(world.get(each, Position), { x: 3, y: 3 });
  assert.deepEqual(Maze(world).rows, []);
});

Deno.test("the game waits through a fade, but for the tick on which the room is entered", () => {
  const run = simulate(two), { world } = run;
  const player = world.spawn(Player(), Position(), Velocity.of(1, 0));
  assert.deepEqual(run.step().world.events(RoomEntered), [{ room: "a", from: "" }]);
  assert.deepEqual([Two.go(world, "b"), Two.go(world, "a")], [true, false]);
  const seen = [1, 2, 3, 4, 5].map(() => {
    run.step();
    const entered = world.events(RoomEntered).map(({ from, room }) => from + room);
    return [fadeOf(world), world.field.width, world.get(player, Position).x, ...entered];
  });
  assert.deepEqual(seen, [[0.5, 20, 1], [1, 40, 2, "ab"], [0.5, 40, 2], [0, 40, 2], [0, 40, 3]]);
});

Deno.test("a world with no rooms gains nothing from them, and slips are named at once", () => {
  const plain = new World({ field: { width: 3, height: 3 } }), { field } = plain;
  plain.restore(plain.snapshot());
  assert.ok(plain.field === field && plain[STATE].registry.stores.length === 0);
  const { world } = simulate(two), hash = world.hash();
  assert.throws(() => Two.go(world, "c" as "a"), /Unknown room "c": use a, b/);
  assert.throws(() => Two.go(world, "b", { at: "door" }), /Unknown b object "door"/);
  assert.throws(() => Two.go(world, "b", { at: { x: NaN, y: 0 } }), /at is a point/);
  assert.equal(world.hash(), hash);
  assert.throws(() => defineRooms({ a: {} }), /Room "a": It needs/);
  assert.throws(
    () => defineRooms({ a: { field } }, { keep: [Gold as never] }),
    /unless they are in reset/,
  );
  assert.throws(() => simulate({ ...two, setup() {} }).step(), /call the rooms' start/);
});
