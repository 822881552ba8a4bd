import assert from "node:assert/strict";
import {
  type Edge,
  type Effects,
  type Game,
  type Move,
  replay,
  type Run,
  simulate,
  type World,
} from "@quadrille/core";
import { checkPurity } from "@quadrille/core/testing";
import qtsnake, { intervalOf, stateOf } from "../../../games/snake/qtsnake/game.ts";
import { bodyOf, foodsOf, obstaclesIn } from "../../../games/snake/rules.ts";
import {
  configProblems,
  DEFAULT_CONFIG,
  DEFAULT_MAP,
  mapProblems,
  type QtSave,
  type SnakeConfig,
  type SnakeFopSettings,
  type SnakeMap,
  startCells,
} from "../../../games/snake/settings.ts";
import snakefop from "../../../games/snake/snakefop/game.ts";
import { snakeSummary } from "../../../games/snake/summary.ts";

function mapOf(width: number, height: number, open: Edge[] = [], ...rocks: number[][]): SnakeMap {
  const cell = (x: number, y: number) => rocks.some((at) => at[0] === x && at[1] === y) ? "#" : ".";
  const row = (y: number) => Array.from({ length: width }, (_, x) => cell(x, y)).join("");
  return { rows: Array.from({ length: height }, (_, y) => row(y)), open };
}

const configOf = (config: Partial<SnakeConfig>) => ({ ...DEFAULT_CONFIG, ...config });
const fop = (settings: Partial<SnakeFopSettings>, seed = 0) =>
  simulate(snakefop, { seed, settings: { countdown: false, ...settings } });

/** A game with only the given foods, as [x, y, value]. On 8 by 8 the head starts at (4, 4). */
function staged(map: SnakeMap, ...foods: number[][]) {
  const script = foods.map(([x, y, value]) => ({ step: 0, x, y, value }));
  return fop({ map, script: [...script, { step: 9999, x: 0, y: 0, value: 0 }] });
}

const headOf = ({ world }: { world: World }) => Object.values(snakeSummary(world).head);

/** A win says so on the board, and sets off fireworks in each half of it. */
function assertCelebrates<S>({ world, settings }: Run<S>, game: Game<S>) {
  const texts: string[] = [], halves = new Set<boolean>(), frame = { settings, aspect: 2 } as never;
  const text = (text: string) => texts.push(text);
  const pen = { area: { width: 60, height: 40 }, sprite() {}, rect() {}, text } as never;
  game.draw!(world, pen, frame);
  game.hud!(world, pen, frame);
  assert.ok(texts.includes("YOU WIN!"), `${texts}`);
  const burst = ({ x }: { x: number }) => halves.add(x < world.field.width / 2);
  game.feedback!(world, { play() {}, label() {}, burst } as never, settings);
  assert.equal(halves.size, 2);
}

Deno.test("food scores its value and adds one cell, whatever the value", () => {
  const run = staged(mapOf(8, 8), [5, 4, 3], [6, 4, 1]).step(3);
  assert.equal(run.text().split("\n")[4], "..ooooo@");
  assert.deepEqual(snakeSummary(run.world), {
    score: 4,
    length: 6,
    head: { x: 7, y: 4 },
    steps: 3,
  });
});

Deno.test("a wall, an obstacle and the tail's cell kill, and the snake stays put", () => {
  const runs = [
    staged(mapOf(8, 8)).step(9),
    staged(mapOf(8, 8, [], [6, 4])).step(9),
    staged(mapOf(8, 8)).turns("up", "left", "down"),
  ];
  assert.deepEqual(runs.map((run) => [run.status, snakeSummary(run.world).steps, ...headOf(run)]), [
    ["lost", 3, 7, 4],
    ["lost", 1, 5, 4],
    ["lost", 2, 3, 3],
  ]);
});

Deno.test("one turn a step, never a reversal, and a second turn waits", () => {
  const run = staged(mapOf(8, 8));
  assert.deepEqual(headOf(run.turns("left")), [5, 4]);
  assert.deepEqual(headOf(run.send("up", "down", "left", "down").step()), [5, 3]);
  assert.deepEqual(headOf(run.step()), [4, 3]);
  assert.deepEqual(headOf(run.step()), [3, 3]);
});

Deno.test("only the wall being left counts, and the cell beyond is like any other", () => {
  assert.deepEqual(headOf(staged(mapOf(8, 8, ["right"])).step(4)), [0, 4]);
  assert.equal(staged(mapOf(8, 8, ["left"])).step(4).status, "lost");
  assert.equal(staged(mapOf(8, 8, ["right"], [0, 4])).step(4).status, "lost");
  assert.equal(staged(mapOf(8, 8, ["right"]), [0, 4, 2]).step(4).score, 2);
  const ring = staged(mapOf(8, 8, ["right"]), [5, 4, 1], [6, 4, 1], [7, 4, 1], [0, 4, 1]).step(5);
  assert.deepEqual([ring.status, ...headOf(ring)], ["lost", 0, 4]);
});

