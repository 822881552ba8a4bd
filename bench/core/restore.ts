import { Body, collision, movement, Sprite, wraparound } from "@quadrille/core";
import { crowd } from "./crowd.ts";
import { type Figures, race, type Work } from "../measure.ts";

const COUNT = 100_000;
const CHURN = 100;
/** The bytes of each of an entity's fields: position, velocity, body, sprite and handle. */
const WIDTHS = [4, 4, 4, 4, 4, 4, 1, 4, 4, 1, 1, 8, 4, 4, 4, 4, 4, 4, 4, 4, 1, 1, 4, 4, 1, 1, 8];

const systems = [movement, wraparound, collision];
const bodies = (): ReturnType<typeof crowd> =>
  crowd(COUNT, Body({ width: 0.5, height: 0.5 }), Sprite("hero"));

function ours(): Work {
  const { run: { world }, replace } = bodies();
  world.step(systems);
  return (untimed) => {
    const snapshot = world.snapshot();
    let hash = "";
    untimed(() => {
      hash = world.hash();
      replace(CHURN);
      world.step(systems);
    });
    world.restore(snapshot);
    untimed(() => {
      if (world.hash() !== hash) throw new Error("Our restore gave another world");
    });
    world.step(systems);
  };
}

/** Copies arrays of the same size out and back, and then plays our tick, which has nothing to catch up on. */
function raw(): Work {
  const { run: { world } } = bodies(),
    columns = WIDTHS.map((bytes) => new Uint8Array(bytes * COUNT).fill(1));
  return () => {
    const copies = columns.map((column) => column.slice());
    copies.forEach((copy, i) => columns[i].set(copy));
    world.step(systems);
  };
}

export async function restore(): Promise<Figures> {
  return {
    unit: "ms for a snapshot, a restore and the next tick",
    ...await race({ ours: ours(), raw: raw() }, 16),
  };
}
