// Reading and moving through the turns of a run.
import { replay, type Run, Stepped } from "@quadrille/core";
import { writeLurd } from "./files/write.ts";
import game from "./game.ts";
import { Counts } from "./rules.ts";
import type { SokobanSettings } from "./settings.ts";

/** The moves since the last restart. */
export function movesOf(run: Run<SokobanSettings>): string {
  const again = replay(game, run.record(), { tick: 0 }),
    steps: Parameters<typeof writeLurd>[0][number][] = [];
  while (again.tick < again.length) {
    const { world } = again.seek(again.tick + 1);
    for (const { direction, pushed } of world.events(Stepped)) {
      steps.push({ direction, pushed: !!pushed });
    }
    steps.length = world.get(Counts).moves;
  }
  return writeLurd(steps);
}

/** Goes back to just before the last push, or on to just after the next; or else as far as it can. */
export function seekPush(run: Run<SokobanSettings>, way: -1 | 1): void {
  const { pushes } = run.world.get(Counts), end = way < 0 ? 0 : run.length;
  while (run.tick !== end && run.world.get(Counts).pushes === pushes) run.seek(run.tick + way);
}
