import { readRecording } from "../../time/format/read_replay.ts";
import { Run } from "../../time/run.ts";
import { browserTab } from "../online/tab.ts";
import type { Shell } from "../state/shell.ts";
import { newOrigin } from "../cabinet/origin.ts";

/** Carries the run across a live reload: its inputs are played again, under the new code. */
export function keepPlace(shell: Shell): void {
  const { game } = shell.cabinet, key = `quadrille.place.${game.name}`, tab = browserTab();
  addEventListener("quadrille:reload", () => {
    // A match comes back from its relay.
    if (shell.inRoom) return;
    // After a system has thrown, this includes the tick that failed, which the edit may have fixed.
    if (shell.stage.inGame) tab.remember(key, shell.stage.run.record());
  }, { signal: shell.life });

  const text = tab.recall(key);
  tab.remember(key);
  if (!text) return;
  shell.attempt(async () => {
    const recording = readRecording(
      game,
      text,
      "The game before the reload",
      false,
    );
    const { seed, settings } = recording;
    // Played afresh, not checked against the old hashes: the rules are meant to have changed.
    const run = new Run(game, { seed, settings: settings as object });
    const played = await shell.games.identify(run, newOrigin());
    try {
      run.playInputsOf(recording);
    } catch (error) {
      shell.games.continueWith(played);
      return shell.stage.fail(error);
    }
    shell.games.continueWith(played);
    if (shell.stage.screen.value.name === "paused") shell.viewer.open(played, false);
  });
}
