import { readLevels } from "../../games/sokoban/files/read.ts";
import { OVERSIZED } from "../../tests/support/files/oversized.ts";
import { replay, simulate } from "@quadrille/core";
import sokoban from "../../games/sokoban/game.ts";
import { readLurd } from "../../games/sokoban/files/lurd.ts";
import { type Figures, growth } from "../measure.ts";

/** Runs the command line, then says what the process took. */
const PROBE = `
  import { commands } from ${JSON.stringify(import.meta.resolve("../../games/commands/all.ts"))};
  import { runCommands } from ${JSON.stringify(import.meta.resolve("../../src/tools/command.ts"))};
  console.log = () => {};
  const code = await runCommands(commands(), ["inspect", Deno.args[0]]);
  const peak = Deno.readTextFileSync("/proc/self/status").match(/VmHWM:\\s*(\\d+)/)[1] / 1024;
  console.info(JSON.stringify([code, performance.now(), peak]));`;

const EMPTY: typeof OVERSIZED = { empty: [() => "", /is empty/] };

/** The worst time and memory, start-up included, in which `inspect` refuses a file past a limit. It needs Linux. */
export async function limits(): Promise<Figures> {
  const path = await Deno.makeTempFile(),
    results: { name: string; time: number; peak: number }[] = [];
  try {
    for (const [name, [make, refusal]] of Object.entries({ ...OVERSIZED, ...EMPTY })) {
      await Deno.writeTextFile(path, make());
      const output = await new Deno.Command(Deno.execPath(), {
        args: ["eval", PROBE, path],
        cwd: new URL("../..", import.meta.url),
      }).output();
      const [out, err] = [output.stdout, output.stderr].map((bytes) =>
        new TextDecoder().decode(bytes)
      );
      const [code, time, peak] = JSON.parse(out || "[]");
      if (code !== 1 || !refusal.test(err)) {
        throw new Error(`${name} was not refused: ${err.slice(0, 300)}`);
      }
      results.push({ name, time, peak });
    }
  } finally {
    await Deno.remove(path);
  }
  const idle = results.pop()!;
  const worst = (by: "time" | "peak"): string =>
    results.sort((a, b) => b[by] - a[by]).slice(0, 3).map((each) =>
      `${each.name} ${each[by].toFixed(0)}`
    ).join(", ");
  return {
    unit: "ms to refuse, at worst",
    ours: Math.max(...results.map(({ time }) => time)),
    peers: { empty: idle.time },
    note: `ms: ${worst("time")}\n  peak MB: ${worst("peak")}; for an empty file, ${
      idle.peak.toFixed(0)
    }`,
  };
}

const ROWS = ["########", "#      #", "# @$ . #", "#      #", "########"];

function reading(level: string, before = "", after = ""): (count: number) => () => unknown {
  return (count) => {
    const text = before + level.repeat(count) + after;
    return () => readLevels(text, "levels");
  };
}

/** For a size: one reading. */
const READINGS: Readonly<Record<string, (count: number) => () => unknown>> = {
  sok: reading(`A title\n\n${ROWS.join("\n")}\nSolution\nRR\n\n`),
  slc: reading(
    `<Level Id="a">${ROWS.map((row) => `<L>${row}</L>\n`).join("")}</Level>`,
    "<S><LevelCollection>",
    "</LevelCollection></S>",
  ),
  runs: reading("8#|#-@$-.-#|8#\n\n"),
  compact: reading("0000F01C02D\n"),
  grid: reading("[[1,1,1],[5,4,3]]\n"),
  moves: (count) => () => readLurd("2(lu)rd".repeat(count * 10)),
  replay(count) {
    const run = simulate(sokoban);
    for (let i = 0; i < count; i++) run.turns(i % 2 ? "up" : "down");
    const text = run.record();
    return () => replay(sokoban, text);
  },
};

export const readers = (): Promise<Figures> => growth(READINGS, 10_000, 12);
