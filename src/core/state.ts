import type { Definition } from "./component.ts";
import type { InputState } from "./input.ts";
import type { RandomStream } from "./random.ts";
import type { Registry } from "./registry.ts";

/** How a game stands. */
export type Status = "playing" | "won" | "lost";

/** All that a world holds. The engine and the built-in systems reach it through {@link STATE}. */
export interface State {
  tick: number;
  rate: number;
  status: Status;
  readonly registry: Registry;
  readonly random: RandomStream;
  readonly input: InputState;
  /** This tick's events, or a function that will make them. Read them with `eventsOf`. */
  events: Map<Definition, object[] | (() => object[])>;
  /** The place in the list of the system that is running, or -1. */
  system: number;
  /** While there is a list here, a tick puts in it the milliseconds that each system took. */
  timings: number[] | undefined;
  /** How many calls of `world.columns` are in progress. */
  loans: number;
  /** Whether to look for slips in the list of systems, as tests and `dev` do. */
  readonly checkOrder: boolean;
  /** For each event of this tick: the first system to emit it, and the last to read it. */
  readonly emitters: Map<Definition, number>;
  readonly readers: Map<Definition, number>;
  /** Writes to the stores what tile layers have put off. It is called before they are copied or replaced. */
  flush?(): void;
  /** Indexes worked out from the rest. They are never saved, and must not affect results. */
  readonly derived: Map<unknown, unknown>;
}

/** The key of a world's state. It is not public, so games go through the world's methods. */
export const STATE: unique symbol = Symbol("state");

/** A world, for the files that world.ts itself imports. */
export type Holder = { readonly [STATE]: State };

/** The world's own instance of `create`, made on first use. */
export function derived<W extends Holder, T>(
  world: W,
  create: (world: W) => T,
): T {
  const cache = world[STATE].derived;
  if (!cache.has(create)) cache.set(create, create(world));
  return cache.get(create) as T;
}
