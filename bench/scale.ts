import { Sprite } from "@quadrille/core";
import { crowd } from "./crowd.ts";
import { type Figures, race, type Work } from "./measure.ts";
import { boxes } from "./pairs.ts";

/** For a number of entities: one round of work. */
const TASKS: Readonly<Record<string, (count: number) => Work>> = {
  collide: (count) => boxes("uniform", count).tick,
  move(count) {
    const { run } = crowd(count);
    return () => run.step(10);
  },
  restore(count) {
    const { world } = crowd(count).run;
    return () => world.restore(world.snapshot());
  },
  hash(count) {
    const { world } = crowd(count).run;
    return () => world.hash();
  },
  spawn: (count) => () => crowd(count, Sprite("square")),
};

/** The figure is the worst growth, from 10,000 entities to 100,000, of the kinds of work above. */
export async function scale(): Promise<Figures> {
  const growth: Record<string, number> = {};
  for (const [name, task] of Object.entries(TASKS)) {
    const { ours, peers } = await race(
      { ours: task(100_000), tenth: task(10_000) },
      name === "spawn" ? 8 : 60,
    );
    growth[name] = ours / peers.tenth;
  }
  return {
    unit: "times the cost, for ten times the entities",
    ours: Math.max(...Object.values(growth)),
    peers: { linear: 10 },
    note: Object.entries(growth).map(([name, times]) => `${name} ${times.toFixed(1)}`).join(", "),
  };
}

export async function million(): Promise<Figures> {
  const start = performance.now(), { tick } = boxes("uniform", 1_000_000);
  const note = `set up in ${((performance.now() - start) / 1000).toFixed(1)} s`;
  const figures = await race({ ours: tick, tenth: boxes("uniform", 100_000).tick }, 20);
  return { unit: "ms to find the pairs among a million moving bodies", ...figures, note };
}
