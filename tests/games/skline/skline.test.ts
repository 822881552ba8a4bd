import assert from "node:assert/strict";
import {
  Body,
  type Camera,
  Position,
  segmentsOf,
  simulate,
  Timer,
  Velocity,
  type World,
} from "@quadrille/core";
import skline from "../../../games/skline/game.ts";
import { isInField, isRunning, tailLength } from "../../../games/skline/line.ts";
import { KINDS } from "../../../games/skline/settings.ts";
import {
  Blast,
  Effect,
  Fuse,
  Head,
  Pickup,
  Round,
  Shower,
  Stone,
} from "../../../games/skline/state.ts";
import { arrange, drawn } from "../../support/games/skline.ts";

const shield = (world: World) =>
  world.spawn(Effect({ kind: "invincibility" }), Timer.after(10_000));

Deno.test("the head starts in the inner area, and waits out the countdown", () => {
  for (let seed = 0; seed < 40; seed++) {
    const run = simulate(skline, { seed, settings: { difficulty: 5 } }),
      head = run.world.only(Head);
    const start = run.world.get(head, Position);
    assert.ok(start.x >= 3 && start.x <= 26 && start.y >= 3 && start.y <= 6);
    assert.deepEqual(run.step(28).world.get(head, Position), start);
    assert.notDeepEqual(run.step().world.get(head, Position), start);
  }
});

Deno.test("each kind gives its points and its growth", () => {
  const gains = KINDS.map((kind) => {
    const { world, take } = arrange();
    take(kind);
    return `${world.get(Round).points}${tailLength(world)}`;
  });
  assert.deepEqual(gains, ["11", "20", "11", "11", "10", "01", "01", "11", "11"]);
});

Deno.test("pickups come one to three at a time, only when none is left", () => {
  const counts = new Set();
  for (let seed = 0; seed < 30; seed++) {
    const { run, world, spare } = arrange({ seed, speed: 1 });
    assert.equal(run.step().world.count(Pickup), 1);
    world.despawn(spare);
    counts.add(run.step().world.count(Pickup));
  }
  assert.deepEqual([...counts].sort(), [1, 2, 3]);
});

Deno.test("speed changes add up, last 50 ticks each, and are skipped at the limits", () => {
  const { run, world, head, take } = arrange({ speed: 600 });
  shield(world);
  for (let i = 0; i < 3; i++) take("accelerate");
  const speeds = [47, 1, 1, 1].map((ticks) => run.step(ticks).world.get(head, Velocity).x);
  assert.deepEqual([...speeds, run.step().world.get(head, Velocity).x], [1, 1, 0.8, 0.6, 0.6]);
  const slow = arrange({ speed: 200 });
  slow.take("decelerate");
  assert.equal(slow.world.get(slow.head, Head).speed, 200);
});

Deno.test("invincibility lasts 60 ticks, and the end of one does not cut short another", () => {
  const { run, world, take } = arrange();
  take("invincibility").step(9);
  take("invincibility").step(59);
  assert.deepEqual([run.status, isRunning(world, "invincibility")], ["playing", true]);
  assert.equal(isRunning(run.step().world, "invincibility"), false);
});

Deno.test("one key is read a tick, and reversing into the tail is fatal", () => {
  const { run, world, head } = arrange({ tail: 3 });
  run.send("up", "left").step(3);
  assert.deepEqual([world.get(head, Position), run.status], [{ x: 10, y: 6 }, "playing"]);
  assert.equal(run.send("right").step(2).status, "lost");
});

Deno.test("a bomb blinks for 15 ticks, cuts the tail from the nearest hit, and is deadly for 5", () => {
  const { run, world, head, take } = arrange({ x: 25, tail: 22 });
  take("bomb").step(14);
  assert.deepEqual([world.count(Fuse), tailLength(world)], [1, 23]);
  const blast = run.step().world.only(Blast), { width } = world.get(blast, Body);
  assert.equal(world.get(segmentsOf(world, head).at(-1)!, Position).x, 25 + (width + 1) / 2);
  run.step(4);
  world.set(head, Position, { x: 24, y: 7 });
  assert.equal(run.step().status, "lost");
  assert.equal(world.count(Blast), 0);
});

Deno.test("a blast in a corner is clipped to the field", () => {
  const { world, take } = arrange({ x: 0, y: 0 });
  take("bomb").step(15);
  const blast = world.only(Blast), { width, height } = world.get(blast, Body);
  assert.deepEqual(world.get(blast, Position), { x: 0, y: 0 });
  assert.ok([2, 3].includes(width) && [2, 3].includes(height));
});

