import assert from "node:assert/strict";
import {
  Alarm,
  Body,
  cutTrail,
  growTrail,
  Position,
  randomFreeCell,
  segmentsOf,
  Tile,
  Timer,
  timers,
  Trail,
  trail,
  Trigger,
  World,
} from "../../mod.ts";
import { STATE } from "../../src/core/state.ts";

function snake() {
  const world = new World({ field: { width: 2000, height: 5 } });
  const head = world.spawn(Position.at(0, 0), Trail());
  const goTo = (x: number) => (world.set(head, Position, { x }), world.step([trail]));
  const tail = () =>
    segmentsOf(world, head).map((s) => world.has(s, Position) ? world.get(s, Position).x : null);
  return { world, head, goTo, tail };
}

Deno.test("a tail follows cell by cell, through a jump too", () => {
  const { world, head, goTo, tail } = snake();
  growTrail(world, head, "near");
  goTo(0.9);
  assert.deepEqual(tail(), [null]);
  goTo(1);
  growTrail(world, head, "near");
  assert.deepEqual(tail(), [0, 0]);
  goTo(2);
  goTo(50);
  goTo(51);
  assert.deepEqual(tail(), [50, 2]);
});

Deno.test("growth doubles the chosen end, and a cut drops all behind it", () => {
  const { world, head, goTo, tail } = snake();
  for (let x = 1; x <= 3; x++) growTrail(world, head, "far"), goTo(x);
  growTrail(world, head, "far");
  growTrail(world, head, "near");
  assert.deepEqual(tail(), [2, 2, 1, 0, 0]);
  assert.equal(cutTrail(world, segmentsOf(world, head)[2]), 3);
  goTo(4);
  assert.deepEqual([tail(), world.get(head, Trail).length], [[3, 2], 2]);
});

Deno.test("a step writes one segment's position, however long the tail", () => {
  const { world, head, goTo } = snake();
  for (let x = 1; x <= 1000; x++) growTrail(world, head, "far"), goTo(x);
  const moves = world[STATE].registry.watch(Position);
  goTo(1001);
  assert.equal(moves.single.size, 2, "the head and one segment");
});

Deno.test("a random free cell avoids bodies, triggers and tiles, and is undefined when none is left", () => {
  const world = new World({ field: { width: 9, height: 7 } });
  const seen = new Set();
  for (let i = 0; i < 63; i++) {
    const cell = randomFreeCell(world)!;
    assert.ok(cell.x >= 0 && cell.x < 9 && cell.y >= 0 && cell.y < 7);
    seen.add(`${cell.x},${cell.y}`);
    world.spawn(Position(cell), [Body(), Trigger(), Tile()][i % 3]);
  }
  assert.equal(seen.size, 63);
  assert.equal(randomFreeCell(world), undefined);
  assert.ok(randomFreeCell(world, { mask: 2 }), "bodies on other layers do not count");
  const area = { x: 20, y: 20, width: 1, height: 1 };
  assert.deepEqual(randomFreeCell(world, { area }), { x: 20, y: 20 });
});

Deno.test("timers ring once or every n ticks, and the period can change", () => {
  const world = new World({ field: { width: 1, height: 1 } });
  const once = world.spawn(Timer.after(2)), often = world.spawn(Timer.every(3));
  const rung = new Map([[once, [] as number[]], [often, []]]);
  for (let tick = 1; tick <= 9; tick++) {
    if (tick === 5) world.set(often, Timer, { period: 1 });
    world.step([timers]);
    for (const { entity } of world.events(Alarm)) rung.get(entity)!.push(tick);
  }
  assert.deepEqual([...rung.values()], [[2], [3, 6, 7, 8, 9]]);
});
