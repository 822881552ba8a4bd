import { Body, Contact, defineGame, Position, simulate, sweep, Velocity } from "@quadrille/core";
import { type Figures, race } from "../measure.ts";

const TICKS_A_ROUND = 500;

/** A ball that rattles along under a wall. The bricks last, so that every round is the same work. */
function arena(columns: number, rows: number): { tick(): void; hits(): number } {
  let hits = 0;
  const run = simulate(defineGame({
    name: "bricks",
    field: { width: columns * 2, height: rows + 4 },
    setup(world): void {
      for (let i = 0; i < columns * rows; i++) {
        world.spawn(Position.at(i % columns * 2, Math.floor(i / columns)), Body({ width: 2 }));
      }
      world.spawn(Position.at(1, rows + 1), Velocity.of(0.37, 0.3), Body({ response: "bounce" }));
    },
    systems: [
      sweep,
      (world) => void (hits += world.events(Contact).filter(({ other }) => other).length),
    ],
  }));
  return { tick: () => run.step(TICKS_A_ROUND), hits: () => hits };
}

export async function bricks(): Promise<Figures> {
  const large = arena(500, 200), small = arena(10, 3);
  const { ours, peers } = await race({ ours: large.tick, small: small.tick }, 200);
  if (!(Math.abs(large.hits() / small.hits() - 1) < 0.1)) {
    throw new Error(`The two did different work: ${large.hits()} and ${small.hits()} hits`);
  }
  const each = 1000 / TICKS_A_ROUND;
  return {
    unit: "µs a tick",
    ours: ours * each,
    peers: { small: peers.small * each },
  };
}
