import type { Definition } from "./component.ts";
import type { Schema, Values } from "./schema.ts";
import { STATE, type State } from "./state.ts";
import { nameOf, SystemError } from "./system_error.ts";

type Holder = { readonly [STATE]: State };

/** Emits an event unchecked. Built-in systems raise many, from values that are already sound. */
export function publish<S extends Schema>(
  world: Holder,
  type: Definition<S>,
  event: Values<S>,
): void {
  const { events, emitters, system } = world[STATE];
  const list = events.get(type);
  if (list) return void list.push(event);
  events.set(type, [event]);
  emitters.set(type, system);
}

/** As {@link publish}, for a list that the world may keep. */
export function publishAll<S extends Schema>(
  world: Holder,
  type: Definition<S>,
  list: Values<S>[],
): void {
  const { events, emitters, system } = world[STATE], earlier = events.get(type);
  events.set(type, earlier ? earlier.concat(list) : list);
  if (!earlier) emitters.set(type, system);
}

export function copyEvents(
  events: ReadonlyMap<Definition, readonly object[]>,
): Map<Definition, object[]> {
  return new Map([...events].map(([type, list]) => [type, [...list]]));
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
