import { readBoard, type Rows } from "../board.ts";
import { Budget, OutOfBudget, type Progress } from "./budget.ts";
import { Maze } from "./maze.ts";
import { Searcher, searchExactly, searchFromBothEnds } from "./search.ts";
import { withFewerPushes, withLessWalking } from "./shorten.ts";
import { Walker } from "./walk.ts";

export interface SolveOptions {
  /** The time limit, preparation included. */
  readonly seconds: number;
  /** The cap on the solver's tables. The default is 256 MB. */
  readonly maxBytes?: number;
  /** Called about five times a second. */
  onProgress?(progress: Progress): void;
  /** Whether a board that starts with every box home still needs a push. The default is true. */
  readonly mustPush?: boolean;
}

/** "unsolvable" is proved. A `solution` is plain LURD, in which capitals push. */
export type Solution =
  | { verdict: "solved"; solution: string }
  | { verdict: "unsolvable" }
  | { verdict: "timeout"; limit: "time" | "memory" }
  | { verdict: "invalid"; reason: string };

const DEFAULT_MAX_BYTES = 256 * 2 ** 20;

/** Solves a board. It blocks until it has a verdict, so a page calls it in a Worker. */
export function solve(rows: Rows, options: SolveOptions): Solution {
  const { seconds, maxBytes = DEFAULT_MAX_BYTES, mustPush = true } = options;
  const budget = new Budget(seconds, maxBytes, (progress) => options.onProgress?.(progress));
  const board = readBoard(rows);
  if (board.problem) return { verdict: "invalid", reason: board.problem.reason };
  const startsHome = !rows.some((row) => row.includes("$"));
  if (startsHome && !mustPush) return { verdict: "solved", solution: "" };
  let solution: string | undefined;
  try {
    budget.checkClock();
    for (const better of solutions(new Maze(board, budget), budget)) solution = better;
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
    if (solution === undefined) return { verdict: "timeout", limit: error.limit };
  }
  return solution === undefined ? { verdict: "unsolvable" } : { verdict: "solved", solution };
}

/** Gives a solution, then better ones, so the budget may end at any point. None if none exists. */
function* solutions(maze: Maze, budget: Budget): Generator<string> {
  const searcher = new Searcher(maze, budget), walker = new Walker(maze, budget);
  const exact = searchExactly(searcher);
  let pushes = exact ?? searchFromBothEnds(searcher);
  if (pushes === "unsolvable") return;
  yield walker.spell(pushes)!;
  for (const shorter of exact ? [] : withFewerPushes(searcher, pushes)) {
    pushes = shorter;
    yield walker.spell(pushes)!;
  }
  yield* withLessWalking(walker, pushes, maze, budget);
}
