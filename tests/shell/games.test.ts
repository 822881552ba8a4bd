import assert from "node:assert/strict";
import { replay, resume, simulate } from "@quadrille/core";
import { newOrigin } from "../../src/shell/cabinet/origin.ts";
import { watchText } from "../../src/shell/files/file_actions.ts";
import { perform } from "../../src/shell/files/perform.ts";
import { tallyCabinet } from "../support/shell/cabinets.ts";
import { MemoryDatabase, openShell, settled } from "../support/shell/shell.ts";

const realTime = tallyCabinet(), puzzle = tallyCabinet({ turnBased: true, levels: true });
const unfinishedScores = (database: MemoryDatabase, { game } = realTime) =>
  database.under("current/").map(({ text }) => resume(game, text).score).sort();
const rows = (database: MemoryDatabase) => database.under("ranking/").flat();

Deno.test("a refused write is held, shown as trouble, and stored with another tab's when storage is back", async () => {
  await using one = await openShell(realTime);
  await using two = await openShell(realTime, one.database);
  one.database.refuses = () => true;
  one.shell.games.start();
  one.turns("point", "lose");
  await settled();
  assert.deepEqual([
    one.shell.storage.failing.value,
    one.shell.storage.holdsUnsaved,
    rows(one.database),
  ], [true, true, []]);
  one.database.refuses = () => false;
  two.shell.games.start();
  two.turns("point", "point", "lose");
  await settled();
  await one.shell.keepUp();
  assert.deepEqual(rows(one.database).map(({ score }) => score), [2, 1]);
  assert.deepEqual([one.shell.storage.failing.value, one.shell.storage.holdsUnsaved], [
    false,
    false,
  ]);
});

Deno.test("a game that is continued after another set was opened keeps its level, and its win counts", async () => {
  await using tab = await openShell(puzzle);
  const { games, data: { library, shelf, unfinished } } = tab.shell;
  const sets = [
    await library.add("levels", "One", "x\ny"),
    await library.add("levels", "Two", "z"),
  ];
  await shelf!.choose(sets[0].id);
  games.start(shelf!.placeOf(1));
  tab.turns("point");
  tab.shell.stage.send({ type: "title" });
  await shelf!.choose(sets[1].id);
  await games.continueUnfinished(unfinished.all.value[0]);
  assert.deepEqual([games.current.value!.detail, shelf!.set.value.title], ["Goal y", "One"]);
  tab.turns("win");
  await settled();
  assert.deepEqual([tab.database.under("best/"), tab.database.under("current/")], [
    [{ Points: 1 }],
    [],
  ]);
});

Deno.test("a score is stored before its replay is checked, and marked if that disagrees", async () => {
  let played = 0, bias = 0;
  const { game } = realTime;
  const counted = {
    ...game,
    systems: [...game.systems, () => void played++],
    score: () => 5 + bias,
  };
  await using tab = await openShell({ game: counted });
  let playedWhenStored = 0;
  tab.database.refuses = () => (playedWhenStored ||= played, false);
  tab.shell.games.start();
  tab.turns("point", "point", "lose");
  bias = 1;
  await settled();
  assert.deepEqual([playedWhenStored, played], [3, 6]);
  assert.deepEqual(rows(tab.database).map(({ score, doubtful }) => [score, doubtful]), [[5, true]]);
});

Deno.test("Restart and New game put a game aside with an undo, however often they are pressed", async () => {
  for (const replace of ["restart", "start"] as const) {
    await using tab = await openShell(realTime);
    const { games, notices, stage } = tab.shell;
    games.start();
    tab.turns("point", "point");
    if (replace === "start") stage.send({ type: "title" });
    for (let i = 0; i < 3; i++) games[replace](), tab.tick();
    assert.deepEqual([stage.run.score, notices.undoable.value.length], [0, 1]);
    await notices.undo();
    await tab.shell.keepUp();
    assert.deepEqual([stage.run.score, tab.screen(), unfinishedScores(tab.database)], [
      2,
      "paused",
      [2],
    ]);
  }
});

Deno.test("picking a level that is in progress asks, and each level keeps its own game", async () => {
  await using tab = await openShell(puzzle);
  const { games, data: { shelf }, stage, notices } = tab.shell;
  await games.pick(shelf!.placeOf(0));
  tab.turns("point");
  await games.pick(shelf!.placeOf(1));
  tab.turns("point", "point");
  for (
    const [level, option, score] of [[1, undefined, 2], [0, "Continue", 1], [
      0,
      "Start again",
      0,
    ]] as const
  ) {
    games.pick(shelf!.placeOf(level));
    await tab.answer(option);
    assert.equal(stage.run.score, score);
  }
  await notices.undo();
  await settled();
  assert.deepEqual(unfinishedScores(tab.database, puzzle), [1, 2]);
});

Deno.test("taking over one's own replay can be undone, and taking over another's leaves one's game", async () => {
  await using tab = await openShell(realTime);
  const { games, viewer, notices, stage } = tab.shell;
  games.start();
  tab.turns("point", "point", "point");
  viewer.openOwn();
  viewer.holdAt(1);
  viewer.takeOver();
  tab.tick();
  await notices.undo();
  assert.equal(stage.run.score, 3);
  await watchText(tab.shell, simulate(realTime.game).step(5).record());
  viewer.takeOver();
  await tab.shell.keepUp();
  assert.ok(unfinishedScores(tab.database).includes(3));
});

