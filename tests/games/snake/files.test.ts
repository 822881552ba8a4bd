import assert from "node:assert/strict";
import { createRandom, replay, simulate } from "@quadrille/core";
import { readConfig, writeConfig } from "../../../games/snake/files/config.ts";
import { kindOfSnakeFile } from "../../../games/snake/files/kind.ts";
import { readMap, writeMap } from "../../../games/snake/files/map.ts";
import { applyMapCommand } from "../../../games/snake/files/map_command.ts";
import { originalName, readLast } from "../../../games/snake/files/names.ts";
import { readQtSave, writeQtSave } from "../../../games/snake/files/qt_save.ts";
import { playRecord, recordNames, writeRecord } from "../../../games/snake/files/record.ts";
import qtsnake from "../../../games/snake/qtsnake/game.ts";
import type { SnakeMap } from "../../../games/snake/settings.ts";
import snakefop from "../../../games/snake/snakefop/game.ts";
import { snakeSummary } from "../../../games/snake/summary.ts";

const FILES = {
  config: "6\n41\n2\n0.25 0.25 0.5\n",
  map: "10 10\n1 1 0 0\n2\n3 8\n9 2\n",
  record: "quick\npen\n7 6 3 2 2 1 \n4 4 2 d\n0 0 0 w\n0 0 0 w\n",
  last: "quick\npen",
  qtsave: writeQtSave(simulate(qtsnake).turns("start", "pause").world),
};
const config = readConfig(FILES.config, "f"), map = readMap(FILES.map, "f");
const play = (text: string) => playRecord(text, "f", config, map);

/** Each reads a file and starts a game from it, as an import does. */
const OPEN = {
  config: (text: string) =>
    simulate(snakefop, { settings: { config: readConfig(text, "f") } }).settings,
  map: (text: string) => simulate(snakefop, { settings: { map: readMap(text, "f") } }).settings,
  record(text: string) {
    const { run, problem } = play(text);
    if (problem) throw new Error(problem);
    return run.record();
  },
  last: (text: string) => readLast(text, "f"),
  qtsave: (text: string) =>
    simulate(qtsnake, { settings: { saved: readQtSave(text, "f") } }).settings,
};
const KINDS = Object.keys(FILES) as (keyof typeof FILES)[];

Deno.test("configs and maps read as written, rows before columns, and write back", () => {
  assert.deepEqual(config, { speed: 6, seed: 41, foods: 2, chances: [0.25, 0.25, 0.5] });
  assert.deepEqual([map.open, map.rows[2]], [["left", "right"], ".......#.."]);
  assert.deepEqual([writeConfig(config), writeMap(map)], [FILES.config, FILES.map]);
  assert.deepEqual(recordNames(FILES.record, "f"), { configName: "quick", mapName: "pen" });
});

Deno.test("line endings, a byte order mark and stray white space change nothing", () => {
  for (const kind of KINDS) {
    for (const ending of ["\n", "\r\n", "\r", " \t\n\n"]) {
      const text = `\ufeff${FILES[kind].replaceAll(" ", "\t ").replaceAll("\n", ending)}`;
      assert.equal(kindOfSnakeFile(text), kind);
      assert.deepEqual(OPEN[kind](text), OPEN[kind](FILES[kind]));
    }
  }
});

Deno.test("kinds are told with odd breaks, numeric names or bad values, and others are not", () => {
  for (const kind of ["config", "map", "qtsave"] as const) {
    assert.equal(kindOfSnakeFile(FILES[kind].replaceAll("\n", " ")), kind);
  }
  const texts = ["10\n2\n3 3 1 ", "10\n2", "fast\n1\n1\n1 0 0", "99 9\n1 1 1 1\n7"];
  assert.deepEqual(texts.map(kindOfSnakeFile), ["record", "last", "config", "map"]);
  assert.equal(kindOfSnakeFile(`${"蛇".repeat(256)}\nb`), undefined);
  for (const text of ["", "#####\n#@$.#\n#####", '{\n"tps": 10\n}', "just some words", "{\n}"]) {
    assert.equal(kindOfSnakeFile(text), undefined, text);
  }
});

