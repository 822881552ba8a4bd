import { createRandom, replay, simulate } from "@quadrille/core";
import skline from "../games/skline/game.ts";
import { type Figures, race } from "./measure.ts";

/** Seeks at random in a replay of SkLine's demo player, who starts again after each death. */
function seeker(ticks: number): () => void {
  const recorded = simulate(skline, { settings: { difficulty: 5 } }).autoplay(ticks),
    life = recorded.tick;
  // Each life is the same, so its inputs are sent again, which is far quicker than planning them.
  const inputs = Array.from(
    { length: life },
    (_, tick) => recorded.seek(tick + 1).world.input.events,
  );
  while (recorded.tick < ticks) {
    recorded.reset();
    for (const events of inputs.slice(0, ticks - recorded.tick)) recorded.send(...events).step();
  }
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
