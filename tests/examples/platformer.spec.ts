import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { checkPurity } from "@quadrille/core/testing";
import { level } from "../../examples/platformer/level.ts";
import platformer from "../../examples/platformer/mod.ts";
import { Hero, Patrol, Slime } from "../../examples/platformer/state.ts";

/** A platformer run whose hero starts somewhere else. */
function heroAt(x: number, y: number) {
  const run = q.simulate(platformer), { world } = run, hero = world.only(Hero);
  world.set(hero, q.Position, { x, y });
  return { run, world, hero, place: () => world.get(hero, q.Position) };
}

Deno.test("platformer: the demo wins with coins, and loses no life", () => {
  const { status, world } = q.simulate(platformer).autoplay(2000);
  const { lives, coins } = world.get(world.only(Hero), Hero);
  assert.deepEqual([status, lives], ["won", 3]);
  assert.ok(coins >= 5);
});

Deno.test("platformer: a jump goes up through a plank, and lands on it", () => {
  const { run, place } = heroAt(8, 10);
  run.step(2).press("jump").step(60);
  assert.equal(place().y, 7);
});

Deno.test("platformer: a jump pressed just before landing counts, and an early one does not", () => {
  const jumps = (wait: number) => {
    const { run, place } = heroAt(2, 8); // It lands after 15 ticks.
    run.step(wait).press("jump").step(25 - wait);
    return place().y < 10;
  };
  assert.deepEqual([jumps(2), jumps(12)], [false, true]);
});

Deno.test("platformer: the ferry and the lift carry a rider there and back", () => {
  for (const [x, y] of [[39, 8], [62, 5]]) {
    const { run, world, place } = heroAt(x, y);
    const platform = [...world.each(Patrol)].find((e) => world.get(e, q.Position).x === x - 1)!;
    for (let i = 0; i < 4; i++) {
      const under = run.step(90).world.get(platform, q.Position);
      assert.ok(Math.hypot(place().x - under.x - 1, place().y - under.y + 1) < 1e-9);
    }
  }
});

Deno.test("platformer: spikes and pits cost a life, and a stomp costs the slime its own", () => {
  for (const [x, lives, slimes] of [[11, 2, 2], [18, 2, 2], [27, 3, 1]]) {
    const { run, world, hero } = heroAt(x, 9);
    run.step(30);
    assert.deepEqual([world.get(hero, Hero).lives, world.count(Slime)], [lives, slimes]);
  }
  assert.equal(q.simulate(platformer).press("right").step(300).status, "lost");
});

Deno.test("platformer: down drops through a plank, the ferry or the lift, but not the ground", () => {
  for (
    const [x, y, drops] of [[8, 7, true], [52, 8, true], [39, 8, true], [62, 5, true], [
      2,
      10,
      false,
    ]] as const
  ) {
    const { run, place } = heroAt(x, y);
    run.step(5).send("drop").step(15);
    assert.equal(place().y > y + 1, drops, `at ${x}`);
  }
});

Deno.test("platformer: it is pure, and a save made on the ferry plays on alike", () => {
  assert.deepEqual(level.warnings, []);
  checkPurity(platformer, { seed: 1, ticks: 120 });
  const run = q.simulate(platformer), hero = run.world.only(Hero);
  const rides = () =>
    run.world.events(q.Contact).some(({ other }) => run.world.has(other, q.Carrier));
  while (!rides() && run.tick < 2000) run.autoplay(1);
  assert.ok(q.isGrounded(run.world, hero) && rides());
  assert.equal(q.resume(platformer, run.save()).autoplay(2000).hash(), run.autoplay(2000).hash());
});
