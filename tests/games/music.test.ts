import assert from "node:assert/strict";
import { type Game, simulate } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import qtsnake from "../../games/snake/qtsnake/game.ts";
import snakefop from "../../games/snake/snakefop/game.ts";
import type { Cue } from "../../src/host/sound/music_player.ts";
import { readScore } from "../../src/host/sound/score.ts";
import { renderScore } from "../../src/host/sound/synthesizer.ts";

const RATE = 8000;

Deno.test("HitBricks and the snakes each have a tune in play, which neither clips nor clicks as it loops", async () => {
  const tempos = new Set();
  for (const game of [hitbricks, snakefop, qtsnake] as Game[]) {
    const run = simulate(game).autoplay(60),
      { piece } = game.music!(run.world, run.settings) as Cue;
    const { voices, tempo } = JSON.parse(piece.key);
    const samples = await renderScore(readScore(voices, tempo, 2), RATE);
    const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    assert.ok(samples.length > 10 * RATE && peak > 0.05 && peak < 1, `${game.name}: ${peak}`);
    assert.ok(Math.abs(samples[0] - samples.at(-1)!) < 0.02, game.name);
    tempos.add(tempo);
    run.world.end("lost");
    assert.equal(game.music!(run.world, run.settings), undefined);
  }
  assert.equal(tempos.size, 3);
});
