import type { Definition } from "../../src/core/component.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import type { QuadTable } from "../../src/render/quad_table.ts";

/** Returns what keeps a part of the sprites' quads up to date. */
type Follower = (world: World, quads: QuadTable) => () => void;

let followers: WeakMap<Definition, Follower>;

/** Runs the followers of the data that a world uses. A game that imports no such data has none. */
export let followOptions: Follower | undefined;

/** Ties data to the code that draws by it, so that only a game that imports the one carries the other. */
export function drawnBy<T extends { readonly definition: Definition }>(
  follow: Follower,
  data: T,
): T {
  (followers ??= new WeakMap()).set(data.definition, follow);
  followOptions = followUsed;
  return data;
}

function followUsed(world: World, quads: QuadTable): () => void {
  const running = new Map<Follower, () => void>();
  return () => {
    for (const { definition } of world[STATE].registry.stores) {
      const follow = followers.get(definition);
      if (follow && !running.has(follow)) running.set(follow, follow(world, quads));
    }
    for (const update of running.values()) update();
  };
}
