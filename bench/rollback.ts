import {
  Body,
  collision,
  createRandom,
  defineGame,
  movement,
  Overlap,
  Position,
  simulate,
  Sprite,
  type System,
  Velocity,
  wraparound,
} from "@quadrille/core";
import { type Figures, race, type Work } from "./measure.ts";

const MOVERS = 1000;
const TICKS = 8;
/** The movers keep to a strip this high, and the scenery lies under it, so both worlds have the same overlaps. */
const WIDTH = 1000, STRIP = 40;

const systems: System[] = [movement, wraparound, collision];

/** With `mingled`, the movers' ids are spread evenly among the scenery's. */
function rollbackIn(still: number, mingled: boolean, overlaps: Set<number>): Work {
  const random = createRandom(1);
  const { world } = simulate(defineGame({
    name: "rollback",
    field: { width: WIDTH, height: 500, wrap: true },
    setup(world): void {
      const addMover = (): unknown =>
        world.spawn(
          Position.at(random.range(0, WIDTH - 1), random.range(0, STRIP - 1)),
          Velocity.of(random.range(-5, 5) / 10, 0),
          Body(),
          Sprite("hero"),
        );
      for (let i = 0; i < still; i++) {
        world.spawn(
          Position.at(i % 500 * 2, STRIP + 2 + Math.floor(i / 500) * 2),
          Body(),
          Sprite("wall"),
        );
        if (mingled && i % (still / MOVERS) === 0) addMover();
      }
      for (let i = 0; i < MOVERS && !mingled; i++) addMover();
    },
    systems,
  })).step();
  return (untimed) => {
    const snapshot = world.snapshot();
    for (let tick = 0; tick < TICKS; tick++) world.step(systems);
    const found = world.events(Overlap).length;
    world.restore(snapshot);
    untimed(() => overlaps.add(world.tick * 1e6 + found));
    // Play goes on, so the next snapshot has something new, and what the restore put off is paid.
    world.step(systems);
  };
}

export async function rollback(): Promise<Figures> {
  const seen = [new Set<number>(), new Set<number>(), new Set<number>()];
  const figures = await race({
    ours: rollbackIn(100_000, false, seen[0]),
    small: rollbackIn(30, false, seen[1]),
    mingled: rollbackIn(100_000, true, seen[2]),
  }, 200);
  if (seen.some((each) => each.symmetricDifference(seen[0]).size > 0)) {
    throw new Error("The worlds found different overlaps");
  }
  return { unit: `ms for a snapshot, ${TICKS} ticks, a restore and a tick`, ...figures };
}
