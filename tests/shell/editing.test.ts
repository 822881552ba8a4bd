import assert from "node:assert/strict";
import { cabinet as sokoban } from "@quadrille/core/games/sokoban";
import { closeDraft, editCopy } from "../../src/shell/editor/editing.ts";
import { openShell, settled } from "../support/shell/shell.ts";

Deno.test("closing the editor brings back the paused game, also after a test of the draft", async () => {
  await using tab = await openShell(sokoban);
  const { shell } = tab, { games, stage } = shell;
  games.start();
  const { run, place } = games.current.value!;
  for (const tests of [false, true]) {
    tab.tick(tests ? "left" : "right");
    const hash = run.world.hash();
    games.pause();
    if (tests) stage.send({ type: "open", dialog: "levels" });
    editCopy(shell, place!.level);
    if (tests) {
      games.startWith(place!.level.settings);
      tab.tick("up");
      stage.send({ type: "title" });
    }
    await closeDraft(shell);
    assert.equal(tab.screen(), tests ? "levels" : "paused");
    stage.send({ type: "close" });
    assert.equal(tab.screen(), "paused");
    assert.ok(stage.run === run && run.world.hash() === hash);
    games.resume();
  }
  tab.tick("right");
  games.pause();
  await settled();
  assert.equal(shell.data.unfinished.all.value.length, 1);

  stage.send({ type: "title" });
  editCopy(shell, place!.level);
  await closeDraft(shell);
  assert.equal(tab.screen(), "title");
});
