import assert from "node:assert/strict";
import { atan2, cos, sin } from "@quadrille/core";
import { outcomes } from "../examples/wick_runs.ts";
import { FAR_SAVES } from "../replays/engine/far_saves.ts";
import { ENGINE_FILES } from "../replays/engine/stored.ts";
import { STORED } from "../replays/stored.ts";
import { runInJsc } from "../support/browser/jsc.ts";

Deno.test("JavaScriptCore replays every stored file to the same hash, and agrees on trigonometry", async () => {
  const printed = await runInJsc("tests/replays/print_hashes.ts");
  assert.equal(STORED.length, 5);
  assert.deepEqual(printed, {
    hashes: STORED.map(({ hash }) => [hash, hash]),
    outcomes: [...ENGINE_FILES, ...FAR_SAVES].map(({ outcome }) => outcome),
    angles: Array.from(
      { length: 500 },
      (_, i) => [sin(i * 0.37), cos(i * 0.37), atan2(i - 250.5, 7)],
    ),
  });
});

Deno.test("JavaScriptCore agrees on a replay of Wick, and on its swarm at midnight", async () => {
  const ours = outcomes();
  assert.ok(ours.midnight.foes >= 1900 && ours.midnight.kills > 100, JSON.stringify(ours));
  assert.deepEqual(await runInJsc("tests/examples/print_wick.ts", "examples/wick/"), ours);
});
