// Replays and saves make their round trip in time_travel.test.ts, and records in snake_files.test.ts.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DIRECTIONS, simulate } from "@quadrille/core";
import { editor as wallEditor, readWall } from "../../games/hitbricks/editor.ts";
import { readConfig, writeConfig } from "../../games/snake/files/config.ts";
import { kindOfSnakeFile } from "../../games/snake/files/kind.ts";
import { readMap, writeMap } from "../../games/snake/files/map.ts";
import { readQtSave, writeQtSave } from "../../games/snake/files/qt_save.ts";
import qtsnake from "../../games/snake/qtsnake/game.ts";
import { mapProblems, WALLS } from "../../games/snake/settings.ts";
import { readBoard } from "../../games/sokoban/board.ts";
import { readLurd } from "../../games/sokoban/files/lurd.ts";
import { readLevels } from "../../games/sokoban/files/read.ts";
import { writeCollection, writeCompact, writeLurd } from "../../games/sokoban/files/write.ts";
import { encodePng } from "../../src/render/art/png.ts";
import { decodePng } from "../../src/render/art/png_sheet.ts";

const SEEDED = { seed: 9, numRuns: 150 };
const between = (min: number, max: number) => fc.integer({ min, max });
const gridOf = (letters: string, min: number, max: number) =>
  fc.tuple(between(min, max), between(min, max)).chain(([width, height]) =>
    fc.array(fc.string({ unit: fc.constantFrom(...letters), minLength: width, maxLength: width }), {
      minLength: height,
      maxLength: height,
    })
  );

/** A walled room with anything in it, and a first row that makes it playable. */
const board = gridOf("    #*", 3, 7).map(([first, ...rest]) => {
  const wall = "#".repeat(first.length + 2);
  return [wall, `#${"@$.".padEnd(first.length)}#`, ...rest.map((row) => `#${row}#`), wall];
});
const words = fc.array(
  fc.oneof(
    fc.constantFrom("#####", "#@$.#", "lurd", ";", "Title:", "Solution", "<a>", "5#|"),
    fc.stringMatching(/^[a-zé蛇]{1,6}$/),
  ),
  { minLength: 1, maxLength: 4 },
).map((parts) => parts.join(" "));
const steps = fc.array(
  fc.record({ direction: fc.constantFrom(...DIRECTIONS), pushed: fc.boolean() }),
  { minLength: 1, maxLength: 200, size: "max" },
);

Deno.test("any collection reads back from SOK, and any moves from LURD", async () => {
  const level = fc.record({ title: words, author: words, rows: board, steps, comment: words });
  await fc.assert(
    fc.property(
      words,
      words,
      fc.array(level, { minLength: 1, maxLength: 4 }),
      (title, credit, given) => {
        const levels = given.map(({ steps, ...rest }) => ({
          ...rest,
          solutions: [{ label: "Solution", moves: writeLurd(steps) }],
        }));
        const read = readLevels(writeCollection({ title, credit, levels }, true), "f");
        assert.equal(read.title, title);
        assert.deepEqual(
          read.levels.map((
            { title, author, rows, solutions, error },
          ) => [
            title,
            author,
            rows,
            solutions.map(({ moves }) => readLurd(moves)),
            error,
          ]),
          given.map((
            { title, author, rows, steps },
          ) => [title, author, rows, [steps.map(({ direction }) => direction)], undefined]),
        );
      },
    ),
    SEEDED,
  );
});

Deno.test("any small board reads back from a compact string", async () => {
  const playable = (rows: readonly string[]) => {
    const { players, boxes, goals, inside } = readBoard(rows), [{ x, y }] = players;
    return [boxes, goals, inside].map((cells) => cells.map((cell) => [cell.x - x, cell.y - y]));
  };
  await fc.assert(
    fc.property(board, (rows) => {
      assert.deepEqual(
        playable(readLevels(writeCompact(rows), "f").levels[0].rows),
        playable(rows),
      );
    }),
    SEEDED,
  );
});

Deno.test("any config, map or wall reads back as itself", async () => {
  await fc.assert(
    fc.property(
      between(1, 10),
      between(-1, 2 ** 31 - 1),
      between(1, 5),
      fc.double({ min: 0, max: 0.5, noNaN: true }),
      (speed, seed, foods, chance) => {
        const config = { speed, seed, foods, chances: [chance, 0.5 - chance, 0.5] as const },
          text = writeConfig(config);
        assert.deepEqual([kindOfSnakeFile(text), readConfig(text, "f")], ["config", config]);
      },
    ),
    SEEDED,
  );
  await fc.assert(
    fc.property(gridOf(`${".".repeat(60)}#`, 8, 20), fc.subarray([...WALLS]), (rows, open) => {
      fc.pre(mapProblems({ rows, open }).length === 0);
      const text = writeMap({ rows, open });
      assert.deepEqual([kindOfSnakeFile(text), readMap(text, "f")], ["map", { rows, open }]);
    }),
    SEEDED,
  );
  await fc.assert(
    fc.property(gridOf(".#23oX", 3, 20), (rows) => {
      fc.pre(wallEditor.problems({ rows, open: [] }).length === 0);
      assert.deepEqual(readWall(wallEditor.write({ rows, open: [] }, "wall"), "f"), rows);
    }),
    SEEDED,
  );
});

Deno.test("any game of qtSnake reads back from its save", async () => {
  await fc.assert(
    fc.property(fc.nat(), between(2, 120), (seed, ticks) => {
      const run = simulate(qtsnake, { seed }).autoplay(ticks).turns("pause"),
        text = writeQtSave(run.world);
      const loaded = simulate(qtsnake, { settings: { saved: readQtSave(text, "f") } });
      assert.deepEqual([kindOfSnakeFile(text), loaded.text(), writeQtSave(loaded.world)], [
        "qtsave",
        run.text(),
        text,
      ]);
    }),
    { ...SEEDED, numRuns: 12 },
  );
});

Deno.test("any picture reads back from its PNG", async () => {
  const picture = fc.tuple(between(1, 9), between(1, 9)).chain(([width, height]) =>
    fc.uint8Array({ minLength: width * height * 4, maxLength: width * height * 4 }).map((data) => ({
      width,
      height,
      data,
    }))
  );
  await fc.assert(
    fc.asyncProperty(
      picture,
      async (bitmap) => assert.deepEqual(await decodePng(await encodePng(bitmap)), bitmap),
    ),
    { ...SEEDED, numRuns: 30 },
  );
});
