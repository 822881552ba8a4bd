import assert from "node:assert/strict";
import { withOwnActions } from "../../src/shell/cabinet/cabinet.ts";
import { replay, simulate } from "@quadrille/core";
import { cabinet as hitbricks } from "../../games/hitbricks/cabinet.ts";
import { editor } from "../../games/hitbricks/editor.ts";
import { layOut as layOutBricks } from "../../games/hitbricks/layout.ts";
import { Match } from "../../games/hitbricks/state.ts";
import { cabinet as skline } from "../../games/skline/cabinet.ts";
import { writeQtSave } from "../../games/snake/files/qt_save.ts";
import { cabinet as qtsnake } from "../../games/snake/qtsnake/cabinet.ts";
import { intervalOf, stateOf } from "../../games/snake/qtsnake/game.ts";
import { cabinet as snakefop } from "../../games/snake/snakefop/cabinet.ts";
import { layOut } from "../../games/snake/qtsnake/layout.ts";
import { snakeSummary } from "../../games/snake/summary.ts";
import { cabinet as sokoban } from "../../games/sokoban/cabinet.ts";
import { Counts } from "../../games/sokoban/rules.ts";
import { commandFor } from "../../src/shell/cabinet/commands.ts";
import { importFiles } from "../../src/shell/files/importing.ts";
import { perform } from "../../src/shell/files/perform.ts";
import type { Shell } from "../../src/shell/state/shell.ts";
import { SNAKE_CONFIG, SNAKE_MAP, SNAKE_RECORD } from "../support/files/samples.ts";
import { drawn } from "../support/games/skline.ts";
import { openShell, settled } from "../support/shell/shell.ts";

const named = ({ cabinet }: Pick<Shell, "cabinet">, name: string) =>
  cabinet.commands!.find(({ label, key }) => label === name || key === name)!;
const use = (shell: Shell, name: string) => perform(shell, named(shell, name));
const paste = (shell: Shell, text: string) =>
  perform(shell, named(shell, "Solution"), { name: "Pasted text", text });

/** Makes these media queries match, as on a phone. */
function onScreen(matching: RegExp) {
  const matchMedia = (query: string) => ({ matches: matching.test(query) });
  Object.assign(globalThis, { matchMedia });
  return { [Symbol.dispose]: () => void Reflect.deleteProperty(globalThis, "matchMedia") };
}

Deno.test("the results show the ranked figure under the ranking's word for it", () => {
  for (const cabinet of [skline, hitbricks, snakefop, qtsnake] as Shell["cabinet"][]) {
    const run = simulate(cabinet.game, { seed: 1 }).autoplay(cabinet === hitbricks ? 20_000 : 300);
    assert.ok(run.score > 0, cabinet.title);
    assert.equal(cabinet.results!(run)[cabinet.scoreLabel ?? "Score"], run.score, cabinet.title);
  }
});

Deno.test("one who is only watching is told the state of a game, but not what to press", () => {
  using _ = onScreen(/coarse/);
  const board = "######\n#@$  #\n#   .#\n######";
  const cases = [
    [hitbricks, { shape: "tall" }, [], ["<  SLIDE HERE  >", "TAP TO SERVE"], []],
    [hitbricks, {}, ["start", "start"], ["TAP TO GO ON"], ["PAUSED"]],
    [qtsnake, {}, [], ["DRAW OBSTACLES", "THEN TAP PLAY, ABOVE"], []],
    [qtsnake, {}, ["start"], ["SWIPE OR TAP AN ARROW"], ["READY"]],
    [qtsnake, {}, ["start", "up", "pause"], ["TAP PLAY TO CONTINUE"], ["PAUSED"]],
    [sokoban, { board }, ["right"], ["STUCK! UNDO OR RESTART"], ["STUCK!"]],
  ] as [Shell["cabinet"], object, string[], string[], string[]][];
  for (const [{ game }, settings, moves, prompts, states] of cases) {
    const run = simulate(game, { seed: 1, settings }).turns(...moves);
    const [playing, watching] = [false, true].map((watching) =>
      drawn(game, run, "hud", 0.6, watching).map(({ name }) => name)
    );
    assert.deepEqual(
      playing.filter((name) => name !== "rect" && !watching.includes(name)),
      prompts,
    );
    for (const state of states) assert.ok(watching.includes(state), state);
  }
});

