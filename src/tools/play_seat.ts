// `run --join`: a game's demo player takes a seat in an online match.
import { TickClock } from "../host/clock.ts";
import type { AnySettings, Game } from "../host/game.ts";
import { joinMatch, type Match } from "../net/client/match.ts";
import { DesyncError } from "../net/client/match_error.ts";
import { onStopSignal } from "./signals.ts";

const FRAME_MS = 1000 / 60;
/** Once it has its ticks, it stays this long to hear whether the others' checksums agree. */
const LINGER_MS = 500;
/** In a turn-based game: how long it waits for a tick once the other seats are empty. */
const ALONE_MS = 2000;

/** Takes the next seat, ready to start. The room must have these settings. */
export function takeSeat(game: Game, address: string, settings: AnySettings): Match {
  const match = joinMatch(game, address, { role: "player", name: "Demo", inputDelay: 0, settings });
  if (game.turnBased && !game.demo) {
    match.leave();
    throw new Error(`Game ${game.name} ticks only on a move, and has no demo player to make one`);
  }
  match.demo = true;
  match.setReady();
  return match;
}

/** Plays in real time until tick `ticks` is confirmed, or the game ends. Returns the tick that it got to. */
export async function playSeat(game: Game, match: Match, ticks: number): Promise<number> {
  const clock = new TickClock();
  let doneAt = Infinity, activeAt = 0, interrupted = false;
  const stopListening = onStopSignal(() => interrupted = true);
  try {
    while (!match.error && performance.now() < doneAt + LINGER_MS) {
      await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      const now = performance.now(), before = match.confirmedTick;
      if (interrupted) throw new Error(`Stopped at tick ${before} of ${ticks}`);
      match.advance(clock.elapse(now));
      const { run, confirmedTick, state, players } = match;
      if (run && (confirmedTick >= ticks || state === "over")) doneAt = Math.min(doneAt, now);
      if (!run || confirmedTick > before || players.filter(Boolean).length > 1) activeAt = now;
      if (game.turnBased && now - activeAt > ALONE_MS && doneAt === Infinity) {
        throw new Error(
          `The others left at tick ${before} of ${ticks}, and no move is left to make`,
        );
      }
    }
  } finally {
    stopListening();
  }
  const { error } = match;
  const isInDoubt = error instanceof DesyncError && error.lastAgreed < ticks;
  if (isInDoubt || doneAt === Infinity) throw error;
  return Math.min(ticks, match.confirmedTick);
}