Deno.test("the start keeps the crossed formula where it fits, and is always on the field", () => {
  assert.deepEqual(startCells(mapOf(12, 14)).at(-1), { x: 7, y: 6 });
  assert.deepEqual(startCells(mapOf(20, 8)).at(-1), { x: 10, y: 4 });
  for (let width = 8; width <= 20; width++) {
    for (let height = 8; height <= 20; height++) {
      const map = mapOf(width, height);
      assert.deepEqual(startCells(map).map(({ x, y }) => map.rows[y]?.[x]), [".", ".", ".", "."]);
    }
  }
});

Deno.test("food reaches every free cell, and never has a value whose chance is 0", () => {
  const config = configOf({ foods: 5, chances: [0, 0.4995, 0.4995] }), map = mapOf(9, 8);
  const foods = Array.from({ length: 150 }, (_, seed) => foodsOf(fop({ config, map }, seed).world))
    .flat();
  assert.equal(new Set(foods.map(({ x, y }) => `${x},${y}`)).size, 9 * 8 - 4);
  assert.deepEqual(new Set(foods.map(({ value }) => value)), new Set([2, 3]));
});

Deno.test("a config's seed decides every food, and -1 leaves them to the run", () => {
  const board = (seed: number, runSeed: number) =>
    fop({ config: configOf({ seed }) }, runSeed).autoplay(60).text();
  assert.equal(board(0, 1), board(0, 2));
  assert.notEqual(board(0, 1), board(1, 1));
  assert.notEqual(board(-1, 1), board(-1, 2));
});

Deno.test("filling the board wins", () => {
  const run = fop({ map: mapOf(8, 8), config: configOf({ foods: 5 }) });
  // A circuit of every cell: along the rows and back up the first column.
  while (run.status === "playing" && run.tick < 5000) {
    const [x, y] = headOf(run);
    if (x === 0) run.turns(y === 0 ? "right" : "up");
    else if (y % 2 === 0) run.turns(x === 7 ? "down" : "right");
    else run.turns(x === 1 && y < 7 ? "down" : "left");
  }
  assert.deepEqual([run.status, snakeSummary(run.world).length], ["won", 64]);
  assertCelebrates(run, snakefop);
});

Deno.test("the countdown is brisk at any speed, and its last key aims the first step", () => {
  const run = simulate(snakefop).turns("up", "down");
  assert.equal(run.world.rate, 30);
  assert.deepEqual(headOf(run.step(51)), [7, 7]);
  assert.deepEqual([...headOf(run.step()), run.world.rate], [7, 8, 1]);
});

Deno.test("bad configs, maps and saves are named and refused", () => {
  assert.deepEqual([configProblems(DEFAULT_CONFIG), mapProblems(DEFAULT_MAP)], [[], []]);
  assert.equal(configProblems({ speed: 0, seed: -2, foods: 1.5, chances: [1, 1, 0] }).length, 4);
  assert.match(mapProblems(mapOf(7, 21))[0].message, /8 to 20 cells, not 7 by 21/);
  assert.deepEqual(mapProblems(mapOf(8, 8, [], [2, 4])).map(({ x, y }) => [x, y]), [[2, 4]]);
  const crowded = mapOf(16, 16, [], ...Array.from({ length: 16 }, (_, x) => [x, 0]));
  assert.throws(() => fop({ map: crowded }), /At most 15 obstacles/);
  assert.throws(() => fop({ script: [{ step: 0, x: 15, y: 0, value: 1 }] }), /Scripted food 1/);
  assert.throws(() => simulate(qtsnake, { settings: { interval: 9 } }), /from 10 to 1500/);
  assert.throws(() => loaded({ direction: "left" }), /neck/);
  assert.throws(() => loaded({ apple: { x: 1, y: 1 } }), /one thing in a cell/);
});

function loaded(changes: Partial<QtSave> = {}, interval = 100) {
  const saved: QtSave = {
    steps: 0,
    apples: 0,
    body: [{ x: 0, y: 1 }, { x: 1, y: 1 }],
    obstacles: [],
    apple: { x: 2, y: 1 },
    growth: 0,
    direction: "right",
    ...changes,
  };
  return simulate(qtsnake, { settings: { saved, interval } });
}

Deno.test("qtSnake's commands work only in the states that allow them", () => {
  const after = (before: string[]) =>
    ["start", "pause", "continue"].map((command) => {
      const { world } = simulate(qtsnake).turns(...before, command);
      return `${stateOf(world)} ${foodsOf(world).length}`;
    });
  assert.deepEqual(after([]), ["playing 1", "notStarted 0", "notStarted 0"]);
  assert.deepEqual(after(["start"]), ["playing 1", "paused 1", "playing 1"]);
  assert.deepEqual(after(["start", "pause"]), ["paused 1", "paused 1", "playing 1"]);
});