Deno.test("HitBricks leaves a thumb 60 pixels under a tall field, on any upright phone", () => {
  using _ = onScreen(/coarse/);
  const { world } = simulate(hitbricks.game, { settings: { shape: "tall" } });
  for (const [width, height] of [[390, 634], [375, 600], [412, 790]]) {
    const { camera: view } = layOutBricks(world, { aspect: width / height } as never);
    const below = view.height - (world.field.height - view.y) * view.zoom!;
    assert.ok(below * Math.min(width / view.width, height / view.height) >= 60, `${height}`);
  }
});

Deno.test("Sokoban's list of controls has the key of each command but the zoom's", () => {
  const listed = sokoban.controls!.flatMap(([keys]) => keys.split(" / "));
  for (const { key } of sokoban.commands!) {
    if (key?.startsWith("Key")) assert.ok(listed.includes(key.slice(3)), key);
  }
});

Deno.test("Sokoban's Hint and Solve count as hints", () => {
  const hints = sokoban.commands!.filter(({ role }) => role === "hint");
  assert.deepEqual(hints.map(({ label }) => label), ["Hint", "Solve"]);
});

Deno.test("the HitBricks editor names each brick that no ball can reach", () => {
  const sealed = (...rows: string[]) =>
    editor.problems({ rows, open: [] }).map(({ x, y }) => [x, y]);
  assert.deepEqual(sealed("XXX", "X#X", "XXX"), [[1, 1]]);
  assert.deepEqual(sealed(".X..", "X2X.", ".X.."), [[1, 1]], "steel corners leave no gap");
  assert.deepEqual(sealed("#.o", "XXX", "..#"), [[0, 0], [2, 0]], "nothing gets above the wall");
  assert.deepEqual(sealed("#X.", "XX.", "..."), [], "reached over the top");
  assert.deepEqual(sealed("XXX", "X#X", "X3X"), [], "reached through a brick");
});

Deno.test("a copy of any HitBricks level has its bricks, and can be saved", async () => {
  const { levels } = await hitbricks.levels!.builtIn();
  const grids = levels.map(({ settings }) => editor.gridOf!(settings));
  assert.deepEqual(grids.flatMap(editor.problems), []);
  assert.deepEqual(grids[0].rows, new Array(3).fill("##########"));
  assert.deepEqual(grids[4].rows, new Array(20).fill("#".repeat(20)));
  assert.deepEqual(editor.gridOf!(editor.settings(grids[3])), grids[3]);
});

Deno.test("HitBricks' Space serves, and then opens the shell's pause, which is not recorded", async () => {
  await using tab = await openShell(hitbricks);
  const { shell, screen, tick } = tab;
  assert.ok(
    Object.values(withOwnActions(hitbricks).game.actions).every(({ keys }) =>
      !keys?.includes("Space")
    ),
  );
  shell.games.start();
  await use(shell, "Space");
  const { run } = shell.stage, { length } = run;
  await use(shell, "Space");
  tick();
  assert.deepEqual([screen(), run.world.get(Match).phase, run.length], [
    "paused",
    "playing",
    length,
  ]);
});

Deno.test("prompts name no key on a touch screen", () => {
  function hudText(game: Shell["cabinet"]["game"], ...moves: string[]) {
    const { world, settings } = simulate(game).turns(...moves), texts: string[] = [];
    const text = (text: string) => texts.push(text);
    const pen = { area: { width: 52, height: 30 }, sprite() {}, rect() {}, text };
    game.hud!(world, pen as never, { settings, aspect: 1 } as never);
    return texts.join("\n");
  }
  const all = () => [hudText(hitbricks.game), hudText(qtsnake.game, "start")];
  for (const text of all()) assert.match(text, /SPACE|PRESS/);
  using _ = onScreen(/coarse/);
  for (const text of all()) assert.ok(/TAP/.test(text) && !/SPACE|PRESS/.test(text), text);
});

