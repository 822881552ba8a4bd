import assert from "node:assert/strict";
import { type Game, simulate } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import duel from "../../games/skline/duel/game.ts";
import skline from "../../games/skline/game.ts";
import qtsnake from "../../games/snake/qtsnake/game.ts";
import snakefop from "../../games/snake/snakefop/game.ts";
import sokoban from "../../games/sokoban/game.ts";
import type { Cue } from "../../src/host/sound/music_player.ts";
import { readScore } from "../../src/host/sound/score.ts";
import { renderScore } from "../../src/host/sound/synthesizer.ts";

const RATE = 8000;

const themes = await Promise.all(
  ([hitbricks, snakefop, qtsnake, skline, duel, sokoban] as Game[]).map(async (game) => {
    const run = simulate(game).autoplay(game.turnBased ? 1 : 60);
    const { piece } = game.music!(run.world, run.settings) as Cue;
    const { voices, tempo, stepsPerBeat = 2 } = JSON.parse(piece.key);
    const samples = await renderScore(readScore(voices, tempo, stepsPerBeat), RATE);
    return { game, run, tempo, samples, volume: piece.volume };
  }),
);

const decibels = (samples: Float32Array) =>
  10 * Math.log10(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);

/** What a phone's speaker, which has no bass, leaves of it: three high-pass filters at 400 Hz. */
function onPhone(samples: Float32Array) {
  const keep = 1 / (1 + 2 * Math.PI * 400 / RATE);
  const filter = (input: Float32Array, out = 0) =>
    input.map((sample, i) => out = keep * (out + sample - (input[i - 1] ?? 0)));
  return filter(filter(filter(samples)));
}

Deno.test("each game has a tune of its own, which neither clips nor clicks as it loops", () => {
  for (const { game, samples } of themes) {
    const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    assert.ok(samples.length > 10 * RATE && peak > 0.05 && peak < 1, `${game.name}: ${peak}`);
    assert.ok(Math.abs(samples[0] - samples.at(-1)!) < 0.02, game.name);
  }
  assert.equal(new Set(themes.map(({ tempo }) => tempo)).size, themes.length);
});

Deno.test("one setting of the volume suits every game's tune, on a phone too", () => {
  for (const speaker of [(samples: Float32Array) => samples, onPhone]) {
    const levels = themes.map(({ samples, volume }) =>
      decibels(speaker(samples)) + 20 * Math.log10(volume)
    );
    assert.ok(Math.max(...levels) - Math.min(...levels) < 6, levels.join());
  }
});

Deno.test("a loss stops the tune", () => {
  for (const { game, run } of themes.filter(({ game }) => game !== sokoban)) {
    run.world.end("lost");
    assert.equal(game.music!(run.world, run.settings) || undefined, undefined, game.name);
  }
});
