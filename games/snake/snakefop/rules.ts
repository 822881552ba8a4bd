import { DIRECTIONS, type FieldOptions, randomFreeCell, tilesAt, World } from "@quadrille/core";
import { count } from "../../shared/countdown.ts";
import { advance, type Preset, spawnFood, spawnObstacle, spawnSnake, turn } from "../rules.ts";
import {
  obstaclesOf,
  sizeOf,
  type SnakeConfig,
  type SnakeFopSettings,
  startCells,
} from "../settings.ts";
import { Ate, Head, Round, Tally } from "../state.ts";

const PRESET: Preset = { growth: 1, countsFatalStep: false };

/** The countdown has a rate of its own, so that it is as brisk in a slow game as in a fast one. */
const COUNTDOWN_RATE = 30;
export const TICKS_A_COUNT = 18;

export function fieldOf({ map }: SnakeFopSettings): FieldOptions {
  return { ...sizeOf(map), wrap: map.open };
}

function placeByChance(world: World, { chances: [one, two, three] }: SnakeConfig): void {
  const cell = randomFreeCell(world);
  if (cell) spawnFood(world, cell, Number(world.random.weighted({ 1: one, 2: two, 3: three })));
}

/** Places this step's foods from the script. After the script's end, places `wanted` random ones. */
function placeFoods(world: World, { config, script }: SnakeFopSettings, wanted: number): void {
  const { steps } = world.get(Tally);
  let { served } = world.get(Round);
  if (served === script.length) {
    for (let i = 0; i < wanted; i++) placeByChance(world, config);
    return;
  }
  for (; script[served]?.step === steps; served++) {
    const food = script[served];
    if (food.value > 0 && tilesAt(world, food).length === 0) spawnFood(world, food, food.value);
  }
  world.set(Round, { served });
}

export function setUp(world: World, settings: SnakeFopSettings): void {
  const { config, map, countdown } = settings;
  if (config.seed >= 0) {
    // Both worlds are still empty, so this copies only the state of the random generator.
    world.restore(new World({ field: fieldOf(settings), seed: config.seed }).snapshot());
  }
  world.rate = countdown ? COUNTDOWN_RATE : config.speed;
  world.set(Round, { countdown: countdown ? 3 * TICKS_A_COUNT : 0 });
  spawnSnake(world, startCells(map));
  for (const cell of obstaclesOf(map)) spawnObstacle(world, cell);
  placeFoods(world, settings, config.foods);
}

export function steer(world: World): void {
  for (const direction of world.input.presses(DIRECTIONS)) {
    // Until the snake moves, a key replaces the queued turn.
    if (world.get(Round).countdown > 0) world.set(world.only(Head), Head, { turns: [] });
    turn(world, direction);
  }
}

export function countDown(world: World, { config }: SnakeFopSettings): void {
  const { countdown } = world.get(Round);
  if (countdown === 1) world.rate = config.speed;
  if (countdown > 0) world.set(Round, { countdown: count(world, countdown, TICKS_A_COUNT) });
}

export function move(world: World, settings: SnakeFopSettings): void {
  if (world.get(Round).countdown > 0) return;
  advance(world, PRESET);
  placeFoods(world, settings, world.events(Ate).length);
}
