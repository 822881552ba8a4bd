import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Point, simulate } from "@quadrille/core";
import { cabinet } from "../../../games/sokoban/cabinet.ts";
import { readLevels } from "../../../games/sokoban/files/read.ts";
import { followMoves } from "../../../games/sokoban/follow_moves.ts";
import { gestures } from "../../../games/sokoban/pointer/gestures.ts";
import { PushRoutes } from "../../../games/sokoban/pointer/push_routes.ts";
import { adviceOf } from "../../../games/sokoban/pointer/selection.ts";
import { Counts } from "../../../games/sokoban/rules.ts";
import { Hasher } from "../../../src/core/hash.ts";
import { Pacer } from "../../../src/host/pacer.ts";
import { actionsOf } from "../../../src/shell/views/input/actions.ts";
import { GridDraft } from "../../../src/shell/editor/draft.ts";
import { editCopy, saveDraft } from "../../../src/shell/editor/editing.ts";
import { openFiles } from "../../../src/shell/files/file_actions.ts";
import { perform } from "../../../src/shell/files/perform.ts";
import { newOrigin } from "../../../src/shell/cabinet/origin.ts";
import { exportLibrary, importLibrary } from "../../../src/shell/storage/library_file.ts";
import stored from "../../replays/library-3.export" with { type: "text" };
import { memoryStorage, openShell, settled } from "../../support/shell/shell.ts";
import { readLurd } from "../../../games/sokoban/files/lurd.ts";

type Tab = Awaited<ReturnType<typeof openShell>>;
const command = (name: string) => cabinet.commands!.find(({ label }) => label === name)!;
const use = ({ shell }: Tab, name: string) => perform(shell, command(name));

/** Tries every move, and gives the least [pushes, moves] that put the box on each cell. */
function everyWay(rows: string[], box: Point) {
  const y = rows.findIndex((row) => row.includes("@")), best = new Map<string, number>();
  const open = (x: number, y: number) => !"#*".includes(rows[y][x]);
  const seen = new Map<string, number>(), queue = [[rows[y].indexOf("@"), y, box.x, box.y, 0]];
  for (const [x, y, bx, by, cost] of queue) {
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      const push = +(x + dx === bx && y + dy === by), total = cost + 1 + 1000 * push;
      const next = [x + dx, y + dy, bx + dx * push, by + dy * push], place = `${next.slice(2)}`;
      if (!open(next[0], next[1]) || !open(next[2], next[3])) continue;
      if (total >= (seen.get(`${next}`) ?? Infinity)) continue;
      seen.set(`${next}`, total);
      queue.push([...next, total]);
      best.set(place, Math.min(total, best.get(place) ?? Infinity));
    }
  }
  best.delete(`${box.x},${box.y}`);
  return best;
}

Deno.test("a box reaches just the squares that it can, by the fewest pushes and then moves", () => {
  const squares = fc.array(fc.constantFrom(..."       #*"), { minLength: 36, maxLength: 36 });
  let routed = 0;
  fc.assert(
    fc.property(squares, fc.nat(35), fc.nat(35), (cells, player, at) => {
      fc.pre(player !== at);
      const inner = cells.with(player, "@").with(at, "$").join("").match(/.{6}/g)!;
      const rows = ["########", ...inner.map((row) => `#${row}#`), "########"];
      const box = { x: at % 6 + 1, y: Math.floor(at / 6) + 1 };
      const routes = new PushRoutes(rows, box), expected = everyWay(rows, box);
      assert.equal(routes.canMove, expected.size > 0);
      for (let i = 0; i < 64; i++) {
        const x = i % 8, y = i >> 3, steps = routes.stepsTo({ x, y });
        assert.equal(!!steps, expected.has(`${x},${y}`));
        if (!steps) continue;
        const goal = rows.with(y, [...rows[y]].with(x, rows[y][x] === "@" ? "+" : ".").join(""));
        const { moves, pushes, solved } = followMoves(goal, steps.map(([way]) => way).join(""));
        assert.deepEqual([solved, moves + 1000 * pushes], [true, expected.get(`${x},${y}`)]);
        routed++;
      }
    }),
    { seed: 4, numRuns: 60 },
  );
  assert.ok(routed > 200, `${routed}`);
});

