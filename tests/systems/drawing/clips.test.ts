import assert from "node:assert/strict";
import {
  animate,
  animateClip,
  animation,
  AnimationClock,
  AnimationEnd,
  animationEnded,
  checksum,
  type Clip,
  type ClipOptions,
  defineGame,
  resume,
  simulate,
  Sprite,
  Tile,
  World,
} from "@quadrille/core";

const field = { width: 1, height: 1 };
const swing: Clip = { name: "swing", durations: [100, 200, 100] };

/** The frame of each tick, with a ! where the end is announced. A tick is 100 ms. */
function play(options: ClipOptions, clip = swing, rate = 10) {
  const world = new World({ field, rate, checkWrites: true }), hero = world.spawn(Sprite("hero"));
  let seen = "";
  for (let tick = 0; tick < 12; tick++) {
    animateClip(world, hero, clip, options);
    seen += "!".repeat(world.events(AnimationEnd).length) + world.get(hero, Sprite).frame;
    assert.equal(animationEnded(world, hero), seen.includes("!"));
    world.step([animation]);
  }
  return seen;
}

Deno.test("a clip shows each frame for its time, in each direction, and ends once", () => {
  assert.equal(play({}), "011201120112");
  assert.equal(play({ plays: 1 }), "0112!22222222");
  assert.equal(play({ direction: "reverse", plays: 2 }), "21102110!0000");
  assert.equal(play({ direction: "pingpong" }), "011211011211");
  assert.equal(play({ direction: "pingpong", plays: 1 }), "0112!22222222");
  assert.equal(play({ direction: "pingpong", plays: 2 }), "0112110!00000");
  assert.equal(play({ direction: "pingpong_reverse", plays: 3 }), "2110112110!00");
  assert.equal(play({ direction: "pingpong", plays: 2 }, { name: "a", durations: [100] })[2], "!");
  assert.equal(play({ plays: 1 }, swing, 20), "00111122!2222");
  assert.equal(play({ plays: 1 }, swing, 1), "0!22222222222");
  assert.equal(play({ restart: true }), "000000000000");
});

Deno.test("a faulty clip is refused, and changes nothing", () => {
  const world = new World({ field }), hero = world.spawn(Sprite("hero"));
  assert.throws(
    () => animateClip(world, hero, { name: "a", durations: [0] }),
    /"a" needs durations/,
  );
  assert.throws(() => animateClip(world, hero, swing, { plays: -1 }), /plays of clip "swing"/);
  assert.throws(() => animateClip(world, hero, swing, { direction: "up" as never }), /use forward/);
  assert.ok(!world.has(hero, AnimationClock));
});

Deno.test("a clip's end does not depend on presentation, nor the hash on a loop's timing", () => {
  const hashes = (clip: Clip, isDrawn: boolean) => {
    const world = new World({ field }), hero = world.spawn(Tile());
    return Array.from({ length: 30 }, () => {
      if (isDrawn) world.add(hero, Sprite("other"));
      animateClip(world, hero, clip);
      world.step([animation]);
      return [world.hash(), checksum(world), world.events(AnimationEnd).length];
    });
  };
  const once = { ...swing, plays: 1 };
  assert.deepEqual(hashes(once, true), hashes(once, false));
  assert.equal(hashes(once, false).findIndex(([, , ends]) => ends), 23);
  assert.deepEqual(hashes(swing, true), hashes({ ...swing, durations: [5, 5] }, true));
  assert.notDeepEqual(hashes(once, true), hashes({ ...once, durations: [5, 5] }, true));
});

Deno.test("a named animation and a clip replace each other", () => {
  const world = new World({ field, rate: 10 }), hero = world.spawn(Sprite("hero"));
  const after = (ticks: number) => {
    while (ticks--) world.step([animation]);
    return world.get(hero, Sprite).frame;
  };
  animate(world, hero, "swing", { every: 1 });
  animateClip(world, hero, swing, { plays: 1 });
  assert.equal(after(9), 2);
  animate(world, hero, "swing", { every: 1 });
  assert.deepEqual([after(5), animationEnded(world, hero)], [5, false]);
});

Deno.test("a clip goes on rightly after a seek and after a save", () => {
  const game = defineGame({
    name: "swing",
    field,
    setup: (world) => animateClip(world, world.spawn(Sprite("hero")), swing, { plays: 2 }),
    systems: [animation, (world) => void (world.events(AnimationEnd).length && world.end("won"))],
  });
  const state = ({ world }: { world: World }) => [
    world.tick,
    world.status,
    world.get(world.only(Sprite), Sprite).frame,
  ];
  const run = simulate(game).step(20), saved = run.save();
  assert.deepEqual(state(run.step(28)), [48, "won", 2]);
  run.seek(10);
  assert.deepEqual(state(run), [10, "playing", 1]);
  const resumed = resume(game, saved);
  assert.deepEqual(state(resumed.step(5)), [25, "playing", 0]);
  assert.deepEqual(state(resumed.step(23)), [48, "won", 2]);
});
