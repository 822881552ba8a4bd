import { describe, unknownName } from "../../core/describe.ts";
import { MAX_CELLS } from "../../core/schema.ts";
import { UNITS_PER_CELL } from "../../core/units.ts";
import { InputLog, MAX_EVENTS } from "../input_log.ts";
import { LETTERS } from "./input_text.ts";

const EVENT = /(\d*)(?:(!)|('*)([a-zA-Z])(?:=(-?\d+);|@(-?\d+),(-?\d+);)?)/y;

/** `names` are the file's actions, with null for one to drop, and `actions` the game's. */
export function readInputs(
  text: string,
  names: readonly (string | null)[],
  actions: readonly string[],
  lastTick: number,
): InputLog {
  const log = new InputLog(actions), points = names.map(() => [0, 0]), pattern = new RegExp(EVENT);
  for (let tick = 0; pattern.lastIndex < text.length;) {
    const at = pattern.lastIndex, match = pattern.exec(text);
    const fail = (cause: string): never => {
      throw new Error(`at character ${at + 1}, ${describe(text.slice(at, at + 12))} ${cause}`);
    };
    const [, wait, restart, marks, letter, axis, x, y] = match ?? fail("is not an input");
    tick += Number(wait);
    if (tick < 1 || tick > lastTick) fail(`falls outside ticks 1 to ${lastTick}`);
    if (log.size === MAX_EVENTS) fail(`is past the limit of ${MAX_EVENTS} inputs`);
    if (restart) {
      log.addTurn(tick, "restart");
      continue;
    }
    const number = marks.length * LETTERS.length + LETTERS.indexOf(letter.toLowerCase());
    if (names[number] === null) continue;
    const action = actions.indexOf(names[number] ?? fail("names no action"));
    if (action < 0) throw unknownName("action", names[number], actions);
    if (x) points[number] = [points[number][0] + Number(x), points[number][1] + Number(y)];
    const [first, second] = x ? points[number] : [Number(axis ?? 0), 0];
    if (Math.max(Math.abs(first), Math.abs(second)) > (x ? MAX_CELLS * UNITS_PER_CELL : 100)) {
      fail("is out of range");
    }
    const type = x ? "point" : axis ? "axis" : letter < "a" ? "press" : "release";
    log.add({ tick, type, action, first, second });
  }
  return log;
}
