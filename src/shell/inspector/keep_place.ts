import { readRecording } from "../../time/format/read_replay.ts";
import { Run } from "../../time/run.ts";
import type { Session } from "../state/shell.ts";

/** Carries the run across a live reload: its inputs are played again, under the new code. */
export function keepPlace(session: Session, signal: AbortSignal): void {
  const { game } = session.cabinet, key = `quadrille.place.${game.name}`;
  addEventListener("quadrille:reload", () => {
    // After a system has thrown, this includes the tick that failed, which the edit may have mended.
    if (session.inGame) sessionStorage.setItem(key, session.run.record());
  }, { signal });

  const text = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  if (!text) return;
  session.attempt(() => {
    const { history, seed, settings } = readRecording(
      game,
      text,
      "The game before the reload",
      false,
    );
    // Played afresh, not checked against the old hashes: the rules are meant to have changed.
    const run = new Run(game, { seed, settings: settings as object });
    try {
      while (run.tick < history.length) {
        const turn = history.log.turnAt(run.tick + 1);
        if (turn === "restart") run.reset();
        else if (run.status === "playing") run.send(...turn).step();
        else break;
      }
    } catch (error) {
      session.continueRun(run);
      return session.fail(error);
    }
    session.continueRun(run);
    if (session.screen === "paused") session.watch(run, false);
  });
}
