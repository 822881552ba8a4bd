import assert from "node:assert/strict";
import type { Cabinet } from "@quadrille/core/shell";
import { levelControls } from "../../src/shell/views/control_list.tsx";
import { handlerOfKey } from "../../src/shell/views/input/keys.ts";
import { tallyCabinet } from "../support/shell/cabinets.ts";
import { openShell, settled } from "../support/shell/shell.ts";

Deno.test("keys go through the playable levels, and each level's unfinished game waits", async () => {
  for (const turnBased of [true, false]) {
    const cabinet = tallyCabinet({ turnBased, levels: true }), set = cabinet.levels!.builtIn();
    const levels = set.levels.map((level, i) => i === 1 ? { ...level, error: "No goal" } : level);
    await using tab = await openShell({
      ...cabinet,
      levels: { builtIn: () => ({ ...set, levels }) },
    });
    const { shell } = tab;
    const press = async (key: string) => {
      handlerOfKey(shell, key)!();
      await settled();
      return [shell.games.current.value!.place!.index, shell.stage.run.score];
    };
    shell.games.start();
    tab.turns("point", "point");
    assert.deepEqual(await press("PageUp"), [0, 2]);
    assert.match(shell.notices.message.value, /no level before/);
    assert.deepEqual(await press("PageDown"), [2, 0]);
    tab.tick("point");
    assert.deepEqual(await press("PageDown"), [2, 1]);
    assert.deepEqual(await press("BracketLeft"), [0, 2]);
    assert.deepEqual(await press("BracketRight"), [2, 1]);
    assert.equal(tab.database.under("current/").length, 2);
  }
});

Deno.test("the help lists the level keys that the game has left free", async () => {
  const plain = tallyCabinet({ levels: true });
  const actions = { ...plain.game.actions, point: { keys: ["BracketRight"] } };
  const cabinet: Cabinet = { ...plain, game: { ...plain.game, actions } };
  await using tab = await openShell(cabinet);
  tab.shell.games.start();
  assert.equal(handlerOfKey(tab.shell, "BracketRight"), undefined);
  assert.deepEqual(levelControls(cabinet, tab.shell.word), [
    ["PageDown", "next level"],
    ["PageUp / [", "previous level"],
  ]);

  await using bare = await openShell(tallyCabinet());
  bare.shell.games.start();
  assert.equal(handlerOfKey(bare.shell, "PageDown"), undefined);
  assert.deepEqual(levelControls(bare.shell.cabinet, bare.shell.word), []);
});
