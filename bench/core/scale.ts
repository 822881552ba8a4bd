import { Sprite } from "@quadrille/core";
import { crowd } from "./crowd.ts";
import { type Figures, growth, race, type Work } from "../measure.ts";
import { boxes } from "../collision/pairs.ts";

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

export const scale = (): Promise<Figures> => growth(TASKS, 100_000, 32);

export async function million(): Promise<Figures> {
  const start = performance.now(), { tick } = boxes("uniform", 1_000_000);
  const note = `set up in ${((performance.now() - start) / 1000).toFixed(1)} s`;
  const figures = await race({ ours: tick, tenth: boxes("uniform", 100_000).tick }, 20);
  return { unit: "ms to find the pairs among a million moving bodies", ...figures, note };
}
