import type { Entity } from "./entity.ts";
import type { Entities } from "./population.ts";
import type { Selection } from "./selection.ts";

/** A loop's way through a query. It skips what no longer matches, and does not visit what is new. */
export class Walk {
  readonly #ids: Uint32Array;
  readonly #births: number;
  readonly #touches: number;
  #at = 0;

  constructor(private readonly entities: Entities, private readonly selection: Selection) {
    this.#ids = selection.ids;
    this.#touches = selection.touches;
    this.#births = entities.births;
  }

  /** The next id, or 0 at the end. */
  next(): number {
    const ids = this.#ids, { selection, entities } = this;
    while (this.#at < ids.length) {
      const id = ids[this.#at++] | 0;
      if (selection.touches === this.#touches && entities.births === this.#births) return id;
      if (entities.born[id] <= this.#births && selection.matches(id)) return id;
    }
    return 0;
  }
}

/** What `world.each` returns. A generator would take as long as the rest of a small rule. */
export class EntityIterator implements IterableIterator<Entity> {
  #walk: Walk | undefined;
  #done = false;

  constructor(private readonly entities: Entities, private readonly selection: Selection) {}

  next(): IteratorResult<Entity> {
    const id = this.#done ? 0 : (this.#walk ??= new Walk(this.entities, this.selection)).next();
    return { done: id === 0, value: id ? this.entities.handles[id] : undefined } as IteratorResult<
      Entity
    >;
  }

  return(): IteratorResult<Entity> {
    this.#done = true;
    return { done: true, value: undefined };
  }

  [Symbol.iterator](): this {
    return this;
  }
}

// So that it has `map`, `toArray` and the other helpers, wherever built-in iterators do.
Object.setPrototypeOf(
  EntityIterator.prototype,
  Object.getPrototypeOf(Object.getPrototypeOf([].values())),
);