Deno.test("on a phone qtSnake's view is at least doubled in play, fills the screen, and keeps the head in sight", () => {
  using _ = onScreen(/max-width/);
  for (const aspect of [0.65, 2.1]) {
    const { game } = qtsnake, run = simulate(game, { seed: 2 });
    const layout = () => layOut(run.world, { aspect, progress: 0.5 } as never);
    assert.equal(layout().camera.zoom, 1);
    for (let i = 0; i < 100; i++) {
      const { head } = snakeSummary(run.autoplay().world), { camera, window } = layout();
      assert.ok(camera.zoom >= 2 && Math.abs(camera.width / camera.height - aspect) < 0.03);
      const x = (head.x - camera.x) * camera.zoom, y = (head.y - camera.y) * camera.zoom - window.y;
      assert.ok(x >= 2 && x <= window.width - 4 && y >= 2 && y <= window.height - 4);
    }
  }
});

Deno.test("HitBricks starts on its tall field on an upright phone, and counts it as the same level", async () => {
  using _ = onScreen(/coarse|max-aspect/);
  await using tab = await openShell(hitbricks);
  tab.shell.games.start();
  const { run, place } = tab.shell.games.current.value!;
  assert.deepEqual([run.settings.shape, place!.id], ["tall", "af6d6069bcf74b0e"]);
});

Deno.test("qtSnake's restart keeps the speed and clears a loaded save, from the pause menu too", async () => {
  await using tab = await openShell(qtsnake);
  const { shell, screen, turns } = tab;
  const text = writeQtSave(simulate(qtsnake.game).autoplay(20).world);
  const pickFile = () => Promise.resolve({ name: "a.save", text });
  const load = named(shell, "Load");
  shell.games.start();
  await use(shell, "Faster");
  await perform(shell, { ...load, perform: (context) => load.perform({ ...context, pickFile }) });
  assert.equal(writeQtSave(shell.stage.run.world), text);
  turns("continue");
  await use(shell, "KeyQ");
  assert.equal(screen(), "playing", "Q does not leave a moving game");
  shell.stage.send({ type: "pause" });
  await perform(shell, commandFor(qtsnake, "restart")!);
  const { world } = shell.stage.run;
  assert.deepEqual([screen(), stateOf(world), intervalOf(world)], ["playing", "notStarted", 80]);
  assert.equal(commandFor(qtsnake, "save")!.label, "Save");
});

Deno.test("qtSnake's Load opens the library's saves and replays", async () => {
  const played = simulate(qtsnake.game).autoplay(20).turns("pause");
  for (const [text, expected] of [[played.save(), "playing"], [played.record(), "watching"]]) {
    await using tab = await openShell(qtsnake);
    const { shell, screen } = tab, load = named(shell, "Load");
    const pickFile = () => Promise.resolve({ name: "a.save", text });
    shell.games.start();
    await perform(shell, { ...load, perform: (context) => load.perform({ ...context, pickFile }) });
    assert.equal(screen(), expected);
    assert.equal(shell.stage.run.seek(played.tick).hash(), played.hash());
  }
});

Deno.test("a SnakeFoP record finds a config that an earlier import had to number", async () => {
  const record = { name: "a.rec", text: SNAKE_RECORD },
    map = { name: "garden.map", text: SNAKE_MAP };
  const config = (text: string) => ({ name: "quick.config", text });
  async function speedAfter(...imports: { name: string; text: string }[][]) {
    await using tab = await openShell(snakefop);
    let last;
    for (const files of imports) last = await importFiles(tab.shell.data, files);
    const { text } = last!.items.find(({ kind }) => kind === "replay")!;
    return [replay(snakefop.game, text).settings.config.speed, last!.messages.join()] as const;
  }
  const theirs = config(SNAKE_CONFIG), slower = config(SNAKE_CONFIG.replace("5", "2"));
  const [speed, said] = await speedAfter([slower, map], [theirs], [record]);
  assert.equal(speed, 5);
  assert.match(said, /a\.rec was read with Config "quick \(2\)"/);
  const together = await speedAfter([slower, map], [theirs], [slower, record]);
  assert.ok(together[0] === 2 && !/was read with/.test(together[1]));
});

