import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readBoard, type Rows } from "../../../games/sokoban/board.ts";
import { playMoves } from "../../../games/sokoban/play_moves.ts";
import { builtInLevels } from "../../../games/sokoban/settings.ts";
import { Budget } from "../../../games/sokoban/solver/budget.ts";
import { createHopelessCheck } from "../../../games/sokoban/solver/hopeless.ts";
import { LURD, Maze, toward } from "../../../games/sokoban/solver/maze.ts";
import { Searcher, searchFromBothEnds } from "../../../games/sokoban/solver/search.ts";
import { withFewerPushes, withLessWalking } from "../../../games/sokoban/solver/shorten.ts";
import { solve } from "../../../games/sokoban/solver/solve.ts";
import { Walker } from "../../../games/sokoban/solver/walk.ts";

/** No test should end for want of time unless it means to. */
const AMPLE = { seconds: 600 };

interface State {
  readonly player: number;
  readonly boxes: readonly number[];
  /** The fewest pushes that lead here. */
  readonly pushes: number;
  readonly sources: State[];
}

/** The reference: every position a level can reach, step by step, with no pruning at all. */
function explore(rows: Rows) {
  const squares = rows.join(""), width = rows[0].length;
  const find = (letters: string) => [...squares].flatMap((c, i) => letters.includes(c) ? i : []);
  const goals = find(".*+").join(), states = new Map<string, State>();
  type Arrival = { player: number; boxes: readonly number[]; from?: State };
  let layer: Arrival[] = [{ player: find("@+")[0], boxes: find("$*") }], fewestPushes = Infinity;
  for (let pushes = 0; layer.length > 0; pushes++) {
    const nextLayer: Arrival[] = [];
    for (const { player, boxes, from } of layer) {
      if (pushes > 0 && boxes.join() === goals && boxes !== from?.boxes) {
        fewestPushes = Math.min(fewestPushes, pushes);
      }
      const key = `${player}:${boxes}`, known = states.get(key);
      const state = known ?? { player, boxes, pushes, sources: [] };
      if (from) state.sources.push(from);
      if (known) continue;
      states.set(key, state);
      for (const step of [-1, 1, -width, width]) {
        const to = player + step, beyond = to + step;
        if (squares[to] === "#") continue;
        if (!boxes.includes(to)) layer.push({ player: to, boxes, from: state });
        else if (squares[beyond] !== "#" && !boxes.includes(beyond)) {
          const moved = boxes.map((box) => box === to ? beyond : box).sort((a, b) => a - b);
          nextLayer.push({ player: to, boxes: moved, from: state });
        }
      }
    }
    layer = nextLayer;
  }
  const winnable = new Set([...states.values()].filter(({ boxes }) => boxes.join() === goals));
  for (const state of winnable) for (const source of state.sources) winnable.add(source);
  return { fewestPushes, states: [...states.values()], winnable };
}

/** Rooms of up to 6 by 5. Boxes strewn at random seldom can be solved, so most are pulled. */
const smallLevels: fc.Arbitrary<Rows> = fc.record({
  width: fc.integer({ min: 6, max: 8 }),
  height: fc.integer({ min: 5, max: 7 }),
  boxCount: fc.integer({ min: 1, max: 4 }),
  strayCount: fc.integer({ min: 0, max: 2 }),
  dice: fc.noBias(fc.array(fc.nat(9999), { minLength: 300, maxLength: 300 })),
}).map(({ width, height, boxCount, strayCount, dice }) => {
  let rolls = 0;
  const roll = (sides: number) => dice[rolls++] % sides;
  const floor = Array.from({ length: width * height }, (_, i) => i).filter((i) =>
    i > width && i < width * (height - 1) && (i + 1) % width > 1
  );
  const takeFrom = (cells: number[]) => cells.splice(roll(cells.length), 1)[0];
  for (let walls = Math.floor(floor.length / 4); walls > 0; walls--) takeFrom(floor);
  const unused = [...floor], goals = Array.from({ length: boxCount }, () => takeFrom(unused));
  const boxes = [...goals],
    isFree = (cell: number) => floor.includes(cell) && !boxes.includes(cell);
  let player = takeFrom(unused);
  for (let i = 0; i < 200; i++) {
    const step = [-1, 1, -width, width][roll(4)], behind = boxes.indexOf(player - step);
    if (!isFree(player + step)) continue;
    if (behind >= 0) boxes[behind] = player;
    player += step;
  }
  if (strayCount > 0) boxes[0] = takeFrom(floor.filter((cell) => isFree(cell) && cell !== player));
  if (strayCount > 1) player = takeFrom(floor.filter(isFree));
  const letter = (cell: number) =>
    floor.includes(cell)
      ? (cell === player ? "@+" : boxes.includes(cell) ? "$*" : " .")[+goals.includes(cell)]
      : "#";
  return Array.from(
    { length: height },
    (_, y) => Array.from({ length: width }, (_, x) => letter(y * width + x)).join(""),
  );
}).filter((rows) => !readBoard(rows).problem);

