import type { Cabinet, FormEditor, GridEditor, ItemKind } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { readConfig, writeConfig } from "../files/config.ts";
import { importer } from "./importer.ts";
import { readMap, writeMap } from "../files/map.ts";
import { applyMapCommand, MAP_COMMANDS_HELP } from "../files/map_command.ts";
import { originalName } from "../files/names.ts";
import {
  configProblems,
  DEFAULT_CONFIG,
  DEFAULT_MAP,
  LIMITS,
  mapProblems,
  type SnakeConfig,
  type SnakeFopSettings,
  startCells,
} from "../settings.ts";
import { snakeSummary } from "../summary.ts";

const configOf = ([speed, seed, foods, one, two, three]: readonly number[]): SnakeConfig => ({
  speed,
  seed,
  foods,
  chances: [one, two, three],
});

const FOODS = [
  { name: "a berry", sprite: "food1", does: "A berry scores 1 and adds a cell." },
  { name: "cherries", sprite: "food2", does: "Cherries score 2 and add a cell." },
  { name: "a star", sprite: "food3", does: "A star scores 3 and adds a cell." },
];

const configEditor: FormEditor = {
  fields: [
    { label: "Steps a second", min: LIMITS.speed[0], max: LIMITS.speed[1] },
    { label: "Seed (-1 for any)", min: LIMITS.seed[0], max: LIMITS.seed[1] },
    { label: "Foods on the field", min: LIMITS.foods[0], max: LIMITS.foods[1] },
    ...FOODS.map(({ name }) => ({
      label: `Chance of ${name} (0\u00a0to\u00a01)`,
      min: 0,
      max: 1,
      step: 0.05,
    })),
  ],
  legend: FOODS.map(({ sprite, does }, i) => ({ field: 3 + i, sprite, note: does })),
  read(text) {
    const { speed, seed, foods, chances } = readConfig(text, "The config");
    return [speed, seed, foods, ...chances];
  },
  write: (values) => writeConfig(configOf(values)),
  problems: (values) => configProblems(configOf(values)),
};

const mapEditor: GridEditor<SnakeFopSettings> = {
  palette: [{ letter: ".", label: "Empty", sprites: [] }, {
    letter: "#",
    label: "Obstacle",
    sprites: ["obstacle"],
  }],
  blank: DEFAULT_MAP,
  sides: LIMITS.side,
  walls: true,
  read: (text) => readMap(text, "The map"),
  write: writeMap,
  settings: (map) => ({ map, mapName: "test" }),
  problems: mapProblems,
  ghosts: (map) =>
    startCells(map).map((cell, i, { length }) => ({
      ...cell,
      sprite: i === length - 1 ? "startHead" : "startBody",
    })),
  typed: { help: MAP_COMMANDS_HELP, run: applyMapCommand },
};

const kinds: readonly ItemKind<SnakeFopSettings>[] = [{
  kind: "config",
  label: "Config",
  builtIn: {
    lively: writeConfig({ ...DEFAULT_CONFIG, speed: 6, foods: 3 }),
    default: writeConfig(DEFAULT_CONFIG),
    frantic: writeConfig({ speed: 10, seed: -1, foods: 5, chances: [0.4, 0.3, 0.3] }),
  },
  settings: (text, configName) => ({ config: readConfig(text, configName), configName }),
  fileName: (name) => `${originalName(name)}.config`,
  editor: configEditor,
}, {
  kind: "map",
  label: "Map",
  builtIn: {
    default: writeMap(DEFAULT_MAP),
    endless: writeMap({ ...DEFAULT_MAP, open: ["top", "right", "bottom", "left"] }),
    corners: writeMap({
      rows: DEFAULT_MAP.rows.map((row, y) =>
        y === 3 || y === 11 ? "...##.....##..." : y === 4 || y === 10 ? "...#.......#..." : row
      ),
      open: ["left", "right"],
    }),
  },
  settings: (text, mapName) => ({ map: readMap(text, mapName), mapName }),
  fileName: (name) => `${originalName(name)}.map`,
  editor: mapEditor,
}];

/** SnakeFoP with its screens. */
export const cabinet: Cabinet<SnakeFopSettings> = {
  ...card,
  legend: [
    ...FOODS.map(({ sprite, does }) => [sprite, does] as const),
    ["obstacle", "An obstacle is deadly, as the snake itself is."],
    ["border", "A solid wall. A map sets the size, the obstacles and each wall."],
    ["gate", "An open wall, which leads to the far side."],
    ["head", "A config sets the speed, the seed, and the foods' number and chances."],
  ],
  kinds,
  importer,
  exporters: [{
    label: "SnakeFoP files",
    // A record only names its config and its map, so they go with it.
    write: async (run, name) => [
      {
        name: `${originalName(name)}.rec`,
        text: (await import("../files/record.ts")).writeRecord(run),
      },
      { name: kinds[0].fileName(run.settings.configName), text: writeConfig(run.settings.config) },
      { name: kinds[1].fileName(run.settings.mapName), text: writeMap(run.settings.map) },
    ],
  }],
  results({ world }) {
    const { score, length } = snakeSummary(world);
    return { Score: score, "Length in cells": length };
  },
};
