import assert from "node:assert/strict";
import {
  neighbour,
  type Point,
  replay,
  simulate,
  Tile,
  tilesAt,
  type World,
} from "@quadrille/core";
import { readConfig, writeConfig } from "../../../games/snake/files/config.ts";
import { kindOfSnakeFile } from "../../../games/snake/files/kind.ts";
import { readMap, writeMap } from "../../../games/snake/files/map.ts";
import { readLast } from "../../../games/snake/files/names.ts";
import { readQtSave, writeQtSave } from "../../../games/snake/files/qt_save.ts";
import { playRecord, recordNames, writeRecord } from "../../../games/snake/files/record.ts";
import qtsnake, { stateOf } from "../../../games/snake/qtsnake/game.ts";
import { bodyOf, foodsOf, nextWay, obstaclesIn } from "../../../games/snake/rules.ts";
import snakefop from "../../../games/snake/snakefop/game.ts";
import { snakeSummary } from "../../../games/snake/summary.ts";
import {
  dataPath,
  dataTest,
  readData,
  readJson,
  readText,
} from "../../support/files/shared_data.ts";

const WAYS: Record<string, string> = { w: "up", a: "left", s: "down", d: "right" };

const columnRow = ({ x, y }: Point) => [x + 1, y + 1];
const rowColumn = ({ x, y }: Point) => [y, x];

/** What a dead snake ran into, in the words of the reference. */
function causeOf(world: World, edge: string): string {
  if (world.status === "playing") return "survives";
  const target = neighbour(world, snakeSummary(world).head, nextWay(world));
  if (!target) return edge;
  return world.get(tilesAt(world, target)[0], Tile).kind.replace("snake", "self");
}

dataTest("every SnakeFoP record replays to the original's state, and ends as it did", () => {
  const { cases } = readJson("snakefop/expected.json");
  assert.equal(cases.length, [...Deno.readDirSync(dataPath("snakefop/record"))].length);
  for (const expected of cases) {
    const name = expected.record, text = readText(`snakefop/${name}`);
    const { configName, mapName } = recordNames(text, name);
    assert.deepEqual([configName, mapName], [expected.config, expected.map]);
    const config = readConfig(readText(`snakefop/config/${configName}.config`), configName);
    const map = readMap(readText(`snakefop/maps/${mapName}.map`), mapName);
    const { run, problem } = playRecord(text, name, config, map);
    const { steps, score, length } = snakeSummary(run.world);
    assert.deepEqual({
      name,
      figures: [steps, score, length, nextWay(run.world)],
      body: bodyOf(run.world).map(columnRow),
      foods: foodsOf(run.world).map((food) => [...columnRow(food), food.value]).sort(),
    }, {
      name,
      figures: [expected.steps, expected.score, expected.length, WAYS[expected.direction]],
      body: expected.bodyTailToHead,
      foods: expected.foods.toSorted(),
    });
    if (expected.badStep) assert.match(problem!, new RegExp(`line ${expected.badStep + 3}:`));
    else assert.deepEqual([problem, writeRecord(run)], [undefined, text.replaceAll("\r", "")]);

    const recorded = run.record();
    for (const { step, ...state } of expected.checkpoints) {
      const { head, score, length } = snakeSummary(
        replay(snakefop, recorded, { tick: step }).world,
      );
      assert.deepEqual({ head: columnRow(head), score, length }, state, `${name}, step ${step}`);
    }
    const outcomes = expected.fatalKey
      ? { [expected.fatalKey]: expected.ending }
      : expected.nextKeyOutcome ?? {};
    for (const [key, outcome] of Object.entries(outcomes)) {
      const { world } = replay(snakefop, recorded).turns(WAYS[key]);
      assert.equal(causeOf(world, "wall"), outcome, `${name}, then ${key}`);
    }
  }
});

dataTest("every SnakeFoP file is told by its content, and configs and maps write back", () => {
  for (const [folder, kind] of [["config", "config"], ["maps", "map"], ["record", "record"]]) {
    for (const { name } of Deno.readDirSync(dataPath(`snakefop/${folder}`))) {
      const text = readText(`snakefop/${folder}/${name}`).replaceAll("\r", "");
      assert.equal(kindOfSnakeFile(text), kind, name);
      if (kind === "config") assert.equal(writeConfig(readConfig(text, name)).trim(), text.trim());
      if (kind !== "map") continue;
      // A map does not keep the order in which its obstacles were added.
      assert.deepEqual(writeMap(readMap(text, name)).split("\n").sort(), text.split("\n").sort());
    }
  }
  const last = readText("snakefop/last.txt");
  assert.equal(kindOfSnakeFile(last), "last");
  assert.deepEqual(readLast(last, "last.txt"), { configName: "t2", mapName: "m2" });
});

dataTest("every qtSnake save loads, exports byte for byte, and continues as it did", () => {
  const { cases } = readJson("qtsnake/expected.json");
  assert.equal(cases.length, 4);
  for (const expected of cases) {
    const { file } = expected, text = readText(`qtsnake/${file}`);
    assert.equal(kindOfSnakeFile(text), "qtsave");
    const run = simulate(qtsnake, { settings: { saved: readQtSave(text, file) } }).step(3);
    const { world } = run;
    assert.deepEqual(
      [stateOf(world), snakeSummary(world).steps, run.score, rowColumn(foodsOf(world)[0])],
      ["paused", expected.steps, expected.apples, expected.apple],
    );
    assert.deepEqual(bodyOf(world).map(rowColumn), expected.bodyTailToHead);
    assert.deepEqual(obstaclesIn(world).map(rowColumn), expected.obstacles);
    assert.deepEqual(new TextEncoder().encode(writeQtSave(world)), readData(`qtsnake/${file}`));

    run.send("continue").step(50);
    const { steps, head, length } = snakeSummary(world);
    assert.deepEqual(
      { event: causeOf(world, "edge"), stepCounter: steps, head: rowColumn(head), length },
      expected.continuedWithNoKeys,
    );
  }
});
