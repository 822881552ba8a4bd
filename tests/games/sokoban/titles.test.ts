import assert from "node:assert/strict";
import { readLevels } from "../../../games/sokoban/files/read.ts";

const BOARD = "#####\n#@$.#\n#####", NAMES = ["Alder", "Birch", "Cedar"];
const read = (text: string) => readLevels(text.replaceAll("BOARD", BOARD), "set.txt");
/** Three levels, each laid out as `one` is. */
const three = (one: string) =>
  NAMES.map((name, i) => one.replaceAll("NAME", name).replaceAll("NUMBER", `${i + 1}`)).join("");

/** A level's layout, and the title, author and comment that it has. */
const LAYOUTS: [string, string, string?, string?][] = [
  ["; NUMBER\n'NAME'\n\nBOARD\n\n", "NUMBER 'NAME'"],
  ["; NUMBER\n\n'NAME'\n\nBOARD\n\n", "NUMBER 'NAME'"],
  ["; NUMBER\n'NAME'\nBOARD\n", "NUMBER 'NAME'"],
  ["; NUMBER\n; NAME\n\nBOARD\n\n", "NUMBER NAME"],
  ["; NUMBER\n; NAME\n; by Bob\n\nBOARD\n\n", "NUMBER NAME", undefined, "by Bob"],
  ["; NUMBER\n; A hint\n; that goes on\nBOARD\n\n", "NUMBER", undefined, "A hint\nthat goes on"],
  ["BOARD\nTitle: NAME\nCopyright: NUMBER\nSolver: S\n\n", "NAME", undefined, "Copyright: NUMBER"],
  ["Level NUMBER\nNAME\nBOARD\n\n", "Level NUMBER NAME"],
  ["Level NUMBER\n; 1/NUMBER\n'NAME'\nBOARD\n\n", "Level NUMBER 'NAME'", undefined, "1/NUMBER"],
  ["Level NUMBER\n;Author: A NUMBER\n;Title: NAME\n'NAME'\nBOARD\n\n", "NAME", "A NUMBER"],
  ["NAME\nBOARD\n~\n", "NAME"],
  ["NAME\n-----\nBOARD\n\n=====\n", "NAME"],
  ["NAME\nThe hint for NAME.\n\nBOARD\n\n", "NAME", undefined, "The hint for NAME."],
  ["; NAME\n; Hint NUMBER\nBOARD\n\n", "NAME", undefined, "Hint NUMBER"],
  ["NAME\nAuthor: A NUMBER\n\nBOARD\n\n", "NAME", "A NUMBER"],
  ["Title: NAME\nAuthor: A NUMBER\nBOARD\n\n", "NAME", "A NUMBER"],
  ["Title: NAME\nAuthor: A NUMBER\n\nBOARD\n\n", "NAME", "A NUMBER"],
  ["Author: A NUMBER\nTitle: NAME\nBOARD\n", "NAME", "A NUMBER"],
  ["Title: NAME\nAuthor: A NUMBER\n\nBOARD\n\nSolution\nR\n\n", "NAME", "A NUMBER"],
  ["Title: NAME\nComment:\nOn NAME\n\n7\nComment-End:\nBOARD\n\n", "NAME", undefined, "On NAME\n7"],
  ["BOARD\nTitle: NAME\nAuthor: A NUMBER\n\n", "NAME", "A NUMBER"],
  ["BOARD\nTitle: NAME\nAuthor: A NUMBER\n", "NAME", "A NUMBER"],
  ["BOARD\n\nTitle: NAME\nAuthor: A NUMBER\n\n", "NAME", "A NUMBER"],
  ["NUMBER\nBOARD\nTitle: NAME\nAuthor: A NUMBER\n", "NAME", "A NUMBER"],
  ["NAME\n\nBOARD\n\nAuthor: A NUMBER\nA note.\n\n", "NAME", "A NUMBER", "A note."],
  ["*** NUMBER ***\nBOARD\n", "*** NUMBER ***"],
  ["### 1NUMBER ###\nBOARD\n\n", "### 1NUMBER ###"],
  ["*********\n*** NUMBER ***\n*********\nBOARD\n\n", "*** NUMBER ***"],
  ["<Level NUMBER>\nBOARD\n\n", "<Level NUMBER>"],
];

