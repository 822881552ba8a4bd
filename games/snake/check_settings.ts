import { DIRECTIONS, opposite, type Point } from "@quadrille/core";
import {
  configProblems,
  isWithin,
  LIMITS,
  mapProblems,
  QT_SIDE,
  type QtSave,
  type QtSnakeSettings,
  sizeOf,
  type SnakeFopSettings,
  wayBetween,
  wholeNumber,
} from "./settings.ts";

function isOnField(cell: Point, width: number, height: number): boolean {
  return isWithin(cell?.x, [0, width - 1]) && isWithin(cell?.y, [0, height - 1]);
}

export function checkSnakeFop(settings: SnakeFopSettings): SnakeFopSettings {
  const { config, map, script } = settings;
  const problems = [...configProblems(config), ...mapProblems(map).map(({ message }) => message)];
  if (problems.length > 0) throw new RangeError(problems.join(" "));
  const { width, height } = sizeOf(map);
  script.forEach((food, i) => {
    const inOrder = isWithin(food?.step, [script[i - 1]?.step ?? 0, LIMITS.counter[1]]);
    if (inOrder && isWithin(food.value, [0, 3]) && isOnField(food, width, height)) return;
    throw new RangeError(
      `Scripted food ${i + 1} needs a step in order, a cell on the field and a value from 0 to 3.`,
    );
  });
  return settings;
}

function saveProblem(saved: QtSave): string | undefined {
  const { steps, apples, body, obstacles, apple, growth, direction } = saved;
  if (!isWithin(steps, LIMITS.counter) || !isWithin(apples, LIMITS.counter)) {
    return "counts of steps and apples";
  }
  if (!isWithin(growth, LIMITS.growth)) return `growth, ${wholeNumber(LIMITS.growth)}`;
  if (!Array.isArray(body) || !Array.isArray(obstacles)) return "lists of body and obstacle cells";
  const cells: Point[] = [...body, ...obstacles, apple];
  if (!cells.every((cell) => isOnField(cell, QT_SIDE, QT_SIDE))) return "every cell on the board";
  if (new Set(cells.map(({ x, y }) => y * QT_SIDE + x)).size < cells.length) {
    return "no more than one thing in a cell";
  }
  const ways = body.slice(1).map((cell, i) => wayBetween(body[i], cell)), heading = ways.at(-1);
  if (!heading || ways.includes(undefined)) return "a snake of two or more joined cells";
  if (!DIRECTIONS.includes(direction) || direction === opposite(heading)) {
    return "a direction that does not lead into the neck";
  }
}

export function checkQtSnake(settings: QtSnakeSettings): QtSnakeSettings {
  if (!isWithin(settings.interval, LIMITS.interval)) {
    throw new RangeError(`The interval must be ${wholeNumber(LIMITS.interval)}, in milliseconds.`);
  }
  const problem = settings.saved !== null && saveProblem(settings.saved);
  if (problem) throw new RangeError(`A saved game needs ${problem}.`);
  return settings;
}
