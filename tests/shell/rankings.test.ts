import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import { cabinet as hitbricks } from "@quadrille/core/games/hitbricks";
import { cabinet as skline } from "@quadrille/core/games/skline";
import { newOrigin } from "../../src/shell/cabinet/origin.ts";
import { exportLibrary, importLibrary } from "../../src/shell/storage/library_file.ts";
import { rankingLists } from "../../src/shell/views/menus/ranking_lists.ts";
import released from "../released/database-1.json" with { type: "json" };
import { SKLINE_CONFIG } from "../support/files/samples.ts";
import { tallyCabinet } from "../support/shell/cabinets.ts";
import { MemoryDatabase, openShell, settled } from "../support/shell/shell.ts";

type Tab = Awaited<ReturnType<typeof openShell>>;

const tally = tallyCabinet();
const byRules = (version: number) => ({ ...tally, game: { ...tally.game, version } });

async function scoresIn({ shell }: Tab) {
  const { lists } = await rankingLists(shell);
  return lists.map(({ name, rows }) => [name, rows.map(({ score }) => score)]);
}

async function finish(tab: Tab, points: number) {
  tab.turns(...new Array(points).fill("point"), "lose");
  await settled();
  return tab.shell.results.last.value!.rank;
}

/** Rows of one version of the rules, with the scores from 101 to 200. */
function fullList(version: number) {
  const replay = simulate(byRules(version).game).record();
  return Array.from(
    { length: 100 },
    (_, i) => ({ time: 1000 * version + i, score: 200 - i, list: "", replay }),
  );
}

Deno.test("each version of the rules has its own list, and an old save ends in its version's", async () => {
  const database = new MemoryDatabase();
  for (const version of [1, 2]) {
    await using old = await openShell(byRules(version), database);
    old.shell.games.start();
    await finish(old, 10 - version);
  }
  await using tab = await openShell(byRules(3), database);
  tab.shell.games.start();
  assert.equal(await finish(tab, 1), 0);
  assert.equal((await rankingLists(tab.shell)).opening, "/");

  const run = simulate(byRules(1).game);
  tab.shell.games.continueWith({ run, origin: newOrigin(), place: undefined, detail: "" }, {
    atOnce: true,
  });
  assert.equal(await finish(tab, 2), 1);
  await tab.shell.data.rankings.add(undefined, { time: 1, score: 5, imported: true });
  assert.deepEqual(await scoresIn(tab), [
    ["Every game", [5, 1]],
    ["earlier rules (version 2)", [8]],
    ["earlier rules (version 1)", [9, 2]],
  ]);
  assert.equal((await rankingLists(tab.shell)).opening, "/earlier rules (version 1)");

  await using outdated = await openShell(byRules(2), database);
  assert.deepEqual((await scoresIn(outdated))[0], ["later rules (version 3)", [1]]);
});

Deno.test("a full list of other rules neither keeps a score out nor loses a row, in play or in an import", async () => {
  await using tab = await openShell(byRules(2));
  tab.database.entries.set("ranking/tally", fullList(1));
  tab.shell.games.start();
  assert.equal(await finish(tab, 1), 0);
  const lengths = async () => (await scoresIn(tab)).map(([, scores]) => scores.length);
  assert.deepEqual(await lengths(), [1, 100]);

  await using other = await openShell(byRules(2));
  other.database.entries.set("ranking/tally", fullList(2));
  await importLibrary(tab.shell.storage, await exportLibrary(other.shell.storage));
  assert.deepEqual(await lengths(), [100, 100]);
});

Deno.test("the first release's HitBricks score is listed apart from today's", async () => {
  const database = new MemoryDatabase();
  for (const [key, value] of Object.entries(released.entries)) database.entries.set(key, value);
  await using tab = await openShell(hitbricks, database);
  const { games, data, stage } = tab.shell;
  games.start(data.shelf!.placeOf(0));
  stage.run.observe({ beforeTick: () => stage.run.world.end("lost") });
  tab.tick();
  await settled();
  assert.deepEqual(await scoresIn(tab), [
    ["The wall", [0]],
    ["The wall, earlier rules (version 1)", [11]],
  ]);
});

Deno.test("a list's name leaves out an item that is the only one of its kind", async () => {
  await using tab = await openShell(skline);
  const { data } = tab.shell;
  await data.rankings.add(undefined, { time: 1, score: 5, list: data.listOf() });
  assert.deepEqual(await scoresIn(tab), [["Every game", [5]]]);
  await data.library.add(skline.kinds![0].kind, "mine", SKLINE_CONFIG);
  assert.deepEqual(await scoresIn(tab), [["Config standard", [5]]]);
});