Deno.test("a heading or a block of notes belongs, whole, to its own board", () => {
  for (const header of ["", "Collection: Trees\nAuthor: Someone\n\n"]) {
    for (const [layout, ...fields] of LAYOUTS) {
      const text = header + three(layout), { levels, title, credit } = read(text);
      assert.deepEqual(
        levels.map(({ title, author, comment, rows }) => [title, author, comment, rows.join("\n")]),
        NAMES.map((name, i) => [
          ...[0, 1, 2].map((at) => fields[at]?.replace("NAME", name).replace("NUMBER", `${i + 1}`)),
          BOARD,
        ]),
        text,
      );
      assert.deepEqual(
        [title, credit],
        header ? ["Trees", "Author: Someone"] : ["set.txt", ""],
        text,
      );
    }
  }
});

Deno.test("the set's description stays out of the first heading that it touches", () => {
  for (const layout of ["; NUMBER\n'NAME'\nBOARD\n\n", "; NAME\n; A hint\nBOARD\n\n"]) {
    const { title, credit, levels } = read(`; Trees\n; Three small levels\n${three(layout)}`);
    assert.deepEqual([title, credit], ["Trees", "Three small levels"]);
    assert.match(levels[0].title!, /^(1 'Alder'|Alder)$/);
  }
});

Deno.test("notes of several lines stay with the board before, when the next has no title", () => {
  const { levels } = read("BOARD\n\nA note\nof two lines\n\nBOARD\nAuthor: A\n\nBOARD");
  assert.deepEqual(levels.map(({ title, author, comment }) => [title, author, comment]), [
    [null, undefined, "A note\nof two lines"],
    [null, "A", undefined],
    [null, undefined, undefined],
  ]);
});

Deno.test("solutions keep their labels, and no title joins their moves", () => {
  const cases: [string, string | null, ...[string, string][]][] = [
    ["Solution\nR\n2\n", "2", ["Solution", "R"]],
    ["Solution\nR\nL2\n\n", "L2", ["Solution", "R"]],
    ["1\nR\n2\nRl\n\n", null, ["1", "R"], ["2", "Rl"]],
    ["\nSolution\n\nR\n\nMine\n\n\nRl\nr\n\nNext\n", "Next", ["Solution", "R"], ["Mine", "Rlr"]],
    ["\nBest solution\n\nR\n\n", null, ["Best solution", "R"]],
    ["Solution: R2\n(lr)\n\n", null, ["Solution", "R2(lr)"]],
    ["\nR\n\n", null, ["", "R"]],
    ["\nDull\n\n", "Dull"],
  ];
  for (const [gap, title, ...solutions] of cases) {
    const [first, second] = read(`BOARD\n${gap}BOARD`).levels;
    assert.deepEqual(
      [second.title, first.solutions.map(({ label, moves }) => [label, moves])],
      [title, solutions],
      gap,
    );
  }
});

Deno.test("rows with counts, and rows of boxes on goals, are still rows", () => {
  const rows = (text: string) => read(text).levels[0].rows;
  assert.deepEqual(rows("7#\n#@3 $#\n# 3 .#\n7#").slice(1, 3), ["#@   $#", "#    .#"]);
  assert.deepEqual(rows("*****\nBOARD"), ["*****", ...BOARD.split("\n")]);
});

Deno.test("a text that starts with < is read as text, and broken XML is still called that", () => {
  for (const start of ["<someone@example.com>\n\nOne", "<!-- mine -->\n\nOne", "<pre>\n\nOne"]) {
    assert.equal(read(`${start}\nBOARD`).levels[0].title, "One");
  }
  assert.throws(() => read("<SokobanLevels>\nBOARD"), /not well-formed XML/);
});
