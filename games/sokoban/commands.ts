import { Position, type Run, simulate } from "@quadrille/core";
import type { Command, CommandContext } from "@quadrille/core/shell";
import { middleOfCell } from "../shared/house_style.ts";
import { isLurd, readLurd, withoutHeading } from "./files/lurd.ts";
import game from "./game.ts";
import { movesOf, seekPush } from "./history.ts";
import { canZoom, followPlayer, zoomBy } from "./pointer/zoom.ts";
import { boardText, Counts, Player } from "./rules.ts";
import type { SokobanSettings } from "./settings.ts";
import { exportLevel, watchSolution } from "./solutions.ts";
import { watchMoves } from "./watch_moves.ts";

type Context = CommandContext<SokobanSettings>;

const ZOOM_STEP = 1.5;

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

function zoom({ run: { world } }: Context, factor: number): void {
  zoomBy(world, factor, middleOfCell(world.get(world.only(Player), Position)));
  followPlayer(world);
}

export const commands: readonly Command<SokobanSettings>[] = [
  {
    label: "Undo push",
    key: "KeyX",
    icon: "previous",
    place: "toolbar",
    enabled: ({ tick }) => tick > 0,
    perform: ({ travel }) => travel((run) => seekPush(run, -1)),
  },
  {
    label: "Hint",
    key: "KeyH",
    icon: "hint",
    place: "toolbar",
    role: "hint",
    async perform(context): Promise<void> {
      const [toNextPush] = (await solutionFrom(context)).match(/^[lurd]*[LURD]/)!;
      context.tap(...readLurd(toNextPush));
    },
  },
  {
    label: "Redo push",
    key: "KeyV",
    icon: "next",
    place: "menu",
    enabled: ({ tick, length }) => tick < length,
    perform: ({ travel }) => travel((run) => seekPush(run, 1)),
  },
  {
    label: "Solve",
    icon: "play",
    place: "menu",
    role: "hint",
    perform: async (context) => watchMoves(context, readLurd(await solutionFrom(context))),
  },
  {
    label: "Solution",
    icon: "list",
    place: "menu",
    enabled: () => true,
    accepts: ({ text }) => isLurd(withoutHeading(text)),
    perform: watchSolution,
  },
  {
    label: "Zoom in",
    key: "Equal",
    icon: "plus",
    place: "menu",
    enabled: ({ world }) => canZoom(world),
    perform: (context) => zoom(context, ZOOM_STEP),
  },
  {
    label: "Zoom out",
    key: "Minus",
    icon: "minus",
    place: "menu",
    enabled: ({ world }) => canZoom(world),
    perform: (context) => zoom(context, 1 / ZOOM_STEP),
  },
  {
    label: "Copy board",
    key: "KeyC",
    icon: "copy",
    place: "menu",
    enabled: () => true,
    perform: ({ run, copy }) => copy(`${boardText(run.world)}\n`),
  },
  {
    label: "Copy moves",
    icon: "copy",
    place: "menu",
    enabled: ({ world }) => world.get(Counts).moves > 0,
    perform: ({ run, copy }) => copy(movesOf(run)),
  },
  { label: "Export", icon: "save", place: "menu", enabled: () => true, perform: exportLevel },
];
