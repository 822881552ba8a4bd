// Work that should not grow with something beside the point. Each case is a ratio of two costs.
import { Body, Position, raycast, Trigger, triggers, Velocity, World } from "@quadrille/core";
import { type Figures, race, type Work } from "../measure.ts";

const SIDE = 400, REPEATS = 200, ZONES = 10_000, SPAWNS = 5000;

/** A diagonal ray that hits in the next cell, however far it is aimed. */
function rays(wrap: boolean, aims: readonly number[]): Work[] {
  const world = new World({ field: { width: SIDE, height: SIDE, wrap } });
  for (let y = 1; y < SIDE; y += 2) {
    for (let x = 1; x < SIDE; x += 2) world.spawn(Position.at(x, y), Body());
    if (y > 40) world.spawn(Position.at(y, y), Body({ width: y / 4, height: 10 }));
  }
  return aims.map((aim) => () => {
    for (let i = 0; i < REPEATS; i++) {
      const hit = raycast(world, { x: 0.5, y: 0.5 }, { x: aim, y: aim });
      if (hit?.x !== 1) throw new Error("A ray missed");
    }
  });
}

/** Triggers with a body standing in each, and one more body that goes in and out of the first. */
function occupied(count: number): Work {
  const world = new World({ field: { width: SIDE, height: SIDE } });
  const [first] = Array.from({ length: count }, (_, i) => {
    const place = Position.at(i % 100 * 2, Math.floor(i / 100) * 2);
    world.spawn(place, Body());
    return world.spawn(place, Trigger());
  });
  const walker = world.spawn(Position(), Body());
  return () => {
    for (let i = 0; i < REPEATS; i++) {
      world.set(walker, Position, { x: i % 2 });
      world.step([triggers]);
      if (world.get(first, Trigger).inside.length !== 2 - i % 2) throw new Error("A trigger slept");
    }
  };
}

function spawns(counting: boolean): Work {
  return () => {
    const world = new World({ field: { width: SIDE, height: SIDE } });
    for (let i = 0; (counting ? world.count(Velocity) : i) < SPAWNS; i++) {
      world.spawn(Position(), Velocity());
    }
  };
}

export async function cliffs(): Promise<Figures> {
  const cases = {
    "a ray aimed 399 cells, over 10": rays(false, [SIDE - 1, 10]),
    "9,000 on a wrapping field, over 10": rays(true, [9000, 10]),
    "10,000 occupied triggers, over 30": [occupied(ZONES), occupied(30)],
    "spawning until a count, over a plain loop": [spawns(true), spawns(false)],
  };
  const ratios: [string, number][] = [];
  for (const [name, [steep, level]] of Object.entries(cases)) {
    const { ours, peers } = await race({ ours: steep, level }, 40);
    ratios.push([name, ours / peers.level]);
  }
  return {
    unit: "times the cost, at worst",
    ours: Math.max(...ratios.map(([, ratio]) => ratio)),
    peers: { level: 1 },
    note: ratios.map(([name, ratio]) => `${name}: ${ratio.toFixed(2)}`).join("; "),
  };
}
