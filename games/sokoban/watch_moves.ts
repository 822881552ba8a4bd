import { Blocked, type Direction, resume, type Run, simulate } from "@quadrille/core";
import type { CommandContext, Task } from "@quadrille/core/shell";
import game from "./game.ts";
import { Counts, isSolved } from "./rules.ts";
import type { SokobanSettings } from "./settings.ts";

/** Moves are played in slices this long, so that the page stays alive. */
const SLICE_MS = 12;
/** Up to this many are over too soon for a progress panel. */
const FEW_MOVES = 200;

interface Attempt {
  readonly run: Run<SokobanSettings>;
  /** The tick before the first move. */
  readonly from: number;
  /** The move, from 1, that was blocked. Play stopped there. */
  readonly blockedAt?: number;
}

async function attempt(
  run: Run<SokobanSettings>,
  steps: readonly Direction[],
  task: Task | undefined,
): Promise<Attempt> {
  const from = run.tick;
  let until = performance.now() + SLICE_MS;
  for (let i = 0; i < steps.length && run.status === "playing"; i++) {
    if (run.turns(steps[i]).world.events(Blocked).length > 0) {
      return { run, from, blockedAt: i + 1 };
    }
    if (!task || performance.now() < until) continue;
    task.progress(`Move ${(i + 1).toLocaleString()} of ${steps.length.toLocaleString()}`);
    await new Promise((resolve) => setTimeout(resolve));
    task.signal.throwIfAborted();
    until = performance.now() + SLICE_MS;
  }
  return { run, from };
}

/** A win is best, then moves that all fit, then the most moves before a block. */
function merit({ run, blockedAt }: Attempt): number {
  return run.status === "won" ? Infinity : blockedAt ?? Number.MAX_SAFE_INTEGER;
}

/** Plays moves from the present position, or from the start if they do better there. */
async function bestAttempt(
  run: Run<SokobanSettings>,
  steps: readonly Direction[],
  where: "start" | "either",
  task?: Task,
): Promise<Attempt> {
  const underWay = where === "either" && run.status === "playing" &&
    run.world.get(Counts).moves > 0;
  const onward = underWay && await attempt(resume(game, run.save()), steps, task);
  if (onward && onward.run.status === "won") return onward;
  const afresh = await attempt(simulate(game, { settings: run.settings }), steps, task);
  return onward && merit(onward) >= merit(afresh) ? onward : afresh;
}

/** Shows moves in the viewer, as an ordinary game that the player can take over. */
export async function watchMoves(
  { run, busy, watch, say }: CommandContext<SokobanSettings>,
  steps: readonly Direction[],
  where: "start" | "either" = "either",
): Promise<void> {
  const { run: played, from, blockedAt } =
    await (steps.length > FEW_MOVES
      ? busy("Playing the moves", (task) => bestAttempt(run, steps, where, task))
      : bestAttempt(run, steps, where));
  const solved = isSolved(played.world);
  watch(played.seek(from));
  if (blockedAt) say(`Step ${blockedAt} is blocked, so it stops there.`);
  else if (!solved) say("These moves do not solve the level.");
}
