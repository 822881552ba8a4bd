import { JSON_FLAG, runCommands } from "../src/tools/command.ts";
import { unknownName } from "../src/core/describe.ts";
import { bricks } from "./bricks.ts";
import { inChromium } from "./in_chromium.ts";
import type { Result } from "./measure.ts";
import { seek } from "./seek.ts";

const BENCHMARKS: Readonly<Record<string, (gpu: "software" | "hardware") => Promise<Result>>> = {
  sprites: (gpu) => inChromium("./sprites_page.ts", "sprites", gpu),
  bricks,
  seek,
};

function compare({ ours, peers }: Pick<Result, "ours" | "peers">): string {
  const others = Object.entries(peers).map(([name, figure]) =>
    `${name} ${figure.toPrecision(3)} (${(figure / ours).toFixed(2)} times ours)`
  );
  return [`ours ${ours.toPrecision(3)}`, ...others].join(", ");
}

function summarize(result: Result): string {
  const whole = result.wholeDraws
    ? `\n  with whole draws on the software GPU: ${compare(result.wholeDraws)}`
    : "";
  return `${result.name}, ${result.unit}: ${compare(result)}${whole}`;
}

Deno.exitCode = await runCommands({
  bench: {
    summary: `Runs every benchmark, or one of ${Object.keys(BENCHMARKS).join(", ")}.`,
    subject: "[NAME]",
    flags: { gpu: ["", "draw on this machine's GPU, not on the software one"], ...JSON_FLAG },
    async run(args) {
      const names = args.subject ? [args.subject] : Object.keys(BENCHMARKS), results: Result[] = [];
      for (const name of names) {
        if (!Object.hasOwn(BENCHMARKS, name)) {
          throw unknownName("benchmark", name, Object.keys(BENCHMARKS));
        }
        results.push(await BENCHMARKS[name](args.has("gpu") ? "hardware" : "software"));
      }
      return { json: results, text: results.map(summarize).join("\n") };
    },
  },
}, ["bench", ...Deno.args]);
