import type { Definition } from "./component.ts";
import type { Schema, Values } from "./schema.ts";
import { type Holder, STATE, type State } from "./state.ts";
import { nameOf, SystemError } from "./system_error.ts";

/** The events of one type so far, if there are any. Any that were put off are made now. */
export function eventsOf<S extends Schema>(
  { events }: State,
  type: Definition<S>,
): Values<S>[] | undefined {
  let list = events.get(type);
  if (typeof list === "function") events.set(type, list = list());
  return list as Values<S>[] | undefined;
}

/** Emits an event unchecked. Built-in systems raise many, from values that are already sound. */
export function publish<S extends Schema>(
  world: Holder,
  type: Definition<S>,
  event: Values<S>,
): void {
  const state = world[STATE], list = eventsOf(state, type);
  if (list) return void list.push(event);
  state.events.set(type, [event]);
  state.emitters.set(type, state.system);
}

/**
 * As {@link publish}, for one event or more that are made only if something reads them, adds to
 * them or takes a snapshot. Until the next tick begins, `make` must give the same however the world
 * changes. So a system that reuses its buffers calls {@link eventsOf} before it fills them again.
 */
export function publishLazily<S extends Schema>(
  world: Holder,
  type: Definition<S>,
  make: () => Values<S>[],
): void {
  const state = world[STATE], earlier = eventsOf(state, type);
  state.events.set(type, earlier ? earlier.concat(make()) : make);
  if (!earlier) state.emitters.set(type, state.system);
}

/** Notes that the running system reads this type, for {@link checkEventOrder}. */
export function noteReader({ system, readers }: State, type: Definition): void {
  if (system >= 0) readers.set(type, system);
}

/** A copy of all the events so far, with none put off. */
export function copyEvents(state: State): Map<Definition, object[]> {
  return new Map([...state.events.keys()].map((type) => [type, [...eventsOf(state, type)!]]));
}

/** An event lasts one tick, so one whose readers all ran before it was emitted is lost on them. */
export function checkEventOrder(
  { emitters, readers, tick }: State,
  systems: readonly { name: string }[],
): void {
  for (const [type, emitter] of emitters) {
    const reader = readers.get(type) ?? Infinity;
    if (reader >= emitter) continue;
    const cause = `it reads ${type.name} before ${
      nameOf(systems, emitter)
    } emits it: list it after that system`;
    throw new SystemError(nameOf(systems, reader), tick, new Error(cause));
  }
}
