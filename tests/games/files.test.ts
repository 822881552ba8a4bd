import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import { readWall } from "../../games/hitbricks/editor.ts";
import hitbricks from "../../games/hitbricks/game.ts";
import { readConfig, readRanking } from "../../games/skline/files.ts";
import skline from "../../games/skline/game.ts";
import { Pickup } from "../../games/skline/state.ts";
import { movesOf } from "../../games/sokoban/history.ts";
import { readLevels } from "../../games/sokoban/files/read.ts";
import { writeCollection, writeCompact } from "../../games/sokoban/files/write.ts";
import sokoban from "../../games/sokoban/game.ts";
import { stepsTo } from "../../games/sokoban/rules.ts";
import { builtInLevels } from "../../games/sokoban/settings.ts";
import { decodeText } from "../../src/core/decode.ts";
import { latin1, SKLINE_CONFIG, SKLINE_RANKING, SLC } from "../support/files/samples.ts";

Deno.test("an SLC file gives its titles, its credit and the line of a bad level", () => {
  const { title, credit, levels } = readLevels(
    decodeText(latin1(SLC.replaceAll("\n", "\r\n")), "a.slc"),
    "a.slc",
  );
  assert.deepEqual([title, credit], [
    "Café set",
    "Copyright: The Quadrille authors\nTwo & a bad one",
  ]);
  assert.deepEqual(levels.map(({ title, error }) => error ?? title), [
    "Bend",
    "a.slc, line 7: level 2 cannot be played: the player can walk off the edge",
    "Line",
  ]);
  assert.throws(
    () => readLevels(SLC.slice(0, -20), "a.slc"),
    /a\.slc is not well-formed XML: .*line 9/,
  );
  assert.throws(() => readLevels("<a>".repeat(200_000), "a.slc"), /a\.slc nests too deep/);
});

Deno.test("what is written as SOK, XSB or a compact string reads back the same", () => {
  const set = builtInLevels(),
    plain = ({ title, rows, solutions }: typeof set.levels[0]) => [title, rows, solutions];
  assert.deepEqual(
    readLevels(writeCollection(set, true), "x").levels.map(plain),
    set.levels.map(plain),
  );
  assert.deepEqual(
    readLevels(writeCollection(set, false), "x").levels.map(plain),
    set.levels.map(({ title, rows }) => [title, rows, []]),
  );
  const small = set.levels.filter(({ rows }) =>
    rows.length <= 10 && rows.every((row) => row.length <= 10)
  );
  assert.ok(small.length > 5);
  for (const { rows } of small) {
    assert.deepEqual(readLevels(writeCompact(rows), "x").levels[0].rows, rows);
  }
  assert.throws(
    () => writeCompact(["#".repeat(11), "#@$.      #", "#".repeat(11)]),
    /at most 10 by 10/,
  );
});

Deno.test("titles and notes that look like boards or moves stay text", () => {
  const rows = ["#####", "#@$.#", "#####"], board = rows.join("\n");
  const levels = ["lurd", "#@$.#", null].map((title) => ({
    title,
    rows,
    comment: `${board}\nrrr`,
    solutions: [],
  }));
  const again = readLevels(writeCollection({ title: "#####", credit: board, levels }, true), "x");
  assert.deepEqual(
    again.levels.map(({ title, comment, solutions }) => [title, comment, solutions]),
    levels.map(({ title, comment }) => [title, comment, []]),
  );
});

Deno.test("a tap walks round boxes, pushes only a neighbour, and the moves are written as LURD", () => {
  const run = simulate(sokoban, { settings: { board: "######\n#   .#\n#@$  #\n######" } });
  const tap = (x: number, y: number) =>
    stepsTo(run.world, { x, y }).map(([letter]) => letter).join("");
  assert.deepEqual([tap(3.5, 2.5), tap(2, 2), tap(0, 0), tap(-3, 9)], ["urrd", "r", "", ""]);
  assert.equal(movesOf(run.turns("up", "right").reset().turns("left", "right", "up")), "Ru");
});

Deno.test("SkLine's config sets the field, the rate and the chances, and its ranking is read", () => {
  const { config } = readConfig(SKLINE_CONFIG, "config.json"),
    { world } = simulate(skline, { settings: { config } }).step();
  assert.deepEqual([
    world.field.width,
    world.rate,
    world.get([...world.each(Pickup)][0], Pickup).kind,
  ], [24, 20, "myopia"]);
  assert.deepEqual(readRanking(SKLINE_RANKING, "r"), [{
    time: new Date(2025, 0, 2, 3, 4, 5).getTime(),
    score: 7.5,
  }]);
  assert.throws(
    () => readConfig(SKLINE_CONFIG.replace("0.25", "2"), "config.json"),
    /config\.json, line 14, at diff_cfg\.1\.init_velo: .*<=1/,
  );
  assert.throws(
    () => readConfig(SKLINE_CONFIG.replace('"myopia": 1', '"myopia": 0.5'), "c"),
    /must add up to 1/,
  );
  assert.throws(
    () => readRanking(SKLINE_RANKING.replace("2025-01", "soon"), "r"),
    /Expected a time/,
  );
});

Deno.test("a drawn wall plays in HitBricks, and a bad one names its line", () => {
  const wall = readWall("hitbricks wall\r\n.#.\r\n...\r\n...\r\n", "w");
  assert.equal(simulate(hitbricks, { settings: { wall } }).autoplay(5000).status, "won");
  assert.throws(
    () => readWall("hitbricks wall\n###\n#?#\n###", "w"),
    /w, line 3: Each row must be 3 of/,
  );
});
