import type { Definition } from "../../src/core/component.ts";
import { isInUse } from "../../src/core/in_use.ts";
import type { World } from "../../src/core/world.ts";
import type { QuadTable } from "../../src/render/quad_table.ts";

/** Brings a part of the sprites' quads up to date. `shown` is the entity that each quad shows. */
type Update = (shown: Float64Array) => void;
type Follower = (world: World, quads: QuadTable) => Update;
type Data = { readonly definition: Definition };

let followers: Map<Data, Follower>;

/** Runs the followers of the data that a world uses. A game that imports no such data has none. */
export let followOptions: Follower | undefined;

/** Ties data to the code that draws by it, so that only a game that imports the one carries the other. */
export function drawnBy<T extends Data>(follow: Follower, data: T): T {
  (followers ??= new Map()).set(data, follow);
  followOptions = followUsed;
  return data;
}

function followUsed(world: World, quads: QuadTable): Update {
  const running = new Map<Follower, Update>();
  return (shown) => {
    for (const [data, follow] of followers) {
      if (!running.has(follow) && isInUse(world, data)) running.set(follow, follow(world, quads));
    }
    for (const update of running.values()) update(shown);
  };
}
