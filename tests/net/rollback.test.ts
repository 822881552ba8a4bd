import assert from "node:assert/strict";
import { checksum, defineGame, type InputEvent, replay, type Tone } from "@quadrille/core";
import { type SimulatedClient, simulateMatch } from "@quadrille/core/testing";
import { END_SOUND, runnerOf, Shot, tag, ticksOf } from "../support/net/tag.ts";

const press = (action: string): InputEvent => ({ action, type: "press" });
const release = (action: string): InputEvent => ({ action, type: "release" });
const notes = ({ sounds }: SimulatedClient) => (sounds as Tone[]).map(({ notes }) => `${notes}`);

function start(options = {}, game = tag) {
  const test = simulateMatch(game, { delay: 75, settings: { ticks: 100_000 }, ...options });
  return [test.advance(500), ...test.clients] as const;
}

Deno.test("a player's own input shows within two ticks, and the other's is predicted to stay held", () => {
  const [test, a, b] = start(), { run } = a.match, from = run!.tick;
  a.match.send(press("right1"));
  test.until(() => run!.world.input.held("right1"));
  assert.equal(run!.tick - from, 2);
  test.advance(1000);
  assert.equal(b.match.rollbacks, 1);
  assert.equal(a.match.rollbacks, 0);
  assert.ok(b.match.run!.tick > b.match.confirmedTick + 5);
  assert.equal(runnerOf(b.match, 1).x - b.match.run!.tick, runnerOf(a.match, 1).x - run!.tick);
});

Deno.test("a correction that comes while the window is full is applied, with no new tick", () => {
  // With no room to predict in, the client is at the end of its window nearly all the time.
  const [test, a, b] = start({ limits: { ticksAhead: 3 }, delay: 100 });
  const frames: [number, boolean][] = [];
  b.match.send(press("right2"));
  test.until(() => {
    frames.push([a.match.run!.tick, a.match.run!.world.input.held("right2")]);
    return frames.at(-1)![1];
  });
  assert.deepEqual(frames.at(-2), [frames.at(-1)![0], false]);
  assert.equal(a.match.rollbacks, 1);
});

Deno.test("a stick that moves on every tick loses nothing, and is sent three ticks at a time", () => {
  const [test, a, b] = start({ settings: { ticks: 150 } });
  for (let i = 1; i <= 60; i++) {
    const { tick } = a.match.run!;
    a.match.send({ action: "lean1", type: "axis", value: i });
    test.until(() => a.match.run!.tick > tick);
  }
  test.until(() => b.match.state === "over");
  assert.equal(ticksOf(replay(tag, b.match.record()), "lean1", "axis").length, 60);
  assert.ok(b.match.rollbacks <= 21, `${b.match.rollbacks}`);
});

Deno.test("a client that hears nothing plays on for a second, and then waits", () => {
  const [test, a] = start();
  a.stall(3000);
  test.advance(2500);
  assert.equal(a.match.run!.tick - a.match.confirmedTick, 61);
});

Deno.test("wrong predictions on every checked tick raise no alarm", () => {
  const [test, a, b] = start({ delay: 200 });
  for (let i = 0; i < 120; i++) {
    b.match.send("fire2"), a.match.send("fire1"), test.advance(1000 / 60);
  }
  test.advance(1000);
  assert.ok(a.match.rollbacks > 100);
  assert.deepEqual([a.match.state, b.match.state], ["playing", "playing"]);
});

Deno.test("all agree on the tick of a leave, even the present one, and what was held is let go at it", () => {
  for (const delay of [0, 120]) {
    const [test, a, b, c] = start({ delay, settings: { players: 3, ticks: 150 } });
    b.match.send(press("right2"), press("horn"), { action: "lean2", type: "axis", value: 60 });
    b.match.send({ action: "aim2", type: "point", x: 1, y: 0 });
    test.advance(300);
    b.match.send(press("left2"));
    test.advance(1000 / 60);
    b.match.leave();
    test.until(() => a.match.state === "over" && c.match.state === "over");
    const [first, second] = [a, c].map(({ match }) => replay(tag, match.record()));
    assert.equal(checksum(a.match.run!.world), checksum(c.match.run!.world));
    const [left] = ticksOf(first, "right2", "release");
    for (const action of ["right2", "left2", "horn"]) {
      assert.deepEqual(ticksOf(second, action, "release"), [left]);
    }
    const { input } = first.seek(left).world;
    assert.deepEqual([input.axis("lean2"), input.point("aim2")], [0, { x: 0, y: 0 }]);
    assert.deepEqual(a.match.players.map((player) => !!player), [true, false, true]);
  }
});

Deno.test("a rollback across spawns gives the same handles, in the same order", () => {
  const [test, a, b] = start({ delay: 150, settings: { ticks: 80 } });
  for (let i = 0; i < 40; i++) (i % 3 ? a : b).match.send("fire1", "fire2"), test.advance(20);
  test.until(() => a.match.state === "over" && b.match.state === "over");
  const worlds = [a.match.run!, b.match.run!, replay(tag, a.match.record())].map((r) => r.world);
  const [own, ...others] = worlds.map((world) => [checksum(world), ...world.each(Shot)]);
  assert.ok(own.length > 3 && a.match.rollbacks > 5);
  assert.deepEqual(others, [own, own]);
});

