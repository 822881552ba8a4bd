import assert from "node:assert/strict";
import { defineGame, simulate } from "@quadrille/core";
import { cabinet as hitbricks } from "@quadrille/core/games/hitbricks";
import { cabinet as sokoban } from "@quadrille/core/games/sokoban";
import type { Cabinet } from "@quadrille/core/shell";
import { previewOf } from "../../../src/shell/files/item_previews.ts";
import { PlayerData } from "../../../src/shell/storage/player_data.ts";
import { memoryStorage } from "../../support/shell/shell.ts";

const preview = (
  cabinet: Cabinet,
  kind: string,
  text: string,
  signal = new AbortController().signal,
) =>
  previewOf(new PlayerData(cabinet, memoryStorage()), {
    id: "a",
    kind,
    name: "mine",
    text,
    time: 0,
    notes: [],
  }, signal);

Deno.test("a replay and a save show their last moment, their score and their level", async () => {
  const run = simulate(hitbricks.game, { settings: { level: 2 } }).autoplay(300);
  for (const [kind, text] of [["replay", run.record()], ["save", run.save()]]) {
    const shown = await preview(hitbricks, kind, text);
    assert.deepEqual([shown.facts, shown.run!.hash()], [
      [`Total ${run.score}`, "Hard crust"],
      run.hash(),
    ]);
  }
  const levels = await preview(
    sokoban,
    "levels",
    "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n",
  );
  assert.deepEqual([levels.facts, !!levels.thumbnail], [["0 of 2 solved"], true]);
});

Deno.test("a preview lets other tasks run, stops when unwanted, and leaves what is huge alone", async () => {
  const text = simulate(hitbricks.game).autoplay(100).record(), wanted = new AbortController();
  setTimeout(() => wanted.abort());
  await assert.rejects(preview(hitbricks, "replay", text, wanted.signal), { name: "AbortError" });

  const game = {
    ...hitbricks.game,
    field: { width: 1000, height: 1000 },
    setup: () => assert.fail(),
  };
  const huge = await preview({ ...hitbricks, game }, "replay", text);
  assert.deepEqual([huge.run, !!huge.thumbnail, huge.facts.at(-1)], [undefined, true, "The wall"]);
  assert.deepEqual((await preview(hitbricks, "save", "x".repeat(1e6))).facts, [
    "Too large for a preview",
  ]);
});

Deno.test("a long replay is shown near its start, with the score that it ended on", async () => {
  let clock = 0;
  const game = defineGame({
    name: "slow",
    field: { width: 1, height: 1 },
    systems: [() => void (clock += 0.125)],
    score: (world) => world.tick,
  });
  const [short, long] = [2000, 5000].map((ticks) => simulate(game).step(ticks).record());
  performance.now = () => clock;
  try {
    assert.equal((await preview({ game }, "replay", short)).run!.tick, 2000);
    const { run, facts } = await preview({ game }, "replay", long);
    assert.deepEqual([run!.tick, facts], [640, ["Score 5000"]]);
  } finally {
    Reflect.deleteProperty(performance, "now");
  }
});
