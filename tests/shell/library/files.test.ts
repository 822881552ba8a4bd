import assert from "node:assert/strict";
import { replay, simulate } from "@quadrille/core";
import { cabinet as hitbricks } from "@quadrille/core/games/hitbricks";
import { cabinet as skline } from "@quadrille/core/games/skline";
import { cabinet as snakefop } from "@quadrille/core/games/snakefop";
import { cabinet as sokoban } from "@quadrille/core/games/sokoban";
import { createWording } from "../../../src/shell/cabinet/wording.ts";
import { edit, saveDraft } from "../../../src/shell/editor/editing.ts";
import { downloadReplay, keepRun } from "../../../src/shell/files/file_actions.ts";
import { deleteItem, editNote, renameItem } from "../../../src/shell/files/item_actions.ts";
import { openFiles, openItem } from "../../../src/shell/files/open_files.ts";
import { routeFiles } from "../../../src/shell/files/route_files.ts";
import { Storage } from "../../../src/shell/storage/storage.ts";
import library from "../../replays/library.export" with { type: "text" };
import { SKLINE_RANKING } from "../../support/files/samples.ts";
import { MemoryDatabase, openShell, settled } from "../../support/shell/shell.ts";

type Tab = Awaited<ReturnType<typeof openShell>>;

const LINE = ["#####", "#@$.#", "#####"], LONG = ["######", "#@$ .#", "######"];
const SET = { name: "set.xsb", text: `; One\n${LINE.join("\n")}\n\n; Two\n${LONG.join("\n")}\n` };
const CONFIGS = snakefop.kinds![0].builtIn;

const said = ({ shell }: Tab) => shell.notices.message.value;
const items = ({ shell }: Tab) => shell.data.library.items.value;
const namesIn = ({ database }: Tab) => database.under("item/").map(({ name }) => name).sort();

async function draft(
  { shell }: Tab,
  name: string,
  rows: string[],
  from?: Parameters<typeof edit>[2],
) {
  await edit(shell, "levels", from);
  Object.assign(shell.editor.draft.value!, { name }).change({ rows, open: [] } as never);
}

async function draw(tab: Tab, ...what: [string, string[], Parameters<typeof edit>[2]?]) {
  await draft(tab, ...what);
  await saveDraft(tab.shell);
}

Deno.test("Imported is said only of what is stored", async () => {
  const files = [
    [sokoban, SET],
    [sokoban, { name: "all.json", text: library }],
    [skline, { name: "ranking.json", text: SKLINE_RANKING }],
    [snakefop, { name: "a.config", text: CONFIGS.frantic }],
  ] as const;
  for (const [cabinet, file] of files) {
    for (const full of [true, false]) {
      await using tab = await openShell(cabinet);
      tab.database.refuses = (call) => full && call === "write";
      await openFiles(tab.shell, [file]);
      assert.match(said(tab), full ? /^Not saved, but held until this page closes/ : /^Imported/);
      assert.equal(tab.database.entries.size > 0, !full);
    }
  }
});

Deno.test("a file for a game that is not on screen is not called imported unless it is stored", async () => {
  const database = new MemoryDatabase();
  database.refuses = () => true;
  const { messages } = await routeFiles([new File([SET.text], SET.name)], {
    cabinets: [skline, sokoban],
    storage: new Storage(database.connect()),
    word: createWording(),
    current: skline,
    staying: true,
  });
  assert.equal(messages[0], "Not saved, but held until this page closes: set.xsb.");
});

Deno.test("a save and a drawing that storage refuses are not called saved", async () => {
  await using tab = await openShell(sokoban);
  tab.database.refuses = (call) => call === "write";
  await draw(tab, "Mine", LINE);
  assert.match(said(tab), /"Mine" is not saved: it is held only until/);
  tab.shell.games.start();
  keepRun(tab.shell, "save");
  await tab.answer("Lunch");
  assert.match(said(tab), /"Lunch" is not saved/);
});

Deno.test("an edit saves in place with no question, and has an undo", async () => {
  await using tab = await openShell(sokoban);
  await draw(tab, "Mine", LINE);
  const [before] = items(tab);
  await draw(tab, "Mine", LONG, before);
  assert.deepEqual(
    tab.database.under("item/").map(({ id, text }) => [id, text.includes(LONG[1])]),
    [[before.id, true]],
  );
  assert.match(said(tab), /^Saved/);
  await tab.shell.notices.undo();
  assert.deepEqual(tab.database.under("item/").map(({ text }) => text), [before.text]);
});

Deno.test("a drawing never replaces an imported set, and replacing your own has an undo", async () => {
  await using tab = await openShell(sokoban);
  await openFiles(tab.shell, [SET]);
  const [set] = items(tab);
  await draw(tab, set.name, LINE);
  assert.deepEqual(namesIn(tab), [set.name, `${set.name} (2)`]);
  assert.equal(tab.shell.data.library.find(set.id)!.text, SET.text);
  assert.equal(tab.shell.data.shelf!.chosen.level.title, `${set.name} (2)`);

  const mine = tab.shell.data.library.named("levels", `${set.name} (2)`)!;
  draw(tab, mine.name, LONG);
  await tab.answer("Replace it");
  assert.notEqual(tab.shell.data.library.find(mine.id)!.text, mine.text);
  await tab.shell.notices.undo();
  assert.equal(tab.shell.data.library.find(mine.id)!.text, mine.text);
});

