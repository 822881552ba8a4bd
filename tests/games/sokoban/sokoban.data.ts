import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import { readBoard } from "../../../games/sokoban/board.ts";
import type { Level } from "../../../games/sokoban/files/collection.ts";
import { readLurd } from "../../../games/sokoban/files/lurd.ts";
import { readLevels } from "../../../games/sokoban/files/read.ts";
import { writeCollection } from "../../../games/sokoban/files/write.ts";
import sokoban from "../../../games/sokoban/game.ts";
import { playMoves } from "../../../games/sokoban/play_moves.ts";
import { Counts } from "../../../games/sokoban/rules.ts";
import { dataTest, readJson, readText } from "../../support/files/shared_data.ts";

// deno-lint-ignore no-explicit-any
type Expected = Record<string, any>;

const levelsOf = (name: string) => readLevels(readText(`sokoban/${name}`), name).levels;

function assertLevels(name: string, levels: readonly Level[], expected: Expected[]) {
  const found = levels.map(({ title, rows }) => {
    const { width, height, boxes, goals } = readBoard(rows);
    return { name, title, width, height, boxes: boxes.length, goals: goals.length };
  });
  assert.deepEqual(
    found,
    expected.map(({ title, width, height, boxes, goals }) => ({
      name,
      title,
      width,
      height,
      boxes,
      goals,
    })),
  );
}

function assertSolution(level: Level, lurd: string, expected: Expected) {
  const { moves, pushes, solved, illegalAtStep } = playMoves(level.rows, lurd);
  assert.deepEqual([level.title, moves, pushes, solved, illegalAtStep], [
    level.title,
    expected.moves,
    expected.pushes,
    expected.solves,
    expected.illegalAtStep,
  ]);
}

dataTest("Festival's 155 solutions solve Microban through the real systems", () => {
  const boards = levelsOf("Microban.txt"), solved = levelsOf("festival-microban.sok");
  const wins = boards.filter(({ rows }, i) => playMoves(rows, solved[i].solutions[0].moves).solved);
  assert.equal(wins.length, 155);
});

dataTest("every collection gives its expected levels and stored solutions", () => {
  for (const [name, file] of Object.entries<Expected>(readJson("sokoban/expected.json").files)) {
    const levels = levelsOf(name);
    assertLevels(name, levels, file.levels);
    assert.deepEqual(levels.flatMap(({ error }) => error ?? []), []);
    levels.forEach((level, i) => {
      const expected: Expected[] = file.levels[i].solutions ?? [];
      assert.deepEqual(
        level.solutions.map(({ label }) => label),
        expected.map(({ label }) => label),
      );
      level.solutions.forEach(({ moves }, n) => assertSolution(level, moves, expected[n]));
    });
  }
});

dataTest("CavePacker's run-length solutions give their expected counts", () => {
  const levels = levelsOf("Microban.txt");
  const { items } = readJson("sokoban/expected.json").solutionSets["cavepacker-microban"];
  assert.equal(items.length, 155);
  for (const item of items) {
    assertSolution(
      levels[item.level - 1],
      readText(`sokoban/${item.file}`),
      item,
    );
  }
});

dataTest("every reported case gives its expected values", () => {
  for (
    const [name, expected] of Object.entries<Expected>(
      readJson("sokoban/cases/expected.json").cases,
    )
  ) {
    const levels = levelsOf(`cases/${name}`), [first] = levels;
    assertLevels(name, levels, expected.levels);
    assert.deepEqual(levels.flatMap(({ error }, i) => error ? i + 1 : []), expected.refuse ?? []);
    assert.deepEqual(
      first.solutions.map(({ moves }) => moves),
      (expected.solutions ?? []).map((s: Expected) => s.lurd),
    );
    for (const solution of expected.solutions ?? []) assertSolution(first, solution.lurd, solution);
    for (const { keys, moves, pushes, solves, board } of expected.playsOnLevel1 ?? []) {
      const run = simulate(sokoban, { settings: { board: first.rows.join("\n") } }).turns(
        ...readLurd(keys),
      );
      assert.deepEqual([name, run.world.get(Counts), run.status === "won", run.text()], [
        name,
        { moves, pushes },
        solves,
        board.join("\n"),
      ]);
    }
  }
});

dataTest("the push-box game's first level is solved in 10 moves, 6 of them pushes", () => {
  const [compact] = readText("../rules/sokoban.md").match(
    /^44\d\d[A-G]\w+/m,
  )!;
  const [level] = readLevels(compact, "level 1").levels;
  assertSolution(level, "dullruudrr", { moves: 10, pushes: 6, solves: true });
});

dataTest("every collection, written as SOK, reads back the same", () => {
  for (const name of Object.keys(readJson("sokoban/expected.json").files)) {
    const set = readLevels(readText(`sokoban/${name}`), name),
      again = readLevels(writeCollection(set, true), "copy");
    const essence = (
      { title, rows, solutions }: Level,
    ) => [title, rows, solutions.map(({ moves }) => moves)];
    assert.deepEqual([again.title, again.levels.map(essence)], [
      set.title,
      set.levels.map(essence),
    ]);
  }
});
