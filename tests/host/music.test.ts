import assert from "node:assert/strict";
import { defineGame, type GameOptions, musicFile, simulate, soundFile } from "@quadrille/core";
import { Feedback } from "../../src/host/feedback.ts";
import { mockAudio } from "../support/browser/mock_audio.ts";

const file = (seconds: unknown) => new URL(`data:,${seconds}`);
const CALM = musicFile(file(20)), BOSS = musicFile(file(30), { fade: 2 });
const loading = async () => {
  for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve));
};

/** A game of one tick a second, wired as a mount wires it. */
function concert(options: Partial<GameOptions<object>>) {
  const audio = mockAudio(), life = new AbortController(), warnings: string[] = [];
  const game = defineGame({
    name: "a",
    field: { width: 1, height: 1 },
    rate: 1,
    systems: [],
    ...options,
  });
  const mounted = {
    run: simulate(game),
    paused: false,
    muted: false,
    playback: 0,
    soundVolume: 1,
    musicVolume: 1,
  };
  const feedback = new Feedback(
    game,
    mounted,
    (error) => warnings.push(error.message),
    life.signal,
  );
  async function settle() {
    feedback.frame(0);
    await loading();
    feedback.frame(0);
    return audio.playing();
  }
  return {
    audio,
    mounted,
    feedback,
    warnings,
    settle,
    press: () => (dispatchEvent(new Event("keydown")), settle()),
    wait(seconds: number) {
      for (let i = 0; i < seconds; i++) {
        if (audio.context?.state === "running") audio.context.currentTime++;
        if (!mounted.paused) mounted.run.step(), feedback.afterTick();
        feedback.frame(1);
      }
      return settle();
    },
    seek: (tick: number) => (mounted.run.seek(tick), feedback.afterSeek(), settle()),
    adopt: (tick = 0) => (mounted.run = simulate(game).step(tick), feedback.afterSeek(), settle()),
    [Symbol.dispose]: () => (life.abort(), audio[Symbol.dispose]()),
  };
}

Deno.test("the track and the place in it are right after a seek, a load and a restart", async () => {
  using c = concert({ music: ({ tick }) => tick < 25 ? CALM : BOSS.since(25) });
  assert.deepEqual(await c.press(), ["20@0"]);
  assert.deepEqual(await c.wait(25), ["30@0"]);
  assert.equal(c.audio.started[0].stopsAt, 25 + 2);
  await c.wait(10);
  assert.deepEqual(await c.seek(23), ["20@3"]);
  assert.deepEqual(await c.seek(32), ["30@7"]);
  assert.deepEqual(await c.adopt(60), ["30@5"]);
  assert.deepEqual(await c.adopt(), ["20@0"]);
  assert.deepEqual(c.audio.decoded, [20, 30]);
});

Deno.test("a track with no tick starts at its top, and a rewind keeps step with that", async () => {
  using c = concert({ music: ({ tick }) => tick >= 4 && musicFile(file(20)) });
  assert.deepEqual(await c.press(), []);
  assert.deepEqual(await c.wait(4), ["20@0"]);
  assert.deepEqual(await c.wait(6), ["20@0"]);
  c.mounted.playback = -2;
  assert.deepEqual(await c.seek(7), []);
  c.mounted.playback = 0;
  assert.deepEqual(await c.settle(), ["20@3"]);
  assert.deepEqual(await c.seek(2), []);
});

Deno.test("an intro is left out of the loop, and a track that does not loop ends", async () => {
  const intro = musicFile(file(20), { loopStart: 4, loopEnd: 10 });
  using c = concert({
    music: ({ tick }) => tick < 50 ? intro : musicFile(file(5), { loop: false }).since(50),
  });
  await c.press();
  assert.deepEqual(await c.adopt(23), ["20@5"]);
  assert.deepEqual(await c.adopt(54), ["5@4"]);
  assert.deepEqual(await c.adopt(55), []);
});

