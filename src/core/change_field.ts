// Only a game with rooms carries this. The field is kept in a singleton, so snapshots, hashes and
// saves have it as they have any other.
import { defineSingleton } from "./component.ts";
import { createField, EDGES, type Field, type FieldOptions } from "./field.ts";
import { isInUse } from "./in_use.ts";
import { STATE } from "./state.ts";
import { restoreHook, type World } from "./world.ts";

const Changed = /* @__PURE__ */ defineSingleton("ChangedField", {
  /** How often it has been changed. */
  count: "u32",
  width: "u32",
  height: "u32",
  wrap: { list: EDGES },
  crossing: ["seamless", "border"],
});

/** By world: the field that it was made with, and the values that its present one comes from. */
const followed = /* @__PURE__ */ new WeakMap<World, { readonly first: Field; key: string }>();

/**
 * Any cache may have been built on the field's size, so all are dropped, with their lists of changes.
 * A stage starts again when it sees that the field is another object.
 */
function useField(world: World, field: Field): void {
  const state = world[STATE], { registry } = state;
  state.flush?.();
  state.flush = undefined;
  state.derived.clear();
  for (const { watchers } of [registry.entities, ...registry.stores]) watchers.length = 0;
  Object.assign(world, { field });
}

function followField(world: World): void {
  // The worlds of other games in the same program must not gain the singleton.
  if (!isInUse(world, Changed)) return;
  const values = world.get(Changed), key = values.count ? JSON.stringify(values) : "";
  const known = followed.get(world) ?? { first: world.field, key: "" };
  if (key === known.key) return;
  useField(world, key ? createField(values) : { ...known.first });
  followed.set(world, { ...known, key });
}

/** Call this before any world that changes its field is restored. */
export function allowFieldChanges(): void {
  restoreHook.after = followField;
}

/** Gives a world another field. Even one of the same size starts all caches and gliding afresh. */
export function changeField(world: World, options: FieldOptions): void {
  const { width, height, open, crossing } = createField(options);
  const wrap = EDGES.filter((edge) => open[edge]);
  world.set(Changed, { count: world.get(Changed).count + 1, width, height, wrap, crossing });
  followField(world);
}