Deno.test("a rematch starts for all at once, with a new seed, and only when all have asked", () => {
  const [test, a, b] = start({ settings: { ticks: 40 } }), watcher = test.join();
  const everyone = [a, b, watcher];
  test.until(() => everyone.every(({ match }) => match.state === "over"));
  const { seed } = a.match.run!;
  a.match.setReady();
  test.advance(3000);
  assert.deepEqual(b.match.players.map((player) => player!.ready), [true, false]);
  assert.ok(everyone.every(({ match }) => match.state === "over"));
  b.match.setReady();
  test.until(() => a.match.state === "starting").until(() => a.match.run!.tick === 20);
  assert.ok(Math.abs(b.match.run!.tick - 20) <= 1);
  assert.notEqual(a.match.run!.seed, seed);
  test.until(() => everyone.every(({ match }) => match.state === "over"));
  assert.equal(new Set(everyone.map(({ match }) => checksum(match.run!.world))).size, 1);
});

Deno.test("a hidden tab lets go of its keys, stalls nobody, and catches up in silence", () => {
  const [test, a, b] = start();
  b.match.send(press("right2"));
  test.advance(300);
  b.hidden = true;
  const from = a.match.run!.tick;
  a.match.send("fire1");
  test.advance(300);
  assert.equal(a.match.run!.world.input.held("right2"), false);
  test.advance(4700);
  assert.ok(Math.abs(a.match.run!.tick - from - 300) <= 1);
  b.hidden = false;
  test.advance(3000);
  assert.ok(Math.abs(a.match.run!.tick - b.match.run!.tick) <= 4);
  assert.equal(b.match.run!.world.input.held("right2"), false);
  assert.deepEqual([notes(a), notes(b)], [["1,1"], []]);
});

Deno.test("a key that is held through a long stall or a drop is let go, and then pressed again", () => {
  for (const trouble of [(b: SimulatedClient) => b.stall(2500), (b: SimulatedClient) => b.drop()]) {
    const [test, a, b] = start({ settings: { ticks: 400 } });
    b.match.send(press("right2"));
    test.advance(300);
    trouble(b);
    test.until(() => a.match.state === "over");
    const played = replay(tag, a.match.record());
    assert.equal(played.world.input.held("right2"), true);
    assert.equal(ticksOf(played, "right2", "release").length, 1);
    assert.equal(ticksOf(played, "right2", "press").length, 2);
  }
});

Deno.test("an input that comes too late moves to an open tick, and its sound is not played again", () => {
  const [test, a, b] = start({ settings: { ticks: 150 } }), sent = b.match.run!.tick;
  b.stall(600);
  b.match.send("fire2");
  test.until(() => a.match.state === "over" && b.match.state === "over");
  const [placed] = ticksOf(replay(tag, a.match.record()), "fire2", "press");
  assert.ok(placed > sent + 20, `${sent} to ${placed}`);
  // The first client heard it only through a correction.
  assert.deepEqual([notes(a), notes(b)], [["2,1", "0"], ["2,1", "0"]]);
});

Deno.test("a predicted end is never shown, and a final one is", () => {
  const [test, a, b] = start({ delay: 150 });
  b.match.send(press("down2"));
  test.advance(50);
  a.match.send(press("up1"));
  const seen = new Set();
  for (let i = 0; i < 90; i++) {
    test.advance(1000 / 60), seen.add(a.match.run!.status + a.match.state);
  }
  assert.deepEqual([[...seen], a.sounds], [["playingplaying"], []]);
  b.match.send(release("down2"));
  test.until(() => a.match.state === "over" && b.match.state === "over");
  assert.deepEqual([a.match.run!.status, a.sounds, b.sounds], ["won", [END_SOUND], [END_SOUND]]);
});

Deno.test("a system that throws only on a wrong guess does not stop the match", () => {
  const fragile = defineGame({
    ...tag,
    systems: [
      ({ input }) => assert.ok(!input.held("left1") || input.held("left2")),
      ...tag.systems,
    ],
  });
  const [test, a, b] = start({ delay: 150 }, fragile);
  b.match.send(press("left2"));
  test.advance(50);
  a.match.send(press("left1"));
  test.advance(1500);
  assert.ok(a.match.run!.world.input.held("left1") && a.match.confirmedTick > 80);
  b.match.send(release("left2"));
  assert.throws(() => test.advance(1500), { name: "SystemError" });
});

Deno.test("a client that is behind catches up smoothly, and the one ahead slows only a little", () => {
  const [test, a, b] = start();
  b.hidden = true;
  test.advance(300);
  b.hidden = false;
  const gap = () => a.match.run!.tick - b.match.run!.tick;
  assert.ok(gap() > 15);
  for (let second = 0; second < 5; second++) {
    const from = [a, b].map(({ match }) => match.run!.tick);
    test.advance(1000);
    const [ahead, behind] = [a, b].map(({ match }, i) => match.run!.tick - from[i]);
    assert.ok(ahead >= 56 && ahead <= 61 && behind >= 59 && behind <= 76, `${ahead}, ${behind}`);
  }
  assert.ok(Math.abs(gap()) <= 3, `${gap()}`);
});

Deno.test("the match keeps the game's own pace, at any rate and when rules change it", () => {
  const quickening = defineGame({
    ...tag,
    systems: [(world, { rate }) => void (world.rate = rate * (world.tick < rate * 4 ? 1 : 2))],
  });
  for (const rate of [1, 7, 60]) {
    const test = simulateMatch(quickening, { delay: 90, jitter: 60, settings: { rate } });
    test.advance(10_000);
    for (const { match } of test.clients) {
      // The first tick is played at once.
      const off = Math.abs(match.run!.tick - 1 - rate * 16);
      assert.ok(off <= 1 + rate * 0.3, `${match.run!.tick} at ${rate}`);
    }
  }
});
