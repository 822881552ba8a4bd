import { defineComponent, defineSingleton, type Part } from "../../src/core/component.ts";
import { unknownName } from "../../src/core/describe.ts";
import type { System, World } from "../../src/core/world.ts";
import { gate } from "./gate.ts";

/** A set of states, such as title and play, of which a world is in one. It starts in the first. */
export interface States<Name extends string> {
  /** The state that the world is in. */
  current(world: World): Name;
  /** Changes state at once, and despawns every entity scoped to a state, this one's included. */
  enter(world: World, name: Name): void;
  /** The ticks since the state was entered: 0 in that very tick. */
  age(world: World): number;
  /** A part that makes its entity last only until the next `enter`. */
  scoped(): Part;
  /** Systems that run only in one state. Spread them into a game's `systems`. */
  during<Settings>(name: Name, ...systems: System<Settings>[]): System<Settings>[];
}

/**
 * Declares game states. `name` identifies them in hashes and saves. After an `enter`, the new
 * state's systems that are listed later run in that same tick, and see the same key presses.
 */
export function defineStates<const Name extends string>(
  name: string,
  names: readonly Name[],
): States<Name>;
/** With `onePerTick`, a state's systems wait for the tick after it is entered. */
export function defineStates<const Name extends string>(
  name: string,
  names: readonly Name[],
  options: { readonly onePerTick?: boolean },
): States<Name>;
export function defineStates<const Name extends string>(
  name: string,
  names: readonly Name[],
  { onePerTick = false }: { readonly onePerTick?: boolean } = {},
): States<Name> {
  const State = defineSingleton(name, { current: names as readonly string[], since: "u32" });
  const Scoped = defineComponent(`${name}Scoped`);
  const current = (world: World): Name => world.get(State).current as Name;
  const age = (world: World): number => world.tick - world.get(State).since;
  const runs = (world: World, state: Name): boolean =>
    current(world) === state && !(onePerTick && age(world) === 0);
  return {
    current,
    enter(world, next): void {
      world.set(State, { current: next, since: world.tick });
      for (const entity of world.each(Scoped)) world.despawn(entity);
    },
    age,
    scoped: () => Scoped(),
    during(state, ...systems) {
      if (!names.includes(state)) throw unknownName(`${name} state`, state, names);
      return gate(systems, (world) => runs(world, state));
    },
  };
}