Deno.test("a box is tapped or dragged to its place, a refusal says why, and only moves are recorded", () => {
  const board = "########\n#      #\n#@$  . #\n#    #*#\n########";
  const run = simulate(cabinet.game, { settings: { board } }), { world } = run, hash = run.hash();
  function drag(from: number[], to = from) {
    const [start, end] = [from, to].map(([x, y]) => ({ x: x + 0.5, y: y + 0.5 }));
    gestures.press!(world, start);
    gestures.release!({ run, tap: (...steps) => void run.turns(...steps) }, end);
    return adviceOf(world)?.text ?? "";
  }
  assert.match(drag([6, 3]), /BOX CANNOT BE PUSHED/);
  assert.match(drag([2, 2]), /CHOOSE/);
  assert.equal(drag([2, 2]), "");
  assert.match(drag([2, 2], [6, 3]), /BOX CANNOT GET THERE/);
  assert.equal(drag([0, 0]), "");
  assert.deepEqual([run.tick, run.hash()], [0, hash]);
  drag([2, 2], [3, 1]);
  assert.deepEqual([run.text().split("\n")[1], world.get(Counts)], ["#  $   #", {
    moves: 4,
    pushes: 2,
  }]);
  run.reset();
  drag([1, 1]);
  drag([2, 2]);
  drag([5, 2]);
  assert.deepEqual([run.status, world.get(Counts)], ["won", { moves: 5, pushes: 3 }]);
});

Deno.test("a large level zooms about a point, pans within itself, and follows the player", () => {
  const hall = `#${" ".repeat(38)}#`, wall = "#".repeat(40);
  const board = [wall, `#@$.${hall.slice(4)}`, ...new Array(20).fill(hall), wall].join("\n");
  const run = simulate(cabinet.game, { settings: { board } }), { world } = run;
  function shown() {
    const rows = run.text().split("\n"), y = rows.findIndex((row) => row.includes("@"));
    const placeOf = () => ({ x: rows[y].indexOf("@"), y });
    const frame = { settings: run.settings, aspect: 1.5, progress: 1, placeOf };
    const { x, width, zoom = 1 } = cabinet.game.camera!(world, frame);
    return [x!, x! + width! / zoom].map(Math.round);
  }
  const whole = shown();
  assert.ok(gestures.zoom!(world, 4, { x: 30, y: 10 }));
  const [left, right] = shown();
  assert.ok(Math.abs((30 - left) / (right - left) - 0.75) < 0.06, `${left} to ${right}`);
  gestures.pan!(world, { x: -100, y: 0 });
  assert.equal(shown()[1], 40);
  run.turns("down");
  assert.ok(shown()[0] === 0);
  gestures.zoom!(world, 0.01, { x: 3, y: 3 });
  assert.deepEqual(shown(), whole);
  assert.ok(!gestures.zoom!(simulate(cabinet.game).world, 2, { x: 0, y: 0 }));
});

Deno.test("undo and redo go by pushes, through a restart and from a win", async () => {
  await using tab = await openShell(cabinet);
  const { shell, turns } = tab, ticks: number[] = [];
  shell.games.start();
  turns("up");
  turns("down", "right", "right");
  shell.games.restart();
  turns("right", "right", "up", "down", "right");
  assert.equal(shell.stage.run.status, "won");
  for (const way of ["Undo", "Undo", "Undo", "Undo", "Undo", "Undo", "Redo", "Redo", "Redo"]) {
    await use(tab, `${way} push`);
    ticks.push(shell.stage.run.tick);
  }
  assert.deepEqual([ticks, tab.screen()], [[9, 6, 4, 3, 0, 0, 4, 5, 7], "playing"]);
});

