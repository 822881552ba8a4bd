import assert from "node:assert/strict";
import { resume } from "@quadrille/core";
import { FAR_SAVES } from "../replays/engine/far_saves.ts";
import { ENGINE_FILES, hashAndScore, outcomeOf } from "../replays/engine/stored.ts";
import newRuns from "../replays/new_runs.json" with { type: "json" };
import { playNewRuns } from "../replays/new_runs.ts";
import playedOn from "../replays/played_on.json" with { type: "json" };
import { STORED } from "../replays/stored.ts";

// Every value here came from the first release. If one differs, mend the engine, not the value.

for (const files of ENGINE_FILES) {
  Deno.test(`released files play as they did: ${files.game.name}`, () => {
    assert.deepEqual(outcomeOf(files), files.outcome);
  });
}

for (const files of FAR_SAVES) {
  Deno.test(`a released save from past the limit opens: ${files.game.name}`, () => {
    assert.deepEqual(outcomeOf(files), files.outcome);
  });
}

Deno.test("the five games' released saves play on as they did", () => {
  const results = STORED.map((
    { game, saveText },
  ) => [game.name, hashAndScore(resume(game, saveText).autoplay(100))]);
  assert.deepEqual(Object.fromEntries(results), playedOn);
});

Deno.test("new runs of programs whose results were right keep their hashes", () => {
  assert.deepEqual(playNewRuns(), newRuns);
});
