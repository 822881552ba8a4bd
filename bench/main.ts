import { unknownName } from "../src/core/describe.ts";
import { JSON_FLAG, runCommands } from "../src/tools/command.ts";
import { bricks } from "./collision/bricks.ts";
import { cliffs } from "./core/cliffs.ts";
import { games } from "./games/games.ts";
import { horde } from "./collision/horde.ts";
import { inChromium } from "./in_chromium.ts";
import type { Figures } from "./measure.ts";
import { hour, memory } from "./core/memory.ts";
import { movement } from "./core/movement.ts";
import { pairs } from "./collision/pairs.ts";
import { png } from "./files/png.ts";
import { limits, readers } from "./files/readers.ts";
import { relay } from "./relay/relay.ts";
import { restore } from "./core/restore.ts";
import { rollback } from "./online/rollback.ts";
import { rules, rulesLoop, rulesOwn } from "./core/rules.ts";
import { million, scale } from "./core/scale.ts";
import { seek } from "./games/seek.ts";
import { separate } from "./collision/separate.ts";
import { size } from "./size/size.ts";

const BENCHMARKS: Readonly<Record<string, (gpu: "software" | "hardware") => Promise<Figures>>> = {
  "sprites": (gpu) => inChromium("sprites", gpu),
  "sprites-churn": (gpu) => inChromium("churn", gpu),
  "sprites-animated": (gpu) => inChromium("animated", gpu),
  "sprites-tint": (gpu) => inChromium("tint", gpu),
  "sprites-alpha": (gpu) => inChromium("alpha", gpu),
  "sprites-rotation": (gpu) => inChromium("rotation", gpu),
  "still": (gpu) => inChromium("still", gpu),
  "rewind": (gpu) => inChromium("rewind", gpu),
  "tilemap": (gpu) => inChromium("tilemap", gpu),
  "tilemap-narrow": (gpu) => inChromium("tilemapNarrow", gpu),
  "canvas-still": () => inChromium("canvasStill", "none"),
  "canvas-scroll": () => inChromium("canvasScroll", "none"),
  "pairs": () => pairs("uniform"),
  "pairs-clustered": () => pairs("clustered"),
  "pairs-huge": () => pairs("huge"),
  horde,
  action: async () => (await import("./games/action.ts")).action(),
  separate,
  movement,
  rules,
  "rules-own": rulesOwn,
  "rules-loop": rulesLoop,
  rollback,
  relay,
  restore,
  "online-input": async () => (await import("./online/online.ts")).onlineInput(),
  "online-traffic": async () => (await import("./online/online.ts")).onlineTraffic(),
  "online-return": async () => (await import("./online/online.ts")).onlineReturn(),
  bricks,
  cliffs,
  seek,
  size,
  scale,
  million,
  memory,
  hour,
  garbage: (gpu) => inChromium("garbage", gpu),
  games,
  png,
  readers,
  limits,
};

function compare({ ours, peers }: Pick<Figures, "ours" | "peers">): string {
  const round = (figure: number): number => Number(figure.toPrecision(3));
  const others = Object.entries(peers).map(([name, figure]) =>
    `${name} ${round(figure)} (${(figure / ours).toFixed(2)} times ours)`
  );
  return [`ours ${round(ours)}`, ...others].join(", ");
}

function summarize(result: Figures & { name: string }): string {
  const { name, unit, wholeDraws, note } = result;
  const whole = wholeDraws && `with whole draws on the software GPU: ${compare(wholeDraws)}`;
  return [`${name}, ${unit}: ${compare(result)}`, whole, note].filter(Boolean).join("\n  ");
}

Deno.exitCode = await runCommands({
  bench: {
    summary: `Runs every benchmark, or one of ${Object.keys(BENCHMARKS).join(", ")}.`,
    subject: "[NAME]",
    flags: { gpu: ["", "draw on this machine's GPU, not on the software one"], ...JSON_FLAG },
    async run(args) {
      const results = [];
      for (const name of args.subject ? [args.subject] : Object.keys(BENCHMARKS)) {
        if (!Object.hasOwn(BENCHMARKS, name)) {
          throw unknownName("benchmark", name, Object.keys(BENCHMARKS));
        }
        results.push({
          name,
          ...await BENCHMARKS[name](args.has("gpu") ? "hardware" : "software"),
        });
      }
      return { json: results, text: results.map(summarize).join("\n") };
    },
  },
}, ["bench", ...Deno.args]);