Deno.test("qtSnake waits for a key after Start, even a refused one, but not after Continue", () => {
  const run = simulate(qtsnake).turns("up", "start", "continue").step(5);
  assert.deepEqual([...headOf(run), run.world.rate], [21, 20, 30]);
  assert.deepEqual([...headOf(run.turns("left")), run.world.rate], [22, 20, 10]);
  assert.deepEqual(headOf(run.turns("pause", "up").step(5)), [22, 20]);
  assert.deepEqual(headOf(run.turns("continue").step()), [23, 20]);
  run.step(99);
  assert.deepEqual([stateOf(run.world), snakeSummary(run.world).steps], ["over", 19]);
  assert.equal(bodyOf(run.world).length, 2);
});

Deno.test("an apple sets the growth owed to three, and does not add to it", () => {
  for (const growth of [0, 2]) {
    const run = loaded({ growth }).turns("continue");
    assert.deepEqual([1, 2, 3, 4].map(() => bodyOf(run.step().world).length), [3, 4, 5, 5]);
    assert.deepEqual([run.score, foodsOf(run.world).length], [1, 1]);
  }
});

Deno.test("a turn saved before its step cannot be doubled into the neck", () => {
  const run = loaded({ direction: "down" }).send("continue", "left").step(2);
  assert.deepEqual(headOf(run), [1, 2]);
  assert.deepEqual([...headOf(run.step()), run.status], [0, 2, "playing"]);
});

Deno.test("the last apple on a full qtSnake board wins", () => {
  const obstacles = Array.from({ length: 1600 }, (_, i) => ({ x: i % 40, y: Math.floor(i / 40) }))
    .filter(({ x, y }) => y !== 1 || x > 2);
  const run = loaded({ obstacles }).send("continue").step(2);
  assert.equal(run.status, "won");
  assertCelebrates(run, qtsnake);
});

Deno.test("the interval scales within its limits, and sets the time between steps", () => {
  const run = simulate(qtsnake);
  const faster = Array.from({ length: 11 }, () => intervalOf(run.turns("faster").world));
  assert.deepEqual(faster, [80, 64, 51, 40, 32, 25, 20, 16, 12, 10, 10]);
  assert.equal(intervalOf(run.turns("slower").world), 12);
  assert.equal(intervalOf(run.turns(...Array(40).fill("slower")).world), 1500);
  for (const interval of [10, 144, 1500]) {
    const run = loaded({}, interval).turns("continue");
    let ms = 0;
    for (; snakeSummary(run.world).steps < 3; run.step()) ms += 1000 / run.world.rate;
    assert.equal(Math.round(ms), 3 * interval);
    assert.ok(run.world.rate >= 10);
  }
});

function drag(...points: number[][]): Move[] {
  const [first, ...rest] = points.map(([x, y]): Move => ({ action: "paint", type: "point", x, y }));
  return [first, { action: "paint", type: "press" }, ...rest, { action: "paint", type: "release" }];
}

Deno.test("a drag paints what its first cell became, with no gaps, before the start only", () => {
  const run = simulate(qtsnake), row = () => run.text().split("\n")[20].slice(16, 26);
  run.send(...drag([18.5, 20.5])).step();
  assert.equal(row(), "..#.o@....");
  run.send(...drag([17, 20], [24.9, 20])).step();
  assert.equal(row(), ".###o@###.");
  run.turns(...drag([23, 20], [18, 20]));
  assert.equal(row(), ".#..o@..#.");
  run.send(...drag([0, 0], [-90000, 0]), ...drag([40, 5])).step();
  assert.equal(obstaclesIn(run.world).length, 3);
  run.turns("start", ...drag([1, 1], [9, 1]));
  assert.equal(obstaclesIn(run.world).length, 3);
});

Deno.test("each accepted turn plays its note, and a refused one is silent", () => {
  const run = loaded({ body: [{ x: 9, y: 9 }, { x: 10, y: 9 }] }).turns("continue");
  const notes: number[] = [];
  const effects = {
    play: (sound) => void notes.push(..."notes" in sound ? sound.notes : []),
    burst: (_) => {},
  } as Effects;
  for (const way of ["left", "up", "up", "left", "down", "right"]) {
    qtsnake.feedback!(run.turns(way).world, effects, run.settings);
  }
  assert.deepEqual(notes.map(Math.round), [440, 392, 330, 294]);
});

Deno.test("both games are pure, and their demos eat and replay", () => {
  const settings = { config: configOf({ seed: 5, foods: 3 }), map: mapOf(9, 9, ["top"], [1, 1]) };
  assert.equal(checkPurity(snakefop, { settings, ticks: 110 }), 110);
  assert.equal(checkPurity(qtsnake, { ticks: 80 }), 80);
  const fed = simulate(snakefop, { settings }).autoplay(150), qt = simulate(qtsnake).autoplay(200);
  assert.ok(fed.score > 15 && qt.score > 4, `${fed.score} and ${qt.score}`);
  assert.equal(replay(snakefop, fed.record()).text(), fed.text());
  assert.equal(replay(qtsnake, qt.record()).text(), qt.text());
});