Deno.test("an undo amid a box's trip goes back from where it is, but follows moves that were typed", async () => {
  const undo = ({ shell }: Tab) => actionsOf(shell).undo!();
  const cases: [typed: string[], act: (tab: Tab) => unknown, tick: number][] = [
    [[], undo, 2],
    [[], (tab) => use(tab, "Undo push"), 2],
    [["up"], undo, 6],
  ];
  for (const [typed, act, tick] of cases) {
    await using tab = await openShell(cabinet);
    const { stage, games } = tab.shell, display = stage.display.value!, { controls } = display;
    games.startWith({ board: "############\n#          #\n#@$       .#\n############" });
    // As in a page, taps wait for their turn.
    const { run } = display, pacer = new Pacer(controls, true);
    display.tap = (...actions) => actions.forEach((action) => controls.tap([action]));
    display.catchUp = () => pacer.catchUp(run);
    stage.tap(readLurd("RRRRRR"));
    for (let i = 0; i < 3; i++) run.send(...controls.take()).step();
    display.tap(...typed);
    await act(tab);
    assert.deepEqual([run.tick, run.length, controls.waiting], [tick, 6 + typed.length, 0]);

    // A move that is typed later is no part of the trip, though it ends on the same tick.
    games.travel(() => run.seek(5));
    display.tap("up");
    undo(tab);
    assert.equal(run.tick, 5);
  }
});

Deno.test("Enter and a gamepad's south button do not set off Solve", async () => {
  await using tab = await openShell(cabinet);
  tab.shell.games.start();
  assert.equal(actionsOf(tab.shell).confirm, undefined);
});

const HALL =
  "Hall\n#########\n#       #\n# @$ .  #\n#       #\n#########\nSolution\nudRR\nSaveGame\nR";

async function win(tab: Tab, moves: string, helped = false) {
  tab.shell.games.start(tab.shell.data.shelf!.placeOf(0));
  if (helped) tab.shell.games.markHelped("hints");
  tab.turns(...readLurd(moves));
  assert.equal(tab.shell.stage.run.status, "won", moves);
  await settled();
}

const LONG_WALK = "ududududududududRR", MORE_PUSHES = "urrdLulldRRR";

async function withHall(database?: Tab["database"]) {
  const tab = await openShell(cabinet, database);
  await openFiles(tab.shell, [{ name: "hall.sok", text: HALL }]);
  return tab;
}

const ownOf = async ({ shell: { data: { shelf } } }: Tab) =>
  (await shelf!.solutionsOf(shelf!.placeOf(0).level)).map(({ text }) => text);

Deno.test("the best solutions by moves and by pushes are kept, listed, played and exported", async () => {
  await using first = await withHall();
  for (const moves of [`ud${LONG_WALK}`, LONG_WALK, MORE_PUSHES, `ud${MORE_PUSHES}`]) {
    await win(first, moves);
  }
  await win(first, "RR", true);
  await using tab = await withHall(first.database);
  assert.deepEqual(await ownOf(tab), [MORE_PUSHES, LONG_WALK]);

  const { shell } = tab;
  shell.games.start();
  tab.turns("up", "down");
  use(tab, "Solution");
  await settled();
  const { options } = shell.questions.open!;
  assert.deepEqual(options, [
    "My fewest moves: 12 moves, 4 pushes",
    "My fewest pushes: 18 moves, 2 pushes",
    "File 1: 4 moves, 2 pushes",
    "File 2: unfinished",
    "Paste one",
  ]);
  await tab.answer(options[0]);
  const { run } = shell.stage;
  assert.deepEqual([tab.screen(), run.tick, run.seek(12).status], ["watching", 0, "won"]);

  const { set, level } = shell.games.current.value!.place!;
  let text = "";
  await command("Export").perform({
    run,
    set,
    level,
    solutionsOf: (level: typeof set.levels[0]) => shell.data.shelf!.solutionsOf(level),
    pick: (_: string, options: string[]) => options.find((option) => /set/.test(option)),
    download: (file: { text: string }) => text = file.text,
  } as never);
  assert.deepEqual(readLevels(text, "x").levels.map(({ title, solutions }) => [title, solutions]), [
    [
      "Hall",
      [
        { label: "Solution/Moves 12/4", moves: MORE_PUSHES },
        { label: "Solution/Pushes 18/2", moves: LONG_WALK },
        { label: "Solution", moves: "udRR" },
        { label: "SaveGame", moves: "R" },
      ],
    ],
  ]);
  await win(tab, "RR");
  assert.deepEqual(await ownOf(tab), ["RR"]);
});

