// The `inputs` line of a replay file. docs/formats.md has its grammar.
import type { InputLog } from "../input_log.ts";

export const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export function writeInputs(log: InputLog, lastTick: number): string {
  const points = log.actions.map(() => [0, 0]);
  let text = "", previous = 0;
  for (let i = 0, count = log.countUpTo(lastTick); i < count; i++) {
    const { tick, type, action, first, second } = log.entry(i);
    const name = "'".repeat(Math.floor(action / LETTERS.length)) + LETTERS[action % LETTERS.length];
    text += tick - previous || "";
    previous = tick;
    if (type === "point") {
      text += `${name}@${first - points[action][0]},${second - points[action][1]};`;
      points[action] = [first, second];
    } else if (type === "axis") text += `${name}=${first};`;
    else text += { restart: "!", press: name.toUpperCase(), release: name }[type];
  }
  return text;
}