Deno.test("a second tab replaces no game of the first, even by going on with it", async () => {
  await using one = await openShell(realTime);
  one.shell.games.start();
  one.turns("point");
  one.shell.games.pause();
  await using two = await openShell(realTime, one.database);
  two.shell.games.start();
  two.turns("point", "point");
  await two.shell.keepUp();
  assert.deepEqual(unfinishedScores(one.database), [1, 2]);
  await two.shell.games.continueUnfinished(two.shell.data.unfinished.all.value[1]);
  two.shell.stage.send({ type: "resume" });
  two.turns("point", "point");
  for (const { shell } of [two, one]) await shell.keepUp(), await settled();
  assert.deepEqual(unfinishedScores(one.database), [1, 2, 3]);
});

Deno.test("a notice ends with what it describes, and no message takes an undo away", async () => {
  await using tab = await openShell(puzzle);
  const { games, notices, stage } = tab.shell;
  games.start();
  const changes = [
    () => tab.turns("point"),
    () => games.travel((run) => run.undo()),
    () => games.restart(),
    () => games.pause(),
    () => games.start(),
  ];
  for (const change of changes) {
    const late = notices.later();
    notices.say("Of this position");
    change();
    late("Too late");
    assert.equal(notices.message.value, "");
  }
  stage.send({ type: "open", dialog: "library" });
  notices.offerUndo({ text: "Deleted", about: "screen", undo() {} });
  notices.say("Something else");
  assert.equal(notices.undoable.value.at(-1)?.text, "Deleted");
  stage.send({ type: "close" });
  assert.ok(notices.undoable.value.every(({ text }) => text !== "Deleted"));
});

Deno.test("one game is one row, its best, through rewinds and a reload", async () => {
  const database = new MemoryDatabase();
  {
    await using tab = await openShell(realTime, database);
    const rewind = () => [true, false].forEach((held) => tab.shell.games.holdRewind(held));
    tab.shell.games.start();
    tab.turns("point", "lose");
    rewind();
    tab.turns("point", "lose");
    rewind();
  }
  await using tab = await openShell(realTime, database);
  await tab.shell.games.continueUnfinished(tab.shell.data.unfinished.all.value[0]);
  tab.shell.stage.send({ type: "resume" });
  tab.turns("lose");
  await settled();
  assert.deepEqual(
    rows(database).map(({ score, replay: text }) => [score, replay(realTime.game, text).score]),
    [[2, 2]],
  );
  assert.deepEqual([tab.shell.results.last.value!.rank, database.under("current/")], [-1, []]);
});

Deno.test("a win by hints, by a friend's replay or by redoing one is recorded, and marked as helped", async () => {
  const friends = simulate(puzzle.game).turns("point", "win").record();
  const ways = {
    hints(tab: Awaited<ReturnType<typeof openShell>>) {
      perform(tab.shell, puzzle.commands![0]);
      tab.turns("win");
    },
    async replay({ shell, turns }: Awaited<ReturnType<typeof openShell>>, redo = false) {
      await watchText(shell, friends);
      shell.viewer.holdAt(1);
      shell.viewer.takeOver();
      if (redo) shell.games.travel((run) => run.redo());
      else turns("win");
    },
  };
  for (const [help, redo] of [["hints"], ["replay", false], ["replay", true]] as const) {
    await using tab = await openShell(puzzle);
    tab.shell.games.start();
    await ways[help](tab, redo);
    await settled();
    const { shelf } = tab.shell.data, { level } = shelf!.placeOf(0);
    assert.deepEqual(rows(tab.database).map(({ origin }) => origin.help), [[help]]);
    assert.deepEqual([shelf!.wasWonWithHelp(level), shelf!.bestOf(level)], [true, undefined]);

    tab.shell.games.restart();
    tab.turns("win");
    await settled();
    assert.deepEqual(shelf!.bestOf(level), { Points: 0 });
  }
});

Deno.test("another tab's win shows, and deleting the open set closes it", async () => {
  await using one = await openShell(puzzle);
  await using two = await openShell(puzzle, one.database);
  const { shelf, library } = one.shell.data;
  two.shell.games.start();
  two.turns("win");
  await settled();
  assert.deepEqual(shelf!.bestOf(shelf!.placeOf(0).level), { Points: 0 });
  const item = await library.add("levels", "Mine", "x");
  await shelf!.choose(item.id);
  await two.shell.data.library.remove(item);
  await settled();
  assert.equal(shelf!.set.value.title, "Built in");
});

Deno.test("a game that cannot be written says so for as long as that lasts, and its last autosave stays", async () => {
  await using tab = await openShell(realTime);
  const run = simulate(realTime.game), { games, autosave } = tab.shell;
  games.continueWith(await games.identify(run, newOrigin()), { atOnce: true });
  tab.turns("point");
  await tab.shell.keepUp();
  run.autosave = () => assert.fail("No room");
  tab.turns("point");
  await tab.shell.keepUp();
  assert.match(autosave.trouble.value, /not being saved: No room/);
  games.restart();
  await settled();
  assert.deepEqual([autosave.trouble.value, unfinishedScores(tab.database)], ["", [1]]);
});

Deno.test("a cabinet can turn rewind off, and replace the shell's words", async () => {
  await using tab = await openShell({
    ...realTime,
    rewind: false,
    words: { gameReplaced: "Beiseite gelegt." },
  });
  const { games, viewer, stage, notices } = tab.shell;
  games.start();
  tab.turns("point", "point");
  games.holdRewind(true);
  assert.equal(stage.screen.value.rewinding, undefined);
  viewer.openOwn();
  viewer.takeOver();
  assert.equal(tab.screen(), "watching");
  viewer.close();
  assert.equal(stage.run.score, 2);
  games.restart();
  assert.equal(notices.undoable.value[0].text, "Beiseite gelegt.");
});
