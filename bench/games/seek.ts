import { createRandom, replay } from "@quadrille/core";
import skline from "../../games/skline/game.ts";
import { relive } from "./games.ts";
import { type Figures, race } from "../measure.ts";

/** Seeks at random in a replay of SkLine's demo player, who starts again after each death. */
function seeker(ticks: number): () => void {
  const { run: recorded, play } = relive(skline, { difficulty: 5 });
  play(ticks);
  // Opening it plays it through once, which checks it and leaves the snapshots.
  const run = replay(skline, recorded.record()), random = createRandom(1);
  return () => run.seek(random.range(0, ticks));
}

export async function seek(): Promise<Figures> {
  return {
    unit: "ms a seek",
    ...await race({ ours: seeker(360_000), short: seeker(36_000) }, 400),
  };
}
