import assert from "node:assert/strict";
import { length, Position, simulate, Sprite, Velocity } from "@quadrille/core";
import hitbricks from "../../../games/hitbricks/game.ts";
import { LEVELS } from "../../../games/hitbricks/levels.ts";
import { CELEBRATION_TICKS, secondsLeft } from "../../../games/hitbricks/match.ts";
import { SHAPES } from "../../../games/hitbricks/settings.ts";
import { Ball, Brick, Held, Match, Paddle } from "../../../games/hitbricks/state.ts";

function served(level = 1) {
  const run = simulate(hitbricks, { settings: { level } }).turns("start"), { world } = run;
  const ball = world.only(Ball), paddle = world.only(Paddle);
  const throwBall = (x: number, y: number, vx: number, vy: number) =>
    world.add(ball, Position.at(x, y), Velocity.of(vx, vy));
  return { run, world, ball, paddle, throwBall };
}

Deno.test("level 1 is the 10 by 3 wall, and waits for Space with its clock stopped", () => {
  const run = simulate(hitbricks).step(200), { world } = run;
  assert.deepEqual([world.count(Brick), world.get(Match).lives, secondsLeft(world)], [30, 3, 150]);
  run.send("start").step(70);
  assert.equal(secondsLeft(world), 149);
});

Deno.test("level 1 is brisk: a faster serve than version 1's, and the demo clears it in 30 seconds", () => {
  const [old, now] = [1, 2].map((version) => {
    const { world } = simulate({ ...hitbricks, version }).turns("start");
    return world.get(world.only(Ball), Velocity);
  });
  assert.deepEqual(old, { x: 0.15, y: -0.15 });
  assert.ok(length(now.x, now.y) > 1.3 * length(old.x, old.y));
  for (const seed of [1, 2, 3]) {
    assert.equal(simulate(hitbricks, { seed }).autoplay(30 * 70).world.count(Brick), 0);
  }
});

Deno.test("the last brick stops the clock, and the win comes after fireworks that cost no life", () => {
  const run = simulate(hitbricks, { settings: { wall: ["...", "...", ".#."] } }), { world } = run;
  while (world.count(Brick) > 0) run.autoplay();
  const { score } = run, seconds = secondsLeft(world);
  let bursts = 0;
  const effects = { burst: () => bursts++, play() {}, label() {}, shake() {}, flash() {} };
  for (let tick = 0; tick < CELEBRATION_TICKS; tick++) {
    assert.equal(run.status, "playing");
    hitbricks.feedback!(run.turns("start").world, effects, run.settings);
  }
  assert.deepEqual([run.status, run.score, secondsLeft(world)], ["won", score, seconds]);
  assert.ok(score > 300 && bursts > 20);
});

Deno.test("a tall field has the same bricks as the wide one, and fills an upright phone", () => {
  for (const { wide, tall } of LEVELS) {
    const counts = ({ rows }: typeof wide) =>
      [..."#23o"].map((letter) => rows().join("").split(letter).length);
    assert.deepEqual(counts(tall), counts(wide), wide.title);
  }
  const { world } = simulate(hitbricks, { settings: { shape: "tall" } }), aspect = 390 / 730;
  const { width, height, zoom } = hitbricks.camera!(world, { aspect } as never);
  assert.ok(Math.abs(width! / height! - aspect) < 0.02);
  assert.ok(world.field.height * zoom! / height! > 0.8);
  assert.throws(
    () => simulate(hitbricks, { settings: { shape: "round" as never } }),
    /"wide" or "tall"/,
  );
});

Deno.test("Space pauses the ball, the paddle and the clock", () => {
  const { run, world, ball, paddle } = served();
  const state =
    () => [world.get(ball, Position), world.get(paddle, Position), world.get(Match).ticksLeft];
  const before = state();
  run.send("start").press("left").step(50);
  assert.deepEqual(state(), before);
  run.turns("start");
  state().forEach((part, i) => assert.notDeepEqual(part, before[i]));
});

