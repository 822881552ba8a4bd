import assert from "node:assert/strict";
import { Body, Position, replay, resume, simulate, Velocity } from "@quadrille/core";
import { POWER_TICKS } from "../../../games/hitbricks/capsules.ts";
import hitbricks from "../../../games/hitbricks/game.ts";
import {
  Ball,
  Capsule,
  type CapsuleKind,
  Match,
  Paddle,
  Powers,
} from "../../../games/hitbricks/state.ts";
import stored from "../../replays/hitbricks_rules_2.replay" with { type: "text" };

/** Level 1, just after the paddle has caught a capsule. */
function caught(kind: CapsuleKind) {
  const run = simulate(hitbricks).turns("start"), { world } = run, paddle = world.only(Paddle);
  world.spawn(Capsule({ kind }), Position(world.get(paddle, Position)));
  return { run: run.step(), world, width: () => world.get(paddle, Body).width };
}

Deno.test("a capsule widens or narrows the paddle for 8 seconds, or until a life is lost", () => {
  const { run, world, width } = caught("wide");
  world.add(world.only(Ball), Position.at(1, 15), Velocity());
  world.set(Match, { ticksPlayed: 141 });
  assert.equal((run.step(POWER_TICKS - 1), width()), 15);
  assert.equal((run.step(), width()), 10);

  const narrow = caught("narrow");
  assert.equal(narrow.width(), 6.25);
  narrow.world.set(Match, { ticksLeft: 1 });
  assert.equal((narrow.run.step(), narrow.width()), 10);
});

Deno.test("a split makes three balls of one, and a blast breaks a brick's neighbours", () => {
  assert.equal(caught("split").world.count(Ball), 3);
  const { run, world } = caught("blast");
  world.add(world.only(Ball), Position.at(12, 9.6), Velocity.of(0, -0.2));
  assert.equal(run.step().score, 4);
});

Deno.test("a save holds the capsules in the air and those in effect", () => {
  const run = simulate(hitbricks, { seed: 1 });
  while (!(run.world.get(Powers).blastTicks && run.world.count(Capsule))) {
    assert.equal(run.autoplay().status, "playing");
  }
  assert.equal(resume(hitbricks, run.save()).autoplay(200).hash(), run.autoplay(200).hash());
});

Deno.test("a stored replay of version 2 of the rules plays to its win", () => {
  const { world, status, score } = replay(hitbricks, stored);
  assert.deepEqual([world.version, status, score], [2, "won", 283]);
});
