import assert from "node:assert/strict";
import { defineGame, defineSingleton, resume, simulate } from "@quadrille/core";
import { playbackDriver } from "../../src/host/driver.ts";
import { newOrigin } from "../../src/shell/cabinet/origin.ts";
import { openShell } from "../support/shell/shell.ts";

const Count = defineSingleton("Count", { value: "u32" });
const edition = (start: number, step: number, turnBased = false) =>
  defineGame({
    name: "counter",
    field: { width: 1, height: 1 },
    turnBased,
    actions: { go: {} },
    setup: (world) => world.set(Count, { value: start }),
    systems: [(world) => world.set(Count, { value: world.get(Count).value + step })],
  });
const saved = simulate(edition(0, 1)).step(100).save();

Deno.test("rewind stops at a save whose start or rules have changed, and goes past one that still replays", () => {
  for (const [start, step, stop, value] of [[5, 1, 100, 100], [0, 2, 100, 100], [0, 1, 0, 0]]) {
    const run = resume(edition(start, step), saved).step(10);
    for (let frame = 0; frame < 40; frame++) {
      let ticks = 3;
      playbackDriver(-1).advance!({ run, due: () => ticks-- > 0 } as never);
    }
    assert.deepEqual([run.tick, run.world.get(Count).value], [stop, value]);
    assert.equal(run.step().world.get(Count).value, value + step);
  }
});

Deno.test("an undo past such a save says so, and the game goes on", async () => {
  const game = edition(5, 1, true), run = resume(game, saved);
  await using tab = await openShell({ game });
  const { games, notices } = tab.shell;
  games.continueWith(await games.identify(run, newOrigin()));
  tab.turns("go");
  for (let i = 0; i < 2; i++) games.travel((run) => run.undo());
  assert.deepEqual([tab.screen(), run.tick], ["playing", 100]);
  assert.match(notices.message.value, /cannot go back past the save/);
  tab.turns("go");
  assert.equal(run.world.get(Count).value, 101);
});
