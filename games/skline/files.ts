// The original's config.json and ranking.json.
import * as v from "valibot";
import { checkLength, linesOf } from "../shared/text_file.ts";
import { KINDS, SIDES, type SkLineConfig, type Tuning } from "./settings.ts";

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const seconds = between(0.1, 3600);

const difficulty = v.object({
  map_size: v.strictTuple([whole(...SIDES), whole(...SIDES)]),
  short_sight: v.strictTuple([whole(1, 200), whole(1, 200)]),
  init_velo: between(0.001, 1),
  triggers: v.object({
    summon: v.pipe(
      v.object(v.entriesFromList(KINDS, between(0, 1))),
      v.check(
        (chances) => Math.abs(Object.values(chances).reduce((a, b) => a + b) - 1) < 0.0015,
        "The chances must add up to 1",
      ),
    ),
    last_for: v.object({
      accelerate: seconds,
      decelerate: seconds,
      myopia: seconds,
      invincibility: seconds,
      bomb: v.object({ flash: seconds, explode: seconds }),
    }),
  }),
});

const configFile = v.object({
  difficulty: v.optional(whole(1, 20), 1),
  tps: between(1, 240),
  diff_cfg: v.pipe(
    v.record(v.string(), difficulty),
    v.minEntries(1),
    v.maxEntries(20),
    v.check(
      (all) => Object.keys(all).every((key, i) => key === `${i + 1}`),
      "The difficulties must be numbered from 1",
    ),
  ),
});

const rankingFile = v.object({
  rank_list: v.array(v.strictTuple([
    v.pipe(
      v.string(),
      v.transform((text) => new Date(text.replace(" ", "T")).getTime()),
      v.number("Expected a time such as 2024-03-09 18:02:41"),
    ),
    v.number(),
  ])),
});

/** The line of the value at `path`, found by walking its keys through the text. */
function lineOf(text: string, path: readonly { key?: unknown }[]): number {
  const at = path.reduce<number>(
    (from, { key }) => Math.max(from, text.indexOf(JSON.stringify(`${key}`), from)),
    0,
  );
  return linesOf(text.slice(0, at)).length;
}

/** JSON's strings, words and numbers; or, in the group, a trailing comma or anything else. */
const TOKENS =
  /"(?:[^"\\\n]|\\.)*"?|true|false|null|-?\d[\d.eE+-]*|(,(?=\s*[}\]])|[^\s{}[\]:,][^\s,]{0,19})/g;

/** Engines do not all say where JSON went wrong, so this looks for the first token that is not JSON. */
function strayIn(text: string): string | undefined {
  const stray = [...text.matchAll(TOKENS)].find((match) => match[1]);
  if (!stray) return undefined;
  const line = linesOf(text.slice(0, stray.index)).length;
  return `line ${line}: ${JSON.stringify(stray[1])} is not allowed here in JSON`;
}

function parse<T>(schema: v.GenericSchema<unknown, T>, text: string, fileName: string): T {
  checkLength(text.length, fileName, "a SkLine file", 1);
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch (error) {
    const stray = strayIn(text);
    throw new Error(
      stray ? `${fileName}, ${stray}` : `${fileName} is not JSON: ${(error as Error).message}`,
    );
  }
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues, place = v.getDotPath(issue) ?? "its top";
  const cause = issue.input === undefined ? `${place} is missing` : `at ${place}: ${issue.message}`;
  throw new Error(`${fileName}, line ${lineOf(text, issue.path ?? [])}, ${cause}`);
}

/** Whether a file is a config or a ranking. A malformed one still counts, so that its reader reports it. */
export function kindOfSkLineFile(text: string): "config" | "ranking" | undefined {
  if (text.includes('"rank_list"')) return "ranking";
  return /"(diff_cfg|tps)"/.test(text) ? "config" : undefined;
}

/** Reads a config.json. Its terminal glyphs and colours are neither checked nor used. */
export function readConfig(
  text: string,
  fileName: string,
): { config: SkLineConfig; difficulty: number } {
  const { tps, difficulty, diff_cfg } = parse(configFile, text, fileName);
  const tunings = Object.values(diff_cfg).map(
    ({ map_size, short_sight, init_velo, triggers }): Tuning => {
      const { bomb, ...lasts } = triggers.last_for;
      return {
        width: map_size[0],
        height: map_size[1],
        speed: Math.round(init_velo * 1000),
        weights: KINDS.map((kind) => Math.round(triggers.summon[kind] * 1000)),
        sight: { width: short_sight[0], height: short_sight[1] },
        seconds: { ...lasts, fuse: bomb.flash, blast: bomb.explode },
      };
    },
  );
  return { config: { rate: tps, tunings }, difficulty: Math.min(difficulty, tunings.length) };
}

/** Reads a ranking.json, whose times are local. */
export function readRanking(text: string, fileName: string): { time: number; score: number }[] {
  return parse(rankingFile, text, fileName).rank_list.map(([time, score]) => ({ time, score }));
}
