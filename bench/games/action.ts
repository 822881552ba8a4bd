// Wick, the action game in examples/, from when its swarm is 2,000 strong until the game ends.
import { currentMenu, simulate } from "@quadrille/core";
import { game } from "../../examples/wick/mod.ts";
import { Foe, NIGHT, Night } from "../../examples/wick/state.ts";
import type { Figures } from "../measure.ts";

const TARGET_MS = 4;
const MOST_TICKS = 3600;

/** Times whole ticks of a recorded run, so its snapshots for rewinding are among them. */
export function action(): Promise<Figures> {
  const run = simulate(game, { seed: 1 }), { world } = run;
  while (run.status === "playing" && world.get(Night).age < NIGHT.full) run.autoplay();

  const times: number[] = [], crowds: number[] = [];
  while (run.status === "playing" && times.length < MOST_TICKS) {
    // The game waits while a menu is open, and those ticks would flatter it.
    const waits = currentMenu(world) !== undefined;
    run.send(...game.demo!(world, run.settings));
    const start = performance.now();
    run.step();
    if (waits) continue;
    times.push(performance.now() - start);
    crowds.push(world.count(Foe));
  }
  const at = (values: number[], share: number): number =>
    values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
  if (times.length < 1000 || at(crowds, 0.5) < 0.99 * NIGHT.most) {
    throw new Error(`The swarm was ${at(crowds, 0.5)} strong, for ${times.length} ticks`);
  }
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  return Promise.resolve({
    unit: "ms for the median tick",
    ours: at(times, 0.5),
    peers: { target: TARGET_MS },
    note: `mean ${mean.toFixed(2)}, 99th percentile ${at(times, 0.99).toFixed(2)}, ` +
      `worst ${at(times, 1).toFixed(1)}; ${times.length} ticks with ` +
      `${at(crowds, 0)} to ${at(crowds, 1)} foes`,
  });
}