Deno.test("a format 3 export opens whole, and its solutions join the player's by merit", async () => {
  const storage = memoryStorage(), file = { name: "library", text: stored };
  await importLibrary(storage, file);
  assert.deepEqual(JSON.parse((await exportLibrary(storage)).text), JSON.parse(stored));
  await using tab = await withHall();
  await win(tab, "ududududududRR");
  for (const _ of ["once", "twice"]) await importLibrary(tab.shell.storage, file);
  assert.deepEqual(await ownOf(tab), [MORE_PUSHES, "ududududududRR"]);
});

Deno.test("progress and a game from when a banner was read as a row are still found", async () => {
  const rows = "#####\n#@$.#\n#####", former = `***  ***\n${rows}`;
  await using tab = await openShell(cabinet);
  const { shell } = tab, shelf = shell.data.shelf!;
  await shell.storage.set(`best/sokoban/${new Hasher().add(former).finish()}`, {
    Moves: 3,
    Pushes: 1,
  });
  await shelf.loadProgress();
  await openFiles(shell, [{ name: "a.txt", text: `*** 1 ***\n${rows}` }]);
  const { level } = shelf.chosen;
  assert.deepEqual([level.settings.board, shelf.bestOf(level)], [rows, { Moves: 3, Pushes: 1 }]);
  const old = simulate(cabinet.game, { settings: { board: former, solution: "R2" } });
  shell.games.continueWith(await shell.games.identify(old, newOrigin()));
  tab.turns("right");
  await settled();
  assert.deepEqual(shelf.bestOf(level), { Moves: 1, Pushes: 1 });
});

Deno.test("with no clipboard, the board and the moves are shown to copy, and the game goes on", async () => {
  await using tab = await openShell(cabinet);
  tab.shell.games.start();
  tab.turns("right", "right");
  for (
    const [name, text] of [["Copy board", `${tab.shell.stage.run.text()}\n`], ["Copy moves", "rR"]]
  ) {
    use(tab, name);
    await settled();
    assert.equal(tab.shell.questions.open!.field!.value, text);
    await tab.answer();
  }
  tab.turns("right");
  assert.equal(tab.shell.stage.run.status, "won");
});

Deno.test("a level of a file is mended as a copy, and the file stays as it was", async () => {
  await using tab = await openShell(cabinet);
  const { shell } = tab,
    wall = "#".repeat(70),
    text = `Wide\n${wall}\n${"#@$".padEnd(69)}#\n${wall}`;
  await openFiles(shell, [{ name: "wide.txt", text: `${text}\n\nNext\n#####\n#@$.#\n#####` }]);
  const [file] = shell.data.library.ofKind("levels");
  editCopy(shell, shell.data.shelf!.placeOf(0).level);
  const draft = shell.editor.draft.value as GridDraft;
  assert.match(draft.problems[0].message, /1 box but 0 goals/);
  draft.paint(68, 1, ".");
  await saveDraft(shell);
  const { title, error, settings } = shell.data.shelf!.chosen.level;
  assert.deepEqual([title, error, settings.board.indexOf(".")], [
    "Copy of Wide",
    undefined,
    71 + 68,
  ]);
  assert.deepEqual(shell.data.library.find(file.id), file);
});

Deno.test("a brush on a goal keeps the goal, when it paints and when it erases", () => {
  const after = (way: "paint" | "erase", letter: string) =>
    [..." #.$*@+"].map((under) => {
      const draft = new GridDraft(cabinet.levels!.editor!, "levels", "", {
        rows: [under],
        open: [],
      });
      draft[way](0, 0, letter);
      return draft.value.rows[0];
    }).join("");
  assert.deepEqual(
    [..."$@.# "].map((letter) => after("paint", letter)),
    ["$$*$*$*", "@@+@+@+", "...**++", "#######", "       "],
  );
  assert.deepEqual([..."$@."].map((letter) => after("erase", letter)), [
    "  . . .",
    "  . . .",
    "   $$@@",
  ]);
});

Deno.test("Sokoban's music plays on through a win", () => {
  const run = simulate(cabinet.game), track = () => cabinet.game.music!(run.world, run.settings);
  const first = track();
  run.autoplay(10);
  assert.ok(first && run.status === "won" && track() === first);
});