Deno.test("a bad value gets the file, the line and what was expected", () => {
  const cases: [keyof typeof FILES, string | RegExp, string, number, string][] = [
    ["config", "6", "11", 1, "the speed (a whole number from 1 to 10)"],
    ["config", "41", "0x10", 2, "the seed"],
    ["config", "0.5", "0.49", 4, "chances that add up to 1"],
    ["config", " 0.5", "", 4, "the chance of food worth 3"],
    ["config", /$/, "1", 5, "the end of the file"],
    ["map", "10 10", "10 1000000000", 1, "the height"],
    ["map", "1 1 0", "1 2 0", 2, "the bottom wall"],
    ["map", "3 8", "0 8", 4, "an obstacle's row"],
    ["map", "9 2", "3 8", 5, "a new obstacle"],
    ["map", "9 2", "6 6", 5, "an obstacle clear of where the snake starts"],
    ["last", "\npen", "", 1, "a map's name"],
    ["last", "pen", "p".repeat(256), 2, "a map's name"],
    ["qtsave", "\n\n0", "\n\n5", 3, "a cell code"],
    ["qtsave", "\n\n0", "\n\n3", 23, "one head"],
    ["qtsave", "4", "0", 42, "one apple"],
    ["qtsave", "\n2\n", "\n3\n", 44, "the grid's length"],
    ["qtsave", "20 20", "19 21", 45, "a cell that the grid marks as body"],
    ["qtsave", /0\n$/, "4", 48, "the direction"],
    ["qtsave", /0\n$/, "2", 48, "a direction that does not lead into the neck"],
  ];
  for (const [kind, from, to, line, expected] of cases) {
    const start = `f, line ${line}: expected ${expected}`;
    assert.throws(
      () => OPEN[kind](FILES[kind].replace(from, to).replaceAll("\n", "\r\n")),
      ({ message }: Error) => (assert.equal(message.slice(0, start.length), start), true),
    );
  }
});

Deno.test("a corrupt record plays up to its bad line, and is still an ordinary replay", () => {
  const endings = {
    "0 0 0 t": /a direction/,
    "1 1 4 d": /the value of a food/,
    "0 3 1 d": /a food on the field/,
    "11 3 1 d": /the column of a food/,
    "0 0": /the end of the file/,
    "0 0 0 s": /a reversal/,
    "2 2 1 d": /an empty cell/,
    "8 3 1 d": /an empty cell/,
  };
  for (const [line, expected] of Object.entries(endings)) {
    const { run, problem } = play(`${FILES.record}${line}\n`);
    assert.match(problem!, /^f, line 7: /);
    assert.match(problem!, expected);
    assert.equal(run.rewound, false);
    assert.equal(writeRecord(replay(snakefop, run.record())), FILES.record);
  }
  const { run, problem } = play(`${FILES.record}0 0 0 d\n0 0 0 w\n0 0 0 w\n`);
  assert.match(problem!, /line 8: .* a crash/);
  assert.deepEqual(snakeSummary(run.world), {
    score: 3,
    length: 5,
    head: { x: 7, y: 3 },
    steps: 4,
  });
  assert.match(play("a\nb\n6 6 1 2 2 1\n").problem!, /line 3: expected starting foods on empty/);
});

Deno.test("any run exports to a record that plays to the same board", () => {
  for (let seed = 0; seed < 3; seed++) {
    const settings = { config: { ...config, seed }, map, mapName: "my pen" };
    const run = simulate(snakefop, { settings }).autoplay(80);
    if (seed === 1) run.reset().autoplay(90);
    if (seed === 2) run.autoplay(30).seek(90);
    else run.turns("up").step(20);
    const before = [run.tick, run.length, run.hash()], text = writeRecord(run);
    assert.deepEqual([run.tick, run.length, run.hash()], before);
    const played = play(text);
    assert.deepEqual([played.problem, played.run.settings.mapName], [undefined, "my_pen"]);
    assert.deepEqual([played.run.text(), played.run.score], [run.text(), run.score]);
    assert.ok(run.score > 0);
  }
});

