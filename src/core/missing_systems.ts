// Warns once, in tests and under `dev`, of a component whose system was left out of the game. What
// is noted here is outside the snapshot, so it must decide no result and no exception.
import type { Definition } from "./component.ts";
import { type Holder, STATE } from "./state.ts";
import type { Store } from "./store.ts";

interface Need {
  /** The name of the system's function. */
  readonly system: string;
  /** The start of the warning, in place of one that names the component and the system. */
  readonly warning?: string;
  /** Whether an entity that has the component is waiting. The default is that all are. */
  waits?(store: Store, id: number): boolean;
}

/**
 * A system of the author's may call ours only now and then, so a component must be found waiting at
 * two checks, this many ticks apart.
 */
const PATIENCE = 120;

const needs = /* @__PURE__ */ new WeakMap<Definition, Need>();
/** By system. It is not derived data, since a change of room forgets that. */
const findings = /* @__PURE__ */ new WeakMap<Holder, Map<string, "missed" | "settled">>();

function findingsOf(world: Holder): Map<string, "missed" | "settled"> {
  return findings.get(world) ?? findings.set(world, new Map()).get(world)!;
}

/** Says that a component does nothing without a system. */
export function needsSystem({ definition }: { readonly definition: Definition }, need: Need): void {
  needs.set(definition, need);
}

/** A system says that it has run, in case the game calls it and does not list it. */
export function noteRun(world: Holder, system: string): void {
  if (world[STATE].checkOrder) findingsOf(world).set(system, "settled");
}

/** Call it after each tick. A listed system may be waiting for its state, so its name is enough. */
export function warnOfMissingSystems(world: Holder, listed: readonly { name: string }[]): void {
  if (world[STATE].tick % PATIENCE !== 1) return;
  const found = findingsOf(world);
  const warnings = new Map<string, string>();
  for (const store of world[STATE].registry.stores) {
    const need = needs.get(store.definition);
    if (!need || found.get(need.system) === "settled") continue;
    const { system, waits = () => true, warning } = need;
    if (listed.some(({ name }) => name === system)) continue;
    if (!store.has.some((has, id) => has && waits(store, id))) continue;
    warnings.set(
      system,
      warning ?? `An entity has ${store.definition.name}, but ${system} has not run`,
    );
  }
  for (const [system, warning] of warnings) {
    if (found.has(system)) console.warn(`${warning}: list it among the systems`);
    found.set(system, found.has(system) ? "settled" : "missed");
  }
}
