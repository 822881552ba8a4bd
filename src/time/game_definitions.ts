// Which components and singletons each game has been seen to use. It spares a save's reader from
// playing the game to find out.
import { declaredAs, type Definition } from "../core/component.ts";
import { STATE } from "../core/state.ts";
import type { World } from "../core/world.ts";

type Game = { readonly name: string };

const byGame = new WeakMap<Game, Map<string, Definition>>();
const byGameName = new Map<string, WeakSet<Definition>>();

/** Returns a function that notes what the world has used so far. It is cheap enough for each tick. */
export function watchDefinitions(game: Game, world: World): () => void {
  const own = byGame.get(game) ?? new Map(), shared = byGameName.get(game.name) ?? new WeakSet();
  const { stores } = world[STATE].registry, seen: Definition[] = [];
  byGame.set(game, own);
  byGameName.set(game.name, shared);
  return () => {
    for (let i = 0; i < stores.length; i++) {
      if (seen[i] === stores[i].definition) continue;
      const definition = seen[i] = stores[i].definition;
      if (definition.saved) continue;
      own.set(definition.name, definition);
      shared.add(definition);
    }
  };
}

/** The definition that a world's own code has used under a name. */
export function claimedBy(world: World, name: string): Definition | undefined {
  return world[STATE].registry.stores.map((store) => store.definition)
    .find((definition) => definition.name === name && !definition.saved);
}

export function declaredData(name: string): Definition[] {
  return declaredAs(name).filter(({ kind }) => kind !== "event");
}

/** What a game may mean by a name. Nothing, if only another edition of it is known to have the name. */
export function likelyDefinitions(game: Game, name: string): Definition[] {
  const own = byGame.get(game)?.get(name), declared = declaredData(name);
  if (own) return [own];
  return declared.every((each) => byGameName.get(game.name)?.has(each)) ? [] : declared;
}