const ROOM = { board: "#######\n#     #\n#@ $ .#\n#######", solution: "" };

Deno.test("pasted moves are taken after a heading, and a level with its solution is not", async () => {
  const accepts = (text: string) =>
    named({ cabinet: sokoban }, "Solution").accepts!({ name: "", text });
  await using tab = await openShell(sokoban);
  for (
    const text of [
      "Solution: rRR",
      "solution rRR",
      "Best Solution (3/2)\r\nrR\r\nR\r\n",
      "Level #1\nSolution (moves: 3, pushes: 2): r2R",
      "Solution/Moves\nrRR\nMoves: 3\nPushes: 2",
      "LURD:\n\nrRR",
    ]
  ) {
    assert.ok(accepts(text), text);
    tab.shell.games.startWith(ROOM);
    await paste(tab.shell, text);
    const { run } = tab.shell.stage;
    assert.deepEqual([tab.screen(), run.seek(run.length).status], ["watching", "won"], text);
  }
  for (const text of [`${ROOM.board}\nSolution: rRR`, "7#|#@ $ .#|7#\nSolution\nrRR", "Moves: 3"]) {
    assert.ok(!accepts(text), text);
  }
});

Deno.test("pasted moves go on from the present position, unless they do better from the start", async () => {
  await using tab = await openShell(sokoban);
  const { shell, turns } = tab;
  for (const [text, from] of [["rdRR", 1], ["rRR", 0]] as const) {
    shell.games.startWith(ROOM);
    turns("up");
    await paste(shell, text);
    const { run } = shell.stage;
    assert.deepEqual([run.tick, run.seek(run.length).status], [from, "won"], text);
    shell.viewer.close();
    assert.equal(shell.stage.run.length, 1);
  }
});

Deno.test("moves can be pasted on the title, the picker, the pause menu, the viewer and the results", async () => {
  await using tab = await openShell(sokoban);
  const { shell, screen, turns } = tab, { stage } = shell;
  async function pasteOn(name: string, moves: string) {
    assert.equal(screen(), name);
    await paste(shell, moves);
    assert.deepEqual([screen(), shell.notices.message.value], ["watching", ""], name);
    assert.ok(stage.run.length >= moves.length);
  }
  const solution = shell.data.shelf!.chosen.level.settings.solution as string;
  await pasteOn("title", solution);
  await pasteOn("watching", solution);
  stage.send({ type: "title" });
  stage.send({ type: "open", dialog: "levels" });
  await pasteOn("levels", solution);
  shell.games.startWith(ROOM);
  stage.send({ type: "pause" });
  await pasteOn("paused", "rRR");
  shell.viewer.close();
  stage.send({ type: "resume" });
  turns("right", "right", "right");
  stage.send({ type: "showResults" });
  await pasteOn("results", "rRR");
});

Deno.test("20,000 pasted moves are played in slices, behind a panel that can cancel them", async () => {
  await using tab = await openShell(sokoban);
  const { shell, screen } = tab, moves = "9998(ud)urdRR";
  shell.games.startWith(ROOM);
  const cancelled = paste(shell, moves);
  await tab.answer();
  await cancelled;
  assert.equal(screen(), "playing");
  const pasted = paste(shell, moves);
  await settled();
  assert.match(shell.questions.open!.text!, /^Move [\d,]+ of 20,001$/);
  await pasted;
  const { run } = shell.stage;
  assert.deepEqual([run.seek(run.length).status, run.world.get(Counts).moves], ["won", 20_001]);
});

Deno.test("a drawn level that is written again under a new name has that title, in exports too", async () => {
  const { editor, read, exporters } = sokoban.levels!;
  const drawn = editor!.write({ rows: ROOM.board.split("\n"), open: [] }, "Old");
  const file = { name: "New", text: editor!.write(await editor!.read(drawn), "New") };
  const { title, levels: [level] } = await read!(file);
  assert.deepEqual([title, level.title, level.key], ["New", "New", ROOM.board]);
  for (const { write } of exporters!) assert.doesNotMatch((await write(file)).text, /Old/);
});
