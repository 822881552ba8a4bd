import assert from "node:assert/strict";
import { defineGame, defineSingleton, replay } from "@quadrille/core";
import type { Cabinet } from "@quadrille/core/shell";
import { exportLibrary, importLibrary } from "../../src/shell/storage/library_file.ts";
import { MemoryDatabase, openShell, settled } from "../support/shell/shell.ts";

const Purse = defineSingleton("Purse", { found: "u32" });
const game = defineGame({
  name: "miner",
  field: { width: 1, height: 1 },
  settings: { gold: 0 },
  actions: { dig: {}, quit: {} },
  systems: [(world) => {
    if (world.input.pressed("dig")) world.set(Purse, { found: world.get(Purse).found + 1 });
    if (world.input.pressed("quit")) world.end("lost");
  }],
  score: (world, { gold }) => gold + world.get(Purse).found,
});
const cabinet: Cabinet<{ gold: number }> = {
  game,
  progress: {
    update: (run, kept) => ({ gold: kept.gold + run.world.get(Purse).found }),
    summary: ({ gold }) => `${gold} gold`,
  },
};

type Tab = Awaited<ReturnType<typeof openShell>>;
const summary = async ({ shell }: Tab) => (await settled(), shell.data.progress.summary);

function mine(tab: Tab, gold: number) {
  tab.shell.games.start();
  tab.turns(...Array(gold).fill("dig"), "quit");
  return tab.shell.games.current.value!;
}

Deno.test("progress goes to the next run, at once and after a reload, and its replay holds", async () => {
  await using tab = await openShell(cabinet);
  assert.equal(await summary(tab), undefined);
  mine(tab, 2);
  tab.shell.games.restart();
  tab.turns("dig", "quit");
  const { run } = tab.shell.games.current.value!;
  assert.deepEqual([run.settings, replay(game, run.record()).score], [{ gold: 2 }, 3]);
  await settled();
  await using again = await openShell(cabinet, tab.database);
  assert.equal(mine(again, 0).run.settings.gold, 3);
});

Deno.test("a game that ends again counts once, and an older game adds to newer progress", async () => {
  await using tab = await openShell(cabinet);
  const { games } = tab.shell;
  games.start();
  tab.turns("dig");
  const unfinished = games.current.value!, first = mine(tab, 4);
  await settled();
  games.travel((run) => run.seek(4));
  tab.turns("dig", "quit");
  assert.equal(await summary(tab), "5 gold");

  games.continueWith(unfinished, { atOnce: true });
  tab.turns("quit");
  assert.equal(await summary(tab), "6 gold");
  first.run.seek(4);
  games.continueWith(first, { atOnce: true });
  tab.turns("quit");
  assert.equal(await summary(tab), "6 gold");
});

Deno.test("two tabs that end at once both count, also if the database refuses for a time", async () => {
  const database = new MemoryDatabase();
  await using one = await openShell(cabinet, database);
  await using two = await openShell(cabinet, database);
  mine(one, 1), mine(two, 2);
  assert.deepEqual([await summary(one), await summary(two)], ["3 gold", "3 gold"]);
  database.refuses = (call) => call === "write";
  mine(one, 4);
  assert.equal(await summary(one), "7 gold");
  database.refuses = () => false;
  mine(two, 8);
  await settled();
  await one.shell.data.storage.retry();
  assert.equal(await summary(two), "15 gold");
});

Deno.test("progress is exported, reset with an undo, and outlives a setting that the game drops", async () => {
  await using tab = await openShell(cabinet);
  await using other = await openShell(cabinet);
  mine(tab, 2);
  await settled();
  await importLibrary(other.shell.data.storage, await exportLibrary(tab.shell.data.storage));
  await other.shell.data.load();
  assert.equal(await summary(other), "2 gold");
  await other.shell.games.resetProgress();
  assert.equal(await summary(other), undefined);
  await other.shell.notices.undo();
  assert.equal(await summary(other), "2 gold");

  const gemGame = defineGame({ ...game, settings: { gems: 0 }, score: undefined } as never);
  await using changed = await openShell({
    game: gemGame,
    progress: { update: () => ({ gems: 1 }) },
  }, tab.database);
  assert.deepEqual(mine(changed, 0).run.settings, { gems: 0 });
  assert.equal(await summary(tab), "2 gold");
});

Deno.test("progress that the next run could not start with is refused, and the old stays", async () => {
  await using tab = await openShell({ game, progress: { update: () => ({ gold: "much" }) } });
  mine(tab, 1);
  assert.equal(await summary(tab), undefined);
  assert.match(tab.shell.notices.message.value, /gold must be a number/);
});

Deno.test("a game that ends while progress cannot be read never replaces it", async () => {
  await using first = await openShell(cabinet);
  const { database } = first;
  mine(first, 50);
  await settled();
  database.refuses = () => true;
  await using tab = await openShell(cabinet, database);
  const { run } = mine(tab, 1);
  await settled();
  run.seek(0);
  database.refuses = () => false;
  await tab.shell.storage.retry();
  assert.equal(await summary(first), "50 gold");
});

Deno.test("an import leaves the player's progress, until they have reset it", async () => {
  await using rich = await openShell(cabinet);
  await using tab = await openShell(cabinet);
  mine(rich, 50), mine(tab, 1);
  await settled();
  async function restore() {
    await importLibrary(tab.shell.storage, await exportLibrary(rich.shell.storage));
    await tab.shell.data.load();
    return summary(tab);
  }
  assert.equal(await restore(), "1 gold");
  await tab.shell.games.resetProgress();
  assert.equal(await restore(), "50 gold");
});