Deno.test("an undo leaves a turn-based game's music alone, and a restart does not", async () => {
  using c = concert({ turnBased: true, music: () => CALM });
  await c.press();
  await c.wait(5);
  await c.seek(2);
  assert.deepEqual([c.audio.started.length, c.audio.playing()], [1, ["20@0"]]);
  await c.adopt(3);
  assert.deepEqual([c.audio.started.length, c.audio.playing()], [2, ["20@0"]]);
});

Deno.test("a pause and a hidden tab keep the place of music and sounds; a mute lets it run", async () => {
  const speech = { file: file(41) };
  using c = concert({
    music: () => CALM,
    feedback: ({ tick }, effects) => void (tick === 1 && effects.play(speech)),
  });
  await c.press();
  await c.wait(1);
  await c.wait(2);
  c.mounted.paused = true;
  await c.settle();
  assert.deepEqual(await c.wait(9), []);
  c.mounted.paused = false;
  assert.deepEqual(await c.settle(), ["20@3", "41@2"]);
  await c.wait(1);
  c.audio.hide(true);
  assert.deepEqual(c.audio.playing(), []);
  c.audio.context!.currentTime += 9;
  c.audio.hide(false);
  assert.deepEqual(await c.settle(), ["20@4", "41@3"]);
  c.mounted.muted = true;
  await c.settle();
  await c.wait(2);
  c.mounted.muted = false;
  assert.deepEqual(await c.settle(), ["41@3", "20@6"]);
  assert.deepEqual(await c.adopt(), ["20@0"]);
});

Deno.test("a sound that is still loading does not outlive a restart", async () => {
  using c = concert({});
  await c.press();
  c.feedback.effects.play({ file: file(42) });
  assert.deepEqual(await c.adopt(), []);
});

Deno.test("a paused game that is stepped by hand still makes its sounds", async () => {
  using c = concert({ feedback: (_, effects) => effects.play({ file: file(43) }) });
  await c.press();
  c.mounted.paused = true;
  c.feedback.afterTick();
  assert.deepEqual(await c.settle(), ["43@0"]);
});

Deno.test("a sound file is ready early, and the first key's sound is not lost", async () => {
  using c = concert({});
  const jump = soundFile(file(44));
  await loading();
  assert.deepEqual(c.audio.decoded, [44]);
  c.audio.allowed = false;
  await c.press();
  c.feedback.effects.play(jump);
  assert.deepEqual([await c.settle(), c.audio.decoded], [["44@0"], [44]]);
});

Deno.test("a muted game fetches no music", async () => {
  using c = concert({ music: () => CALM });
  c.mounted.muted = true;
  await c.settle();
  assert.deepEqual(c.audio.decoded, []);
});

Deno.test("an interrupted context is resumed, at once or by the next key", async () => {
  using c = concert({});
  await c.press();
  const context = c.audio.context!;
  for (const allowed of [true, false]) {
    c.audio.allowed = allowed;
    context.state = "interrupted";
    context.onstatechange!();
    assert.equal(context.state, allowed ? "running" : "interrupted");
  }
  c.audio.allowed = true;
  await c.press();
  assert.equal(context.state, "running");
});

Deno.test("what cannot be played is one warning each, and the rest plays on", async () => {
  const tracks = [musicFile(file("noise")), musicFile(file(3), { loopStart: 5 }), CALM];
  using c = concert({
    music: ({ tick }) => tracks[Math.min(tick, 2)],
    feedback: (_, effects) => effects.play({ file: new URL("nowhere:/boom.wav") }),
  });
  await c.press();
  for (let i = 0; i < 4; i++) await c.wait(1);
  assert.deepEqual(c.audio.playing(), ["20@0"]);
  assert.equal(c.warnings.length, 3);
  const told = c.warnings.join("\n");
  assert.match(told, /cannot be played: it is damaged, or this browser lacks its format/);
  assert.match(told, /cannot loop from 5 s: it lasts 3.00 s/);
  assert.match(told, /\/boom.wav cannot be read/);
});

Deno.test("music that is no track is refused", () => {
  using c = concert({ music: () => ({ file: file(1) }) as never });
  assert.throws(() => c.feedback.frame(0), /must return a track from musicFile or tune/);
});