Deno.test("a qtSnake save keeps its obstacles, its growth and a turn not yet taken", () => {
  const run = simulate(qtsnake).send({ action: "paint", type: "point", x: 3, y: 1 }, "paint");
  assert.throws(() => writeQtSave(run.world), /under way/);
  while (run.score === 0) run.autoplay();
  const straight = readQtSave(writeQtSave(run.world), "f").direction;
  const direction = straight === "up" || straight === "down" ? "left" : "up";
  const text = writeQtSave(run.send(direction, "pause").step().world),
    saved = readQtSave(text, "f");
  assert.deepEqual([saved.obstacles, saved.growth, saved.direction], [
    [{ x: 3, y: 1 }],
    2,
    direction,
  ]);
  assert.equal(writeQtSave(simulate(qtsnake, { settings: { saved } }).world), text);
});

Deno.test("a mutated file either opens or is refused with its line", () => {
  const random = createRandom(7);
  const scraps = [
    "",
    "0",
    "1",
    "3",
    "-1",
    "9".repeat(30),
    "1e999",
    " ",
    "\n",
    "w",
    "\0",
    "蛇",
    ".",
  ];
  for (const kind of KINDS) {
    let refused = 0;
    for (let i = 0; i < 200; i++) {
      const source = FILES[kind];
      // Half go to the end, where a save has its snake.
      const at = random.range(i % 2 ? 0 : Math.max(0, source.length - 25), source.length);
      const text = source.slice(0, at) + random.pick(scraps) +
        source.slice(at + random.range(0, 3));
      kindOfSnakeFile(text);
      try {
        OPEN[kind](text);
      } catch (error) {
        assert.match((error as Error).message, /^f, line \d+: expected .+, but found .+$/);
        refused++;
      }
    }
    assert.ok(refused > 0 && refused < 200, `${kind}: ${refused}`);
  }
});

Deno.test("any name becomes one that SnakeFoP takes", () => {
  const names = ["a__9", " Café noir! ", "蛇", "が", "", "q", "CON", "../x", "a+b", "🐍"];
  assert.deepEqual(
    names.map(originalName),
    ["a__9", "Cafe_noir_", "u86c7", "u304c", "unnamed", "q_", "CON_", "_x", "a_b", "u1f40d"],
  );
  assert.equal(originalName("蛇".repeat(99)).length, 64);
});

Deno.test("typed commands edit a map, and bad ones say why", () => {
  const wide = readMap("12 8 1 1 1 1 0", "f");
  const typed = (...lines: string[]) =>
    lines.reduce((map, line) => applyMapCommand(map, line) as SnakeMap, wide);
  const edited = typed("o 1 12", " O\t8 1 ", "o 2 2", "p 2 2", "w 0", "d 0", "a 0", "a 1");
  assert.equal(writeMap(edited), "12 8\n0 1 1 0\n2\n1 12\n8 1\n");
  assert.deepEqual([typed("f"), typed("q")], ["finish", "quit"]);
  const refusals = {
    "o 0 1": /row must be from 1 to 8/,
    "o 9 1": /row must be from 1 to 8/,
    "o 1 13": /column must be from 1 to 12/,
    "o 1": /needs a row and a column/,
    "o 1 12": /already/,
    "o 7 5": /snake starts/,
    "p 3 3": /no obstacle/,
    "s": /0 to open the bottom wall/,
    "x": /"x" is not a command/,
    "": /Type a command/,
  };
  for (const [line, why] of Object.entries(refusals)) {
    assert.throws(() => applyMapCommand(edited, line), why);
  }
  const many = Array.from({ length: 16 }, (_, i) => `o ${1 + i % 2} ${1 + (i >> 1)}`);
  assert.throws(() => typed(...many), /At most 15/);
});
