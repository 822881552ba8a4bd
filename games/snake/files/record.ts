import { type Direction, replay, type Run, simulate, type Simulation } from "@quadrille/core";
import { foodsOf, nextWay } from "../rules.ts";
import {
  type ScriptedFood,
  sizeOf,
  type SnakeConfig,
  type SnakeFopSettings,
  type SnakeMap,
} from "../settings.ts";
import snakefop from "../snakefop/game.ts";
import { Head, Tally } from "../state.ts";
import { originalName, readNames, type SnakeNames } from "./names.ts";
import { SnakeFileError, TokenReader } from "./tokens.ts";

/** A record, played up to its first bad line. */
export interface PlayedRecord {
  run: Simulation<SnakeFopSettings>;
  /** Why it stopped early, with the file and the line. */
  problem?: string;
}

interface RecordedStep {
  readonly direction: Direction;
  readonly food: ScriptedFood;
  readonly line: number;
}

const LETTERS: Readonly<Record<Direction, string>> = { up: "w", left: "a", down: "s", right: "d" };
const WAYS = new Map(Object.entries(LETTERS).map(([way, letter]) => [letter, way as Direction]));
/** Nearly three hours at the top speed. It bounds the time that a file can take to open. */
const MAX_STEPS = 100_000;
const NO_FOOD = { x: 0, y: 0, value: 0 } as const;

/** The names of the config and the map that a `.rec` needs. */
export function recordNames(text: string, fileName: string): SnakeNames {
  return readNames(new TokenReader(text, fileName));
}

function readFood(reader: TokenReader, map: SnakeMap, step: number, what: string): ScriptedFood {
  const { width, height } = sizeOf(map);
  const x = reader.integer(`the column of ${what}`, [0, width]) - 1;
  const y = reader.integer(`the row of ${what}`, [0, height]) - 1;
  const value = reader.integer(`the value of ${what}`, [0, 3]);
  if (value === 0) return { ...NO_FOOD, step };
  if (x < 0 || y < 0) throw reader.error("a food on the field", "one in row or column 0");
  return { x, y, value, step };
}

/** Reads up to the first token that is wrong. */
function readBody(reader: TokenReader, { foods }: SnakeConfig, map: SnakeMap) {
  const first: ScriptedFood[] = [], steps: RecordedStep[] = [];
  let firstLine = reader.line;
  try {
    while (first.length < foods) {
      first.push(readFood(reader, map, 0, `starting food ${first.length + 1} of ${foods}`));
      firstLine = reader.line;
    }
    while (!reader.atEnd) {
      if (steps.length === MAX_STEPS) throw reader.error(`at most ${MAX_STEPS} steps`, "more");
      const food = readFood(reader, map, steps.length + 1, "a food");
      const letter = reader.word("a direction (w, a, s or d)", (text) => WAYS.has(text));
      steps.push({ direction: WAYS.get(letter)!, food, line: reader.line });
    }
    return { first, firstLine, steps };
  } catch (error) {
    if (!(error instanceof SnakeFileError)) throw error;
    return { first, firstLine, steps, problem: error.message };
  }
}

/** Plays a step. If the rules do not do as the record says, gives what was expected and found. */
function playStep(
  run: Run<SnakeFopSettings>,
  { direction, food }: RecordedStep,
): [string, string] | undefined {
  const { world } = run;
  if (run.status !== "playing") return ["the end of the file after a full board", "another step"];
  if (direction !== nextWay(world)) run.send(direction);
  const isThere = ({ x, y }: { x: number; y: number }): boolean => x === food.x && y === food.y;
  const wasThere = food.value > 0 && foodsOf(world).some(isThere);
  run.step();
  if (nextWay(world) !== direction) return ["a step ahead or to one side", "a reversal"];
  if (world.status === "lost") return ["a step that is safe on this map", "a crash"];
  if (food.value > 0 && (wasThere || !foodsOf(world).some(isThere))) {
    return ["a food on an empty cell", `one on taken column ${food.x + 1}, row ${food.y + 1}`];
  }
}

/**
 * Plays a `.rec` by pressing its keys, with its foods as the script, so the run is an ordinary one.
 * It throws only if the two names are missing; any later fault ends the run there, as `problem`.
 */
export function playRecord(
  text: string,
  fileName: string,
  config: SnakeConfig,
  map: SnakeMap,
): PlayedRecord {
  const reader = new TokenReader(text, fileName), names = readNames(reader);
  const { first, firstLine, steps, problem } = readBody(reader, config, map);

  function play(count: number, problem?: string): PlayedRecord {
    const sound = steps.slice(0, count);
    const foods = [...first, ...sound.map(({ food }) => food)].filter(({ value }) => value > 0);
    // An empty entry at the last step stops random food from being placed before then.
    const script = [...foods, { ...NO_FOOD, step: count }];
    const settings = { ...names, config, map, countdown: false, script };
    const run = simulate(snakefop, { settings });
    if (foodsOf(run.world).length < first.filter(({ value }) => value > 0).length) {
      const error = reader.error("starting foods on empty cells", "one on a taken cell", firstLine);
      return { run, problem: error.message };
    }
    for (const [i, step] of sound.entries()) {
      const fault = playStep(run, step);
      // Playing again leaves no trace of the bad step, where a seek would mark the run as rewound.
      if (fault) return play(i, reader.error(...fault, step.line).message);
    }
    return problem ? { run, problem } : { run };
  }
  return play(steps.length, problem);
}

function triple(food: Omit<ScriptedFood, "step"> | undefined): string {
  return food ? `${food.x + 1} ${food.y + 1} ${food.value} ` : "0 0 0 ";
}

/** The text of a `.rec` for a run up to now. As in the original, the fatal move is left out. */
export function writeRecord(run: Run<SnakeFopSettings>): string {
  const { config, configName, mapName } = run.settings;
  const copy = replay(snakefop, run.record(), { tick: 0 }), { world } = copy;
  let foods = foodsOf(world);
  const first = Array.from({ length: config.foods }, (_, i) => triple(foods[i])).join("");
  const lines: string[] = [];
  while (copy.tick < copy.length) {
    copy.seek(copy.tick + 1);
    const before = foods, { steps } = world.get(Tally);
    foods = foodsOf(world);
    // The count stands still in the countdown and at a crash, and goes back to 0 at a restart.
    if (steps <= lines.length) lines.length = steps;
    else {
      const placed = foods.find(({ x, y }) => !before.some((old) => old.x === x && old.y === y));
      lines.push(triple(placed) + LETTERS[world.get(world.only(Head), Head).heading]);
    }
  }
  return [originalName(configName), originalName(mapName), first, ...lines, ""].join("\n");
}