Deno.test("the paddle is as fast each way, follows a pointer or a stick, and stays in the field", () => {
  const { run, world, paddle } = served(), x = () => world.get(paddle, Position).x;
  assert.deepEqual([
    (run.press("left").step(10), x()),
    (run.release("left").press("right").step(20), x()),
  ], [14, 26]);
  assert.deepEqual([
    (run.step(60), x()),
    (run.release("right").send({ action: "aim", type: "point", x: 12, y: 0 }).step(20), x()),
  ], [40, 7]);
  assert.equal((run.send({ action: "lean", type: "axis", value: -50 }).step(10), x()), 4);
  assert.equal((run.step(30), x()), 0);
});

Deno.test("where the ball lands on the paddle sets its angle", () => {
  const slopes = [19.375, 24.375, 26.875].map((x) => {
    const { run, world, ball, throwBall } = served();
    throwBall(x, 22, 0, 0.3);
    const velocity = run.step().world.get(ball, Velocity);
    assert.ok(velocity.y < 0 && world.alive(ball));
    return Math.round(Math.atan2(velocity.x, -velocity.y) * 180 / Math.PI);
  });
  assert.deepEqual(slopes, [-60, 0, 30]);
});

Deno.test("a ball at a joint breaks both bricks and turns once", () => {
  const { run, world, ball, throwBall } = served();
  throwBall(9.5, 9.6, 0, -0.2);
  run.step();
  assert.deepEqual([world.get(Match).points, world.get(ball, Velocity)], [2, { x: 0, y: 0.2 }]);
});

Deno.test("a fall, however fast, costs a life, and the next ball is served upward", () => {
  const { run, world, throwBall } = served();
  throwBall(2, 15, 0, 12);
  run.step();
  assert.deepEqual([world.get(Match).lives, world.count(Held)], [2, 1]);
  assert.ok(run.turns("tap").world.get(world.only(Ball), Velocity).y < 0);
});

Deno.test("running out of time costs one life and resets the clock; the last life ends the game", () => {
  const { run, world } = served();
  for (const lives of [2, 1, 0]) {
    assert.equal(run.status, "playing");
    world.set(Match, { ticksLeft: 1 });
    run.step().turns("start");
    assert.deepEqual([world.get(Match).lives, secondsLeft(world)], [lives, lives ? 150 : 0]);
  }
  assert.equal(run.status, "lost");
});

Deno.test("a tough brick takes two hits", () => {
  const { run, world, throwBall } = served(2);
  const points = [1, 2].map(
    () => (throwBall(1, 10.1, 0, -0.2), run.step(), world.get(Match).points),
  );
  assert.deepEqual(points, [0, 1]);
});

Deno.test("the colours come from the seed", () => {
  const colors = (seed: number) => {
    const { world } = simulate(hitbricks, { seed });
    return [...world.each(Brick)].map((brick) => world.get(brick, Sprite).tint);
  };
  assert.deepEqual(colors(1), colors(1));
  assert.notDeepEqual(colors(1), colors(2));
});

Deno.test("the demo player wins level 1, and the other ordinary levels, with several balls on the way", () => {
  for (let level = 1; level < LEVELS.length; level++) {
    const run = simulate(hitbricks, { settings: { level, shape: SHAPES[level % 2] } });
    let mostBalls = 0;
    while (run.status === "playing") {
      mostBalls = Math.max(mostBalls, run.autoplay(20).world.count(Ball));
    }
    assert.deepEqual([level, run.status, run.world.count(Brick), mostBalls > 1], [
      level,
      "won",
      0,
      true,
    ]);
  }
});

Deno.test("the show-piece has 100,000 bricks and 1,000 balls", () => {
  const run = simulate(hitbricks, { settings: { level: LEVELS.length } });
  assert.equal(run.world.count(Brick), 100_000);
  assert.equal(run.turns("start").world.count(Ball), 1000);
  assert.ok(run.step(150).world.get(Match).points > 1000);
});