function forSmallLevels(seed: number, numRuns: number, check: (rows: Rows) => void) {
  return fc.assert(fc.property(smallLevels, check), { seed, numRuns, endOnFailure: true });
}

/** Replays a solution through the game, and returns its pushes. */
function assertSolves(rows: Rows, lurd: string): number {
  const { solved, pushes } = playMoves(rows, lurd);
  assert.ok(solved, lurd);
  assert.match(lurd, /^[lurdLURD]*[LURD]$/);
  assert.equal(lurd.replace(/[lurd]/g, "").length, pushes);
  return pushes;
}

function solutionOf(rows: Rows): string {
  const result = solve(rows, AMPLE);
  assert.ok(result.verdict === "solved", result.verdict);
  return result.solution;
}

/** An open room with a lattice of boxes, whose goals are all in the other half. */
function warehouse(side: number): string[] {
  const half = side / 2;
  const letter = (x: number, y: number) => {
    if (x === 0 || y === 0 || x === side - 1 || y === side - 1) return "#";
    if (x === 1 && y === 1) return "@";
    const onLattice = (at: number, size: number) => at % 2 === 0 && at > 1 && at < size - 2;
    return onLattice(x % half, half) && onLattice(y, side) ? (x < half ? "$" : ".") : " ";
  };
  return Array.from(
    { length: side },
    (_, y) => Array.from({ length: side }, (_, x) => letter(x, y)).join(""),
  );
}

Deno.test("on small levels the solver agrees with plain search, down to the fewest pushes", async () => {
  const seen = { solved: 0, unsolvable: 0 };
  await forSmallLevels(1, 1000, (rows) => {
    const { fewestPushes } = explore(rows), result = solve(rows, AMPLE);
    const verdict = fewestPushes < Infinity ? "solved" : "unsolvable";
    assert.equal(result.verdict, verdict);
    if (result.verdict === "solved") {
      assert.equal(assertSolves(rows, result.solution), fewestPushes);
    }
    seen[verdict]++;
  });
  assert.ok(seen.solved > 250 && seen.unsolvable > 250, JSON.stringify(seen));
});

// `solve` never needs these stages on a level small enough for the reference.
Deno.test("the search from both ends agrees with plain search, and shortening keeps it right", async () => {
  const seen = { solved: 0, unsolvable: 0 };
  await forSmallLevels(2, 1000, (rows) => {
    const budget = new Budget(AMPLE.seconds, Infinity), maze = new Maze(readBoard(rows), budget);
    const searcher = new Searcher(maze, budget), walker = new Walker(maze, budget);
    const pushes = searchFromBothEnds(searcher), { fewestPushes } = explore(rows);
    assert.equal(pushes === "unsolvable", fewestPushes === Infinity);
    if (pushes === "unsolvable") return void seen.unsolvable++;
    const ways = [pushes, ...withFewerPushes(searcher, pushes)];
    for (const way of ways) assertSolves(rows, walker.spell(way)!);
    seen.solved++;
  });
  assert.ok(seen.solved > 250 && seen.unsolvable > 250, JSON.stringify(seen));
});

Deno.test("shortening drops needless pushes, and finishes one box before the next", () => {
  const rows = ["########", "#@$ .  #", "#      #", "# $ .  #", "########"];
  const budget = new Budget(AMPLE.seconds, Infinity), maze = new Maze(readBoard(rows), budget);
  const walker = new Walker(maze, budget);
  const push = (x: number, y: number, letter = "r") =>
    toward(maze.cellsAt([{ x, y }])[0], LURD.indexOf(letter));
  const flitting = [push(2, 1), push(2, 3), push(3, 1), push(3, 3)];
  const overshooting = [...flitting, push(4, 3), push(5, 3, "l")];
  assert.equal(assertSolves(rows, walker.spell(overshooting)!), 6);
  assert.equal([...withFewerPushes(new Searcher(maze, budget), overshooting)].at(-1)?.length, 4);
  assert.match([...withLessWalking(walker, flitting, maze, budget)].at(-1)!, /^RR[ld]{4}RR$/);
});

Deno.test("no position that can be won is called hopeless, and most lost ones are", async () => {
  const seen = { winnable: 0, lost: 0, warned: 0 };
  await forSmallLevels(3, 300, (rows) => {
    const isHopeless = createHopelessCheck(rows), { states, winnable } = explore(rows);
    const point = (cell: number) => ({
      x: cell % rows[0].length,
      y: Math.floor(cell / rows[0].length),
    });
    for (const state of states) {
      const warned = isHopeless(state.boxes.map(point), point(state.player));
      assert.ok(!(warned && winnable.has(state)), `player ${state.player}, boxes ${state.boxes}`);
      seen[winnable.has(state) ? "winnable" : "lost"]++;
      if (warned) seen.warned++;
    }
  });
  assert.ok(seen.winnable > 2000 && seen.warned > seen.lost * 0.8, JSON.stringify(seen));
});

