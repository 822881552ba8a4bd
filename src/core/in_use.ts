// Whether a world uses one of the engine's optional components or singletons. Asking never makes the
// store, so the world and its caches stay as they are, and its game may have data of the same name.
import type { Definition } from "./component.ts";
import { STATE } from "./state.ts";
import type { Store } from "./store.ts";
import type { World } from "./world.ts";

type Data = { readonly definition: Definition };

/** What a save brought has a stand-in for its definition, until code first asks for it. */
function isStoreOf({ definition }: Store, own: Definition): boolean {
  if (!definition.saved) return definition === own;
  return definition.name === own.name &&
    [...own.fields.keys()].every((name) => definition.fields.has(name));
}

export function isInUse(world: World, { definition }: Data): boolean {
  return world[STATE].registry.stores.some((store) => isStoreOf(store, definition));
}

/** Returns a function that gives the store once there is one. It is cheap enough for each look-up. */
export function storeFinder(world: World, { definition }: Data): () => Store | undefined {
  const { stores } = world[STATE].registry;
  let seen = 0, found: Store | undefined;
  return () => {
    for (; !found && seen < stores.length; seen++) {
      if (isStoreOf(stores[seen], definition)) found = stores[seen];
    }
    return found;
  };
}
