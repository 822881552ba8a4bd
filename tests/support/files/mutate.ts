import { createRandom } from "@quadrille/core";
import { Hasher } from "../../../src/core/hash.ts";

const SCRAPS = [
  "",
  "",
  "0",
  "9",
  "-1",
  "9".repeat(30),
  "1e999",
  "null",
  "{}",
  "[]",
  "__proto__",
  "蛇",
  "\0",
  "\x1b[2J",
  ...'#@$()|<>[]{}"\\;:,.-A \n\t',
];

/** Seeded copies of a text, each with a few characters changed, a stretch dropped or doubled, or its end lost. */
export function* mutations(sample: string, count: number) {
  const random = createRandom(sample.length);
  for (let i = 0; i < count; i++) {
    let text = sample;
    for (let edits = random.range(1, 3); edits > 0; edits--) {
      const at = random.range(0, text.length),
        [before, after] = [text.slice(0, at), text.slice(at)];
      const way = random.weighted({ swap: 12, drop: 2, double: 2, cut: 1 }),
        length = random.range(1, 60);
      const swap = random.pick(SCRAPS) + after.slice(random.range(0, 3));
      const endings = {
        swap,
        drop: after.slice(length),
        double: after.slice(0, length) + after,
        cut: "",
      };
      text = before + endings[way];
    }
    yield text;
  }
}

/** An edit by someone who also mends the checksum. */
export function resealed(text: string) {
  const lines = text.split("\n").map((line) => line.trim()).filter(Boolean).slice(0, -1);
  return `${lines.join("\n")}\nend ${new Hasher().add(lines).finish()}`;
}
