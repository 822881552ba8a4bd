import assert from "node:assert/strict";
import { readLevels } from "../../../games/sokoban/files/read.ts";
import { readBoard } from "../../../games/sokoban/board.ts";
import { playMoves } from "../../../games/sokoban/play_moves.ts";
import { createHopelessCheck } from "../../../games/sokoban/solver/hopeless.ts";
import { solve } from "../../../games/sokoban/solver/solve.ts";
import { dataTest, readJson, readText } from "../../support/files/shared_data.ts";

const levelsOf = (name: string) => readLevels(readText(`sokoban/${name}`), name).levels;

dataTest(
  "the reported cases are solved in their fewest pushes or more, or proved unsolvable",
  () => {
    const cases: Record<string, { fewestPushes?: (number | null)[] }> =
      readJson("sokoban/cases/expected.json").cases;
    let checked = 0;
    for (const [name, { fewestPushes = [] }] of Object.entries(cases)) {
      fewestPushes.forEach((fewest, i) => {
        const { rows } = levelsOf(`cases/${name}`)[i], result = solve(rows, { seconds: 600 });
        assert.equal(result.verdict, fewest === null ? "unsolvable" : "solved", name);
        checked++;
        if (result.verdict !== "solved") return;
        const { solved, pushes } = playMoves(rows, result.solution);
        assert.ok(solved && pushes >= fewest!, name);
      });
    }
    assert.ok(checked >= 4);
  },
);

dataTest("at least 148 of Microban are solved, none is called unsolvable, and all replay", () => {
  // The budget is memory, which runs out at the same point on a machine of any speed.
  const budget = { seconds: 600, maxBytes: 16 * 2 ** 20 };
  const solved = levelsOf("Microban.txt").filter(({ title, rows }) => {
    const result = solve(rows, budget);
    if (result.verdict === "timeout") return false;
    assert.ok(result.verdict === "solved", `${title} is ${result.verdict}`);
    assert.ok(playMoves(rows, result.solution).solved, `level ${title}`);
    return true;
  });
  assert.ok(solved.length >= 148, `${solved.length} solved`);
});

dataTest("no position of Festival's Microban solutions is called hopeless", () => {
  const steps: Record<string, number[]> = { l: [-1, 0], u: [0, -1], r: [1, 0], d: [0, 1] };
  const levels = levelsOf("festival-microban.sok");
  assert.equal(levels.length, 155);
  for (const { title, rows, solutions: [{ moves }] } of levels) {
    const isHopeless = createHopelessCheck(rows);
    let { boxes, players: [player] } = readBoard(rows);
    for (const letter of moves.toLowerCase()) {
      const [dx, dy] = steps[letter], x = player.x + dx, y = player.y + dy;
      player = { x, y };
      boxes = boxes.map((box) => box.x === x && box.y === y ? { x: x + dx, y: y + dy } : box);
      assert.equal(isHopeless(boxes, player), false, `level ${title}`);
    }
  }
});