Deno.test("Save twice at once makes one, and Delete twice has one undo, which stacks", async () => {
  await using tab = await openShell(sokoban);
  const { shell } = tab;
  await draft(tab, "A", LINE);
  await Promise.all([saveDraft(shell), saveDraft(shell)]);
  await draw(tab, "B", LONG);
  assert.deepEqual(namesIn(tab), ["A", "B"]);
  const [one, other] = items(tab);
  await Promise.all([one, one, other].map((item) => deleteItem(shell, item)));
  shell.notices.say("Something else");
  assert.deepEqual([namesIn(tab), shell.notices.undoable.value.length], [[], 2]);
  await shell.notices.undo();
  await shell.notices.undo();
  assert.deepEqual(namesIn(tab), ["A", "B"]);
});

Deno.test("two tabs that edit one note, or one level, keep both edits", async () => {
  await using one = await openShell(sokoban);
  await draw(one, "Mine", LINE);
  editNote(one.shell, items(one)[0]);
  await one.answer("first");
  await using two = await openShell(sokoban, one.database);
  for (const tab of [one, two]) editNote(tab.shell, items(tab)[0], items(tab)[0].notes[0]);
  await one.answer("from one");
  await two.answer("from two");
  assert.deepEqual(items(one)[0].notes.map(({ text }) => text), ["from one", "from two"]);

  await draft(one, "Mine", LONG, items(one)[0]);
  await draft(two, "Mine", ["######", "#@ $.#", "######"], items(two)[0]);
  for (const { shell } of [one, two]) await saveDraft(shell);
  assert.deepEqual(namesIn(one), ["Mine", "Mine (2)"]);
});

Deno.test("a config whose name is taken says so, and its record plays on it", async () => {
  await using tab = await openShell(snakefop);
  const { shell } = tab, bring = (name: string, text: string) => openFiles(shell, [{ name, text }]);
  const run = simulate(snakefop.game, {
    settings: snakefop.kinds![0].settings(CONFIGS.frantic, "10"),
  });
  const [record] = await snakefop.exporters![0].write(run.autoplay(200), "theirs");
  await shell.data.library.add("config", "10", CONFIGS.lively);
  await bring("10.config", CONFIGS.frantic);
  assert.match(said(tab), /Config "10" is taken, so the one that came is "10 \(2\)"/);
  await bring(record.name, record.text);
  assert.match(said(tab), /theirs\.rec was read with Config "10 \(2\)"/);
  assert.equal(
    replay(snakefop.game, shell.data.library.ofKind("replay")[0].text).settings.config.speed,
    10,
  );
});

Deno.test("Rename refuses a built-in name", async () => {
  await using tab = await openShell(snakefop);
  const item = await tab.shell.data.library.add("config", "mine", CONFIGS.frantic);
  const refused = assert.rejects(renameItem(tab.shell, item), /"default" is taken/);
  await tab.answer("default");
  await refused;
});

Deno.test("a renamed level has its new title on its tile and in its file", async () => {
  for (const [cabinet, rows] of [[sokoban, LINE], [hitbricks, ["###", "...", "..."]]] as const) {
    await using tab = await openShell(cabinet);
    await draw(tab, "Old", [...rows]);
    const renamed = renameItem(tab.shell, items(tab)[0]);
    await tab.answer("New");
    await renamed;
    assert.equal(tab.shell.data.shelf!.chosen.level.title, "New");
    assert.doesNotMatch(items(tab)[0].text, /Old/);
  }
});

Deno.test("pasted moves reach their command from every screen", async () => {
  const ways: Record<string, (tab: Tab) => unknown> = {
    title: () => {},
    levels: ({ shell }) => shell.stage.send({ type: "open", dialog: "levels" }),
    paused: ({ shell }) => (shell.games.start(), shell.games.pause()),
    results: ({ shell, turns }) => {
      shell.games.start();
      turns("right", "right", "right");
      shell.stage.send({ type: "showResults" });
    },
    watching: ({ shell, turns }) => (shell.games.start(), turns("up"), shell.viewer.openOwn()),
  };
  for (const [screen, reach] of Object.entries(ways)) {
    await using tab = await openShell(sokoban);
    reach(tab);
    assert.equal(tab.screen(), screen);
    await openFiles(tab.shell, [{ name: "Pasted text", text: "rRR" }]);
    await settled();
    const { run } = tab.shell.stage;
    assert.deepEqual([tab.screen(), run.seek(run.length).status], ["watching", "won"], screen);
  }
});

Deno.test("a deleted set leaves the picker, and another tab's win shows", async () => {
  await using one = await openShell(sokoban);
  await using two = await openShell(sokoban, one.database);
  const shelf = one.shell.data.shelf!, [first] = shelf.set.value.levels;
  await openFiles(one.shell, [SET]);
  await deleteItem(one.shell, items(one)[0]);
  two.shell.games.start();
  two.turns("right", "right", "right");
  await settled();
  assert.equal(shelf.set.value.levels[0], first);
  assert.deepEqual(shelf.bestOf(first), { Moves: 3, Pushes: 2 });
});

Deno.test("with the library off, nothing is imported or edited, but a replay is shown", async () => {
  await using tab = await openShell({ ...sokoban, library: false });
  await openFiles(tab.shell, [SET]);
  assert.match(said(tab), /has no library/);
  await edit(tab.shell, "levels");
  assert.equal(tab.screen(), "title");
  await openFiles(tab.shell, [{ name: "a", text: simulate(sokoban.game).turns("up").record() }]);
  assert.deepEqual([tab.screen(), namesIn(tab)], ["watching", []]);
});

Deno.test("a save that cannot be resumed, and a run that cannot be recorded, say why", async () => {
  await using tab = await openShell(sokoban);
  const { shell } = tab,
    item = await shell.data.library.add("save", "Torn", "quadrille-replay 2\n");
  await shell.attempt(() => openItem(shell, item));
  assert.match(said(tab), /Torn/);
  shell.games.start();
  shell.stage.run.record = () => assert.fail("Too long");
  downloadReplay(shell);
  assert.equal(said(tab), "Too long");
});