Deno.test("the hopeless check knows each kind of deadlock", () => {
  const deadlocks = {
    "a corner": ["#####", "#$ .#", "# @ #", "#####"],
    "a wall with no goal": ["######", "#  $ #", "#@ . #", "#    #", "######"],
    "a frozen pair": ["########", "# $$ ..#", "#@     #", "########"],
    "two boxes for one goal": ["########", "# $ $ .#", "#@  .  #", "#      #", "########"],
    "the wrong side of a door": ["#######", "#  #  #", "#.@$  #", "#######"],
    "a goal behind a frozen box": ["#######", "#.**  #", "### $ #", "  # @ #", "  #####"],
  };
  for (const [name, rows] of Object.entries(deadlocks)) {
    const { boxes, players: [player], problem } = readBoard(rows);
    assert.ok(!problem && createHopelessCheck(rows)(boxes, player), name);
  }
  assert.equal(createHopelessCheck(["#####", "# $.#", "#####"])([], { x: 1, y: 1 }), false);
});

Deno.test("every built-in level is solved, so that Hint works on it", () => {
  for (const { rows } of builtInLevels().levels) assertSolves(rows, solutionOf(rows));
});

Deno.test("the player walks by a shortest path", () => {
  assert.equal(solutionOf(["#######", "#   $.#", "# # ###", "#  @###", "#######"]), "uuR");
});

Deno.test("a board that starts solved needs a push, unless mustPush is off", () => {
  const roomy = ["#######", "#     #", "#@*   #", "#     #", "#######"];
  assert.equal(assertSolves(roomy, solutionOf(roomy)), 2);
  const tight = ["#####", "#@* #", "#####"];
  assert.deepEqual(solve(tight, AMPLE), { verdict: "unsolvable" });
  assert.deepEqual(solve(tight, { ...AMPLE, mustPush: false }), {
    verdict: "solved",
    solution: "",
  });
});

Deno.test("boxes that are walled off on their goals are left out", () => {
  const rows = ["*#####*", "##@$.##", "*#####*"], { boxes, players: [player] } = readBoard(rows);
  assert.equal(solutionOf(rows), "R");
  assert.equal(createHopelessCheck(rows)(boxes, player), false);
  assert.deepEqual(solve(["####*", "#@ ##", "#####"], AMPLE), { verdict: "unsolvable" });
});

Deno.test("a board that cannot be played is invalid, with its reason", () => {
  for (
    const [rows, reason] of [
      [[], "it has no player"],
      [["######", "#@$$.#", "######"], "it has 2 boxes but 1 goal"],
      [["#####", "#@$.", "#####"], "the player can walk off the edge"],
      [warehouse(260), "it is 260 by 260, and the most is 256 by 256"],
    ] as const
  ) assert.deepEqual(solve(rows, AMPLE), { verdict: "invalid", reason });
});

Deno.test("the largest board is solved, with more boxes than the matching takes", () => {
  const wall = "#".repeat(256), row = (text: string) => `#${text.padEnd(254)}#`;
  const rows = [
    wall,
    row("@$  ."),
    ...Array(252).fill(row("")),
    row("*".repeat(200)),
    wall,
  ];
  assert.equal(solutionOf(rows), "RRR");
});

Deno.test("running out of time is a timeout, after reports of progress", () => {
  const outOfTime = { verdict: "timeout", limit: "time" }, reports: number[] = [];
  assert.deepEqual(solve(["#####", "#@$.#", "#####"], { seconds: 0 }), outOfTime);
  assert.deepEqual(solve(warehouse(256), { seconds: 0.1 }), outOfTime);

  // Each look at this clock takes 10 ms, whatever the speed of the machine.
  const { now } = performance;
  let clock = 0;
  performance.now = () => clock += 10;
  try {
    const onProgress = ({ positions }: { positions: number }) => reports.push(positions);
    assert.deepEqual(solve(warehouse(20), { seconds: 1, onProgress }), outOfTime);
  } finally {
    performance.now = now;
  }
  assert.equal(reports.length, 4);
  assert.ok(reports[0] > 0 && reports[3] > reports[0], `${reports}`);
});

Deno.test("running out of memory is a timeout, and the tables stay under the cap", () => {
  const Real = Int32Array;
  for (const [side, maxBytes] of [[20, 0], [20, 500_000], [256, 20_000_000]]) {
    let bytes = 0;
    globalThis.Int32Array = new Proxy(Real, {
      construct(_, [length]) {
        bytes += length * Real.BYTES_PER_ELEMENT;
        return new Real(length);
      },
    });
    try {
      const result = solve(warehouse(side), { ...AMPLE, maxBytes });
      assert.deepEqual(result, { verdict: "timeout", limit: "memory" });
    } finally {
      globalThis.Int32Array = Real;
    }
    assert.ok(bytes <= maxBytes && bytes >= maxBytes / 2, `${bytes} of ${maxBytes}`);
  }
});
