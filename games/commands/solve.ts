import { readLevels } from "../sokoban/files/read.ts";
import { type Solution, solve } from "../sokoban/solver/solve.ts";
import { JSON_FLAG, type Report, type Subcommand } from "../../src/tools/command.ts";
import { readText } from "../../src/tools/disk.ts";

const DEFAULT_SECONDS = 10;

/** Rewrites one line of a terminal. A pipe or a file gets nothing. */
function showProgress(text: string): void {
  if (Deno.stderr.isTerminal()) Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${text}`));
}

function detailOf(result: Solution): string {
  if (result.verdict === "solved") return ` ${result.solution}`;
  return result.verdict === "timeout"
    ? ` (out of ${result.limit})`
    : result.verdict === "invalid"
    ? ` (${result.reason})`
    : "";
}

export const solveCommand: Subcommand = {
  summary: 'Solves Sokoban levels.\n"unsolvable" is proved; "timeout" means out of time or memory.',
  subject: "LEVELS",
  flags: {
    level: ["N", "only this level, from 1"],
    limit: ["SECONDS", `the time for each level; the default is ${DEFAULT_SECONDS}`],
    ...JSON_FLAG,
  },
  async run(args): Promise<Report> {
    const { levels } = readLevels(await readText(args.subject), args.subject);
    const only = args.integer("level", 1, levels.length),
      seconds = Number(args.text("limit") ?? DEFAULT_SECONDS);
    if (!(seconds > 0 && seconds < Infinity)) {
      throw new Error(`--limit must be a number of seconds above 0, not ${args.text("limit")}`);
    }
    let solved = 0;
    const results = (only ? [only] : levels.map((_, i) => i + 1)).map((level) => {
      const { rows, error } = levels[level - 1],
        status = `Level ${level} of ${levels.length}, ${solved} solved`;
      showProgress(status);
      const result: Solution = error ? { verdict: "invalid", reason: error } : solve(rows, {
        seconds,
        onProgress: ({ positions }) => showProgress(`${status}: ${positions} positions`),
      });
      if (result.verdict === "solved") solved++;
      return { level, ...result };
    });
    showProgress("");
    const lines = results.map((result) =>
      `Level ${result.level}: ${result.verdict}${detailOf(result)}`
    );
    return {
      json: { levels: results },
      text: [...lines, `Solved ${solved} of ${results.length}`].join("\n"),
    };
  },
};
