import {
  createRandom,
  defineGame,
  type Entity,
  movement,
  type Part,
  Position,
  simulate,
  type Simulation,
  Velocity,
  wraparound,
} from "@quadrille/core";

export const SIDE = 512;

/** Things that move and wrap. `replace` despawns some at random, and then spawns as many. */
export function crowd(count: number, ...parts: Part[]): {
  run: Simulation<object>;
  replace(count: number): void;
} {
  const random = createRandom(1), place = (): number => random.range(0, SIDE - 1);
  const speed = (): number => random.pick([-2, -1, 1, 2]);
  const mover =
    (): Part[] => [Position.at(place(), place()), Velocity.of(speed(), speed()), ...parts];
  const run = simulate(defineGame({
    name: "crowd",
    field: { width: SIDE, height: SIDE, wrap: true },
    setup(world): void {
      for (let i = 0; i < count; i++) world.spawn(...mover());
    },
    systems: [movement, wraparound],
  }));
  function replace(replaced: number): void {
    const { world } = run, all: Entity[] = [...world.each(Position)];
    for (const entity of random.shuffle(all).slice(0, replaced)) world.despawn(entity);
    for (let i = 0; i < replaced; i++) world.spawn(...mover());
  }
  return { run, replace };
}
