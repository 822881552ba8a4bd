import type { Cabinet } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { kindOfSkLineFile, readConfig, readRanking } from "./files.ts";
import { tailLength } from "./line.ts";
import { DIFFICULTIES, type SkLineSettings } from "./settings.ts";
import { Round } from "./state.ts";

/** SkLine with its screens. */
export const cabinet: Cabinet<SkLineSettings> = {
  ...card,
  splash: true,
  legend: [
    ["normal", "A point and a segment. Or a shower of stones."],
    ["bonus", "Two points."],
    ["accelerate", "Faster for five seconds. Or slower."],
    ["myopia", "A point, and short sight for three seconds."],
    ["bomb", "Blows up, and cuts any tail in the blast."],
    ["invincibility", "Pass through anything for six seconds."],
    ["teleport", "A point, and a jump to somewhere else."],
    ["tail", "Your total is score × tail × difficulty ÷ 10."],
  ],
  choices: [{
    setting: "difficulty",
    label: "Difficulty",
    values: ({ config }) => (config?.tunings ?? DIFFICULTIES).map((_, i) => i + 1),
  }],
  kinds: [{
    kind: "config",
    label: "Config",
    builtIn: { standard: "" },
    settings: (text, name) => ({ config: text ? readConfig(text, name).config : null }),
    fileName: (name) => `${name}.json`,
  }],
  importer: {
    order: ({ text }) => +!!kindOfSkLineFile(text),
    async open({ name, text }, library): Promise<void> {
      if (kindOfSkLineFile(text) === "ranking") return library.rank(readRanking(text, name));
      const { difficulty } = readConfig(text, name), stem = name.replace(/\.json$/i, "");
      await library.add("config", stem, text);
      await library.choose("config", stem);
      await library.choose("difficulty", difficulty);
    },
  },
  scoreLabel: "Total",
  endDelay: 2,
  results: ({ world, score }) => ({
    Score: world.get(Round).points,
    Tail: tailLength(world),
    Total: score,
  }),
};
