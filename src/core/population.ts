import {
  addEntity,
  createEntityIndex,
  createWorld,
  removeEntity,
  type World as EcsWorld,
} from "bitecs";
import { withRoom } from "./arrays.ts";
import { Changes } from "./changes.ts";
import { GENERATION } from "./entity.ts";
import { fromPages, idLimitOf, PAGE, PageTracker, toPages } from "./pages.ts";
import type { Pages } from "./store_copy.ts";

/** The most entities that can be alive at once: the renderer's tables hold no more. */
export const MAX_ENTITIES = 2_000_000;

/** Which entities exist, and the state needed to hand out the same handles again. */
export interface Population {
  readonly handles: Float64Array;
  /** In the order that they will be used. */
  readonly free: readonly number[];
}

export function populationPages({ handles, free }: Population): Pages {
  const places = new Int32Array(handles.length), alive = handles.length - 1 - free.length;
  free.forEach((id, i) => places[id] = alive + i);
  return toPages([handles, places]);
}

export function populationOf(pages: Pages): Population {
  const [handles, places] = fromPages(
    pages,
    (length) => [new Float64Array(length || 1), new Int32Array(length)],
  ) as [Float64Array, Int32Array];
  const free: number[] = [];
  handles.forEach((handle, id) => handle < 0 && free.push(id));
  return { handles, free: free.sort((a, b) => places[a] - places[b]) };
}

/** One world's ids and handles, on top of bitecs's index. */
export class Entities {
  readonly #index = createEntityIndex();
  readonly ecs: EcsWorld = createWorld(this.#index);
  /** By id: the live handle, minus the last handle of a free id, or 0 if it was never used. */
  handles: Float64Array = new Float64Array(PAGE);
  /** By free id: where it is in bitecs's list, which decides when it is used again. Otherwise 0. */
  places: Int32Array = new Int32Array(PAGE);
  /** Counts the handles given out. With `born`, it tells a loop which entities came after it began. */
  births = 0;
  /** By id: what `births` became when it got its handle. */
  born: Float64Array = new Float64Array(PAGE);
  /** Where open loops are. One whose id is given to a new entity is set to 0. */
  readonly pointers: { id: number }[] = [];
  readonly #tracker = new PageTracker();
  readonly watchers: Changes[] = [];

  /** One more than the highest id in use. */
  get idLimit(): number {
    return this.#index.maxId + 1;
  }

  /** A new list of the ids that were taken or freed. */
  watch(): Changes {
    const changes = new Changes();
    this.watchers.push(changes);
    return changes;
  }

  create(): number {
    if (this.#index.aliveCount >= MAX_ENTITIES) {
      throw new RangeError(`A world holds at most ${MAX_ENTITIES} entities: despawn some`);
    }
    const id = addEntity(this.ecs), last = id < this.handles.length ? this.handles[id] : 0;
    this.#write(id, last === 0 ? id : GENERATION - last, 0);
    return id;
  }

  destroy(id: number): void {
    removeEntity(this.ecs, id);
    this.#write(id, -this.handles[id], this.#index.sparse[id]);
  }

  capture(): Pages {
    return this.#tracker.capture([this.handles, this.places]);
  }

  /**
   * Goes back to a snapshot's entities, and to its order of free ids, so that later spawns get the
   * same handles again. It touches only the ids that differ. One that is to go is first passed to `destroy`, and one that
   * is to be another entity, to `replace`.
   */
  restore(pages: Pages, destroy: (id: number) => void, replace: (id: number) => void): void {
    const changes: [id: number, handle: number, place: number][] = [];
    this.#tracker.compare(pages, (start, [handles, places] = [[], []]) => {
      const end = Math.max(start + handles.length, Math.min(start + PAGE, this.idLimit));
      for (let id = start; id < end; id++) {
        const handle = (handles[id - start] ?? 0) as number,
          place = (places[id - start] ?? 0) as number;
        if (handle !== (this.handles[id] ?? 0) || place !== (this.places[id] ?? 0)) {
          changes.push([id, handle, place]);
        }
      }
    });
    const revived: number[] = [];
    for (const [id, handle] of changes) {
      if (this.handles[id] > 0) (handle > 0 ? replace : destroy)(id);
      else if (handle > 0) revived.push(id);
    }

    // bitecs has no way to ask for an id, so its index is laid out to hand over the right ones. The
    // free ids that have not changed lie beyond all that this and `destroy` write.
    const index = this.#index, { dense, sparse } = index;
    index.maxId = Math.max(0, idLimitOf(pages) - 1);
    while (dense.length < index.maxId) dense.push(0);
    dense.length = index.maxId;
    for (const id of revived) {
      dense[sparse[id] = index.aliveCount] = id;
      addEntity(this.ecs);
    }
    for (const [id, handle, place] of changes) {
      if (handle < 0) dense[sparse[id] = place] = id;
      this.#write(id, handle, place);
    }
    this.#tracker.adopt(pages);
  }

  #write(id: number, handle: number, place: number): void {
    if (id >= this.handles.length) {
      this.handles = withRoom(this.handles, id + 1);
      this.places = withRoom(this.places, id + 1);
      this.born = withRoom(this.born, id + 1);
    }
    if (handle > 0) {
      this.born[id] = ++this.births;
      for (const pointer of this.pointers) if (pointer.id === id) pointer.id = 0;
    }
    this.handles[id] = handle;
    this.places[id] = place;
    this.#tracker.mark(id);
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].single.add(id);
  }
}
