import { Blocked, simulate, type Simulation } from "@quadrille/core";
import type { Rows } from "./board.ts";
import { readLurd } from "./files/lurd.ts";
import sokoban from "./game.ts";
import { Counts, isSolved } from "./rules.ts";
import type { SokobanSettings } from "./settings.ts";

/** What came of some moves. */
export interface MovesResult {
  readonly moves: number;
  readonly pushes: number;
  readonly solved: boolean;
  /** The step, from 1, that was blocked. Play stopped there. */
  readonly illegalAtStep?: number;
  /** The game as the moves left it. */
  readonly run: Simulation<SokobanSettings>;
}

/** Plays LURD moves through the game's own systems, until they end or one is blocked. */
export function playMoves(rows: Rows, lurd: string): MovesResult {
  const run = simulate(sokoban, { settings: { board: rows.join("\n"), endless: true } });
  const blocked = readLurd(lurd).findIndex((step) =>
    run.turns(step).world.events(Blocked).length > 0
  );
  const result = { ...run.world.get(Counts), solved: blocked < 0 && isSolved(run.world), run };
  return blocked < 0 ? result : { ...result, illegalAtStep: blocked + 1 };
}
