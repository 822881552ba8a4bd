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
import { type Figures, race, type Work } from "../measure.ts";

const MOVERS = 1000;
const TICKS = 8;
/** The movers keep to lanes on every other row, and overlap no scenery, so all worlds have the same overlaps. */
const WIDTH = 1000, LANES = 40;

/**
 * Where the scenery is: below the lanes; there too, but spawned in turn with the movers, so that
 * their ids are mingled; or on the rows between the lanes as well, brushing every mover.
 */
type Scenery = "apart" | "mingled" | "among";

const systems: System[] = [movement, wraparound, collision];

function rollbackIn(still: number, scenery: Scenery, overlaps: Set<number>): Work {
  const mingled = scenery === "mingled", top = scenery === "among" ? 1 : LANES * 2 + 1;
  const random = createRandom(1);
  const { world } = simulate(defineGame({
    name: "rollback",
    field: { width: WIDTH, height: 500, wrap: true },
    setup(world): void {
      const addMover = (): unknown =>
        world.spawn(
          Position.at(random.range(0, WIDTH - 1), random.range(0, LANES - 1) * 2),
          Velocity.of(random.range(-5, 5) / 10, 0),
          Body(),
          Sprite("hero"),
        );
      for (let i = 0; i < still; i++) {
        world.spawn(
          Position.at(i % 500 * 2, top + Math.floor(i / 500) * 2),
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
  const seen = Array.from({ length: 4 }, () => new Set<number>());
  const figures = await race({
    ours: rollbackIn(100_000, "apart", seen[0]),
    small: rollbackIn(30, "apart", seen[1]),
    mingled: rollbackIn(100_000, "mingled", seen[2]),
    among: rollbackIn(100_000, "among", seen[3]),
  }, 200);
  if (seen.some((each) => each.symmetricDifference(seen[0]).size > 0)) {
    throw new Error("The worlds found different overlaps");
  }
  return { unit: `ms for a snapshot, ${TICKS} ticks, a restore and a tick`, ...figures };
}
