import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import { readLurd } from "../../../games/sokoban/files/lurd.ts";
import { readLevels } from "../../../games/sokoban/files/read.ts";
import { decodeText } from "../../../src/core/decode.ts";
import sokoban from "../../../games/sokoban/game.ts";
import { playMoves } from "../../../games/sokoban/play_moves.ts";
import { Counts } from "../../../games/sokoban/rules.ts";
import { builtInLevels } from "../../../games/sokoban/settings.ts";

const read = (text: string | Uint8Array) =>
  readLevels(typeof text === "string" ? text : decodeText(text, "set.txt"), "set.txt").levels;
const CORRIDOR = ["#####", "#@$.#", "#####"];

Deno.test("every built-in level is solved by its stored solution, and by the demo player", () => {
  const { levels } = builtInLevels();
  assert.ok(levels.length >= 5);
  levels.forEach(({ title, rows, solutions: [{ moves }] }, i) => {
    assert.ok(title && playMoves(rows, moves).solved, `level ${i + 1}`);
    assert.equal(simulate(sokoban, { settings: { level: i + 1 } }).autoplay(1000).status, "won");
  });
});

Deno.test("a blocked step counts for nothing, and a push is one move", () => {
  const run = simulate(sokoban, { settings: { board: "######\n#@$ .#\n######" } }).turns(
    "left",
    "up",
    "right",
  );
  assert.deepEqual([run.text(), run.world.get(Counts)], ["######\n# @$.#\n######", {
    moves: 1,
    pushes: 1,
  }]);
  assert.equal(playMoves(CORRIDOR, "lR").illegalAtStep, 1);
});

Deno.test("a level that starts solved is not won before a push", () => {
  assert.equal(playMoves(["######", "#    #", "#@*  #", "######"], "u").solved, false);
  assert.equal(playMoves(["######", "#    #", "#@*  #", "######"], "RurrdL").solved, true);
});

Deno.test("the compact string and the numeric grid give the same board as XSB", () => {
  const compact = "1100A01A02A03A04A10A11F12C13D14A20A21A22A23A24A";
  const grid = "[[0,0,0,0,0,0],\n [0,1,1,1,1,1],\n [0,1,5,4,3,1],\n [0,1,1,1,1,1,],\n]";
  for (const text of [compact, grid, CORRIDOR.join("\r\n"), "5#|#pb.#|5#"]) {
    assert.deepEqual(read(text).map(({ rows, error }) => error ?? rows), [CORRIDOR]);
  }
});

Deno.test("outside a compact level counts as wall", () => {
  assert.deepEqual(read("0000F01C02D")[0].rows, [" ###", "#@$.#", " ###"]);
});

Deno.test("a bad level is refused with its line and its reason, and the others still open", () => {
  const cases = [
    ["#####\n# $.#\n#####", "line 5: level 2 cannot be played: it has no player"],
    ["######\n#@$.@#\n######", "line 6: level 2 cannot be played: it has 2 players"],
    ["######\n#@$$.#\n######", "line 5: level 2 cannot be played: it has 2 boxes but 1 goal"],
    ["#####\n#@$.#\n## ##", "line 7: level 2 cannot be played: the player can walk off the edge"],
    ["#####\n#@$.\n#####", "line 6: level 2 cannot be played: the player can walk off the edge"],
    ["######\n#@$x.#\n######", 'line 6: level 2 cannot be played: "x" is not a Sokoban square'],
    [
      "#######\n#@ .#$#\n#######",
      "line 6: level 2 cannot be played: a box is walled off from the player",
    ],
    [
      "5#|99999(99999#)|5#",
      "line 5: level 2 cannot be played: it expands to more than 65792 characters",
    ],
  ];
  for (const [board, error] of cases) {
    const levels = read([...CORRIDOR, "", board, "", ...CORRIDOR].join("\n"));
    assert.deepEqual(levels.map((level) => level.error), [
      undefined,
      `set.txt, ${error}`,
      undefined,
    ]);
  }
  assert.match(
    read("0100F01C02D")[0].error!,
    /line 1: .* placing the player at row 0, column 1, but no F or G is there/,
  );
  assert.match(read("0000F01C02H")[0].error!, /character 9 starts "02H"/);
  assert.match(read("[[1,9]]")[0].error!, /row 1 holds "9"/);
  assert.throws(() => read("Puzzle #3\nnothing here"), /set\.txt holds no Sokoban level/);
});

Deno.test("titles are found before or after their boards, and the set keeps its credit", () => {
  const board = CORRIDOR.join("\n");
  for (
    const text of [
      `; A\n\n${board}\n\n; B\n\n${board}`,
      `${board}\n; A\n\n${board}\n; B`,
      `${board}\nTitle: A\n\n${board}\nTitle: B`,
      `A\n${board}\n\nB\n${board}`,
      `; A\n${board}\n; B\n${board}`,
    ]
  ) {
    assert.deepEqual(read(text).map(({ title }) => title), ["A", "B"], text);
  }
  const { title, credit } = readLevels(`Collection: Tiny\nAuthor: Someone\n\nOne\n\n${board}`, "x");
  assert.deepEqual([title, credit], ["Tiny", "Author: Someone"]);
});

Deno.test("encodings, line ends and no-break spaces change nothing", () => {
  const text = "; Café\n######\n#@$ .#\n######\n",
    codes = [...text].map((letter) => letter.charCodeAt(0));
  const utf8 = (form: string) => new TextEncoder().encode(form);
  const forms = [
    utf8(`\ufeff${text}`),
    utf8(text.replaceAll("\n", "\r")),
    utf8(text.replaceAll(" ", "\u00a0")),
    Uint8Array.from(codes),
    Uint8Array.from([0xff, 0xfe, ...codes.flatMap((code) => [code, 0])]),
    Uint8Array.from([0xfe, 0xff, ...codes.flatMap((code) => [0, code])]),
  ];
  assert.equal(read(text)[0].title, "Café");
  for (const form of forms) assert.deepEqual(read(form), read(text));
});

Deno.test("LURD takes either case, counts and groups, and refuses the rest", () => {
  assert.equal(readLurd("2(dd2u) r\n2R").map((step) => step[0]).join(""), "dduudduurrr");
  assert.throws(() => readLurd("rrx"), /"x" at character 3/);
  assert.throws(() => readLurd("2(r"), /never closed/);
  assert.throws(() => readLurd("[rr]"), /reverse play/);
  assert.throws(() => readLurd("999999999r"), /more than 1000000/);
});
