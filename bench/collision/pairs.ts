import {
  Body,
  collision,
  createRandom,
  defineGame,
  forEachOverlap,
  movement,
  Overlap,
  Position,
  query,
  type Rect,
  simulate,
  UNITS_PER_CELL,
  Velocity,
  type World,
} from "@quadrille/core";
import Flatbush from "flatbush";
import { type Figures, race, type Work } from "../measure.ts";

export type Spread = "uniform" | "clustered" | "huge";

const CLUSTERS = 100;
const CLUSTER_SIDE = 36;
const HUGE_SIDE = 100;

/** One-cell boxes on a tenth of the field: spread evenly, in crowds, or with ten huge ones among them. */
function scatter(spread: Spread, count: number, side: number): Rect[] {
  const random = createRandom(1);
  const within = (cells: number): number =>
    random.range(0, cells * UNITS_PER_CELL) / UNITS_PER_CELL;
  const crowds = Array.from({ length: CLUSTERS }, () => [within(side), within(side)]);
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = spread === "clustered"
      ? random.pick(crowds).map((corner) => corner + within(CLUSTER_SIDE))
      : [within(side), within(side)];
    const size = spread === "huge" && i < 10 ? HUGE_SIDE : 1;
    return { x, y, width: size, height: size };
  });
}

/** A world in which every box moves in every tick, so no pair can be kept from the last. */
export function boxes(spread: Spread, count: number): { world: World; tick: Work } {
  const side = Math.round(Math.sqrt(count * 10)), random = createRandom(2);
  const speed = (): number => random.pick([-0.02, -0.01, 0.01, 0.02]);
  let untimed: Parameters<Work>[0];
  const run = simulate(defineGame({
    name: "pairs",
    field: { width: side, height: side },
    setup(world): void {
      for (const { x, y, width, height } of scatter(spread, count, side)) {
        world.spawn(Position.at(x, y), Velocity.of(speed(), speed()), Body({ width, height }));
      }
    },
    // The peer is given the boxes already moved.
    systems: [(world) => untimed(() => movement(world)), collision],
  }));
  return {
    world: run.world,
    tick(stopClock): void {
      untimed = stopClock;
      run.step();
    },
  };
}

/** Builds an index of the world's boxes as they are now, and counts the pairs with it. */
function flatbushPairs(world: World): number {
  let pairs = 0;
  world.columns(query(Position, Body), (ids, { xUnits: x, yUnits: y }, body) => {
    const { widthUnits: width, heightUnits: height } = body;
    const index = new Flatbush(ids.length, 16, Int32Array);
    // Flatbush counts boxes that touch, so each is a unit short.
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      index.add(x[id], y[id], x[id] + width[id] - 1, y[id] + height[id] - 1);
    }
    index.finish();
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const found = index.search(x[id], y[id], x[id] + width[id] - 1, y[id] + height[id] - 1);
      for (const other of found) if (other > i) pairs++;
    }
  });
  return pairs;
}

/** Ours reads both bodies of every pair, in its loop; `ours-events` reads them as event objects. */
export async function pairs(spread: Spread): Promise<Figures> {
  const looped = boxes(spread, 100_000), listed = boxes(spread, 100_000);
  let found = 0, sum = 0;
  const figures = await race({
    ours(untimed): void {
      looped.tick(untimed);
      const read = { found: 0, sum: 0 };
      forEachOverlap(looped.world, (a, b) => {
        read.found++;
        read.sum ^= a + b;
      });
      ({ found, sum } = read);
    },
    flatbush(): void {
      const expected = flatbushPairs(looped.world);
      if (expected !== found) throw new Error(`Flatbush found ${expected} pairs, and we ${found}`);
    },
    "ours-events"(untimed): void {
      listed.tick(untimed);
      let rest = sum;
      for (const { a, b } of listed.world.events(Overlap)) rest ^= a + b;
      if (rest !== 0) throw new Error("The events and the loop gave different pairs");
    },
  }, 60);
  const speed = (figures.peers.flatbush / figures.peers["ours-events"]).toFixed(2);
  const note = `${found} pairs; flatbush takes ${speed} times ours-events`;
  return { unit: "ms a tick", ...figures, note };
}