Deno.test("stones cross the whole field once, one shower at a time, and hurt the head", () => {
  const { run, world, head, take } = arrange({ speed: 1 });
  const armour = shield(world);
  const count = take("stones").world.count(Stone);
  assert.ok(count >= 35 && count <= 50);
  take("stones");
  assert.deepEqual([world.count(Stone), world.count(Shower)], [count, 1]);
  const entered = new Set(), middle = run.step(40).world.snapshot();
  while (run.step().tick < 900) {
    for (const stone of world.each(Stone)) {
      if (isInField(world, world.get(stone, Position))) entered.add(stone);
    }
  }
  assert.deepEqual([entered.size, world.count(Stone), world.count(Shower)], [count, 0, 0]);

  world.restore(middle);
  world.despawn(armour);
  const { x, y } = [...world.each(Stone)].map((stone) => world.get(stone, Position)).find((cell) =>
    isInField(world, cell)
  )!;
  world.set(head, Position, { x, y });
  assert.equal(run.step().status, "lost");
});

Deno.test("a teleport lands on a whole inner cell, and the total is points by tail by difficulty over ten", () => {
  const { run, world, head, take } = arrange({ x: 0.5, y: 0, speed: 300, tail: 2, difficulty: 3 });
  const { x, y } = take("teleport").world.get(head, Position);
  assert.ok(Number.isInteger(x) && x >= 3 && x <= 36 && y >= 3 && y <= 6);
  world.set(Round, { points: 7 });
  assert.equal(run.score, 6.3);
});

Deno.test("the demo player scores, and a seed always gives the same game", () => {
  const play = () =>
    simulate(skline, { seed: 4, settings: { difficulty: 5 }, checkWrites: true }).autoplay(250);
  assert.ok(play().score > 0);
  assert.equal(play().hash(), play().hash());
  assert.throws(
    () => simulate(skline, { settings: { difficulty: 6 } }),
    /difficulty must be from 1 to 5/,
  );
});

Deno.test("the shelf says what each pickup will add, and the tally and the label agree", () => {
  const tiles = {
    normal: 0,
    stones: 0,
    bonus: 1,
    accelerate: 2,
    decelerate: 2,
    myopia: 3,
    bomb: 4,
    invincibility: 5,
    teleport: 6,
  };
  for (const kind of KINDS) {
    const { run, world, take } = arrange({ tail: 4, difficulty: 3, y: 5 });
    world.set(Round, { points: 7 });
    const texts = () => drawn(skline, run, "hud").map(({ name }) => name);
    const promised = texts().filter((text) => text[0] === "+")[tiles[kind]], before = run.score;
    take(kind);
    assert.equal(Number(promised).toFixed(1), (run.score - before).toFixed(1), kind);
    assert.ok(texts().includes(run.score.toFixed(1)));
    const labels: string[] = [], label = (_: unknown, text: string) => labels.push(text);
    skline.feedback!(world, { play() {}, burst() {}, label } as never, run.settings);
    assert.deepEqual(labels, [promised]);
  }
});

Deno.test("short sight hides the figures over the pickups", () => {
  const { run, world, take } = arrange({ tail: 2, speed: 1 });
  world.spawn(Pickup({ kind: "normal" }), Position.at(13, 7));
  const figures = () => drawn(skline, run, "draw").filter(({ name }) => name[0] === "+").length;
  assert.equal(figures(), 1);
  take("myopia");
  assert.equal(figures(), 0);
});

Deno.test("a lit bomb marks the least and the most that it can hit", () => {
  const { run, take } = arrange();
  take("bomb");
  const marks = drawn(skline, run, "draw").filter(({ name, layer }) =>
    name === "rect" && layer === -1
  );
  assert.deepEqual(marks.map(({ x, y, width, height }) => [x, y, width, height]), [[9, 6, 3, 3], [
    8,
    5,
    5,
    5,
  ]]);
});

Deno.test("the screen has the canvas's shape, near enough, and keeps the head in view", () => {
  for (const difficulty of [1, 3, 5]) {
    for (const aspect of [0.66, 1.8, 2.08]) {
      for (const [x, y] of [[0, 0], [29, 9]]) {
        const { run, world } = arrange({ difficulty, x, y });
        const frame = { aspect, progress: 1, settings: run.settings } as never;
        const camera = skline.camera!(world, frame) as Required<Camera>,
          { width, height, zoom } = camera;
        assert.ok(Math.abs(width / height / aspect - 1) < 0.15, `${difficulty} at ${aspect}`);
        assert.ok(x > camera.x && (x + 1 - camera.x) * zoom < width);
        assert.ok(y > camera.y && (y + 1 - camera.y) * zoom < height);
      }
    }
  }
});
