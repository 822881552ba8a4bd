import { replay, type Run, simulate, Stepped } from "@quadrille/core";
import type { Command, CommandContext, TextFile } from "@quadrille/core/shell";
import { isLurd, readLurd, withoutHeading } from "./files/lurd.ts";
import { writeCollection, writeCompact, writeLurd } from "./files/write.ts";
import game from "./game.ts";
import { boardText, Counts } from "./rules.ts";
import type { SokobanSettings } from "./settings.ts";
import { watchMoves } from "./watch_moves.ts";

type Context = CommandContext<SokobanSettings>;

/**
 * For each run, the rest of its last solution from each position along it. Solving afresh could
 * find another solution, and lead a player who follows the hints in a circle.
 */
const plans = new WeakMap<Run<SokobanSettings>, ReadonlyMap<string, string>>();

async function solutionFrom({ run, busy }: Context): Promise<string> {
  const board = boardText(run.world), known = plans.get(run)?.get(board);
  if (known) return known;
  const { askSolver, describeSolution } = await import("./ask_solver.ts");
  const result = await busy("Thinking", (task) => askSolver(board.split("\n"), task));
  if (result.verdict !== "solved") throw new Error(describeSolution(result));
  const along = simulate(game, { settings: { board } });
  const plan = new Map(
    readLurd(result.solution).map((step, i) => {
      const position = along.text();
      along.turns(step);
      return [position, result.solution.slice(i)];
    }),
  );
  plans.set(run, plan);
  return result.solution;
}

/** The moves since the last restart. */
export function movesOf(run: Run<SokobanSettings>): string {
  const again = replay(game, run.record(), { tick: 0 }),
    steps: Parameters<typeof writeLurd>[0][number][] = [];
  while (again.tick < again.length) {
    const { world } = again.seek(again.tick + 1);
    for (const { direction, pushed } of world.events(Stepped)) {
      steps.push({ direction, pushed: !!pushed });
    }
    steps.length = world.get(Counts).moves;
  }
  return writeLurd(steps);
}

async function watchSolution(context: Context): Promise<void> {
  const { run, file, ask, pick } = context;
  const { solution } = run.settings, [stored, pasted] = ["From its file", "Paste one"];
  const source = solution && !file ? await pick("Watch a solution", [stored, pasted]) : pasted;
  const lurd = source === pasted
    ? file?.text ?? await ask("Watch a solution", "Moves, as LURD")
    : source && solution;
  if (lurd?.trim()) await watchMoves(context, readLurd(withoutHeading(lurd)));
}

const FORMATS: Readonly<
  Record<string, (rows: string[], moves: string, solved: boolean) => TextFile>
> = {
  "XSB": (rows) => ({
    name: "level.xsb",
    text: writeCollection({
      title: "Level",
      credit: "",
      levels: [{ title: null, rows, solutions: [] }],
    }, false),
  }),
  "SOK with my moves": (rows, moves, solved) => {
    const solutions = moves ? [{ label: solved ? "Solution" : "SaveGame", moves }] : [];
    return {
      name: "level.sok",
      text: writeCollection({
        title: "Level",
        credit: "",
        levels: [{ title: null, rows, solutions }],
      }, true),
    };
  },
  "My moves as LURD": (_, moves) => ({ name: "moves.txt", text: `${moves}\n` }),
  "Compact string": (rows) => ({ name: "level.txt", text: `${writeCompact(rows)}\n` }),
};

export const commands: readonly Command<SokobanSettings>[] = [
  {
    label: "Hint",
    key: "KeyH",
    role: "hint",
    async perform(context): Promise<void> {
      const [toNextPush] = (await solutionFrom(context)).match(/^[lurd]*[LURD]/)!;
      context.tap(...readLurd(toNextPush));
    },
  },
  {
    label: "Solve",
    role: "hint",
    perform: async (context) => watchMoves(context, readLurd(await solutionFrom(context))),
  },
  {
    label: "Solution",
    enabled: () => true,
    accepts: ({ text }) => isLurd(withoutHeading(text)),
    perform: watchSolution,
  },
  {
    label: "Export",
    enabled: () => true,
    async perform({ run, pick, download }): Promise<void> {
      const format = await pick("Export", Object.keys(FORMATS));
      if (format) {
        download(
          FORMATS[format](run.settings.board.split("\n"), movesOf(run), run.status === "won"),
        );
      }
    },
  },
];
