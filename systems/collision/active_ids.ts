import { withRoom } from "../../src/core/arrays.ts";
import type { Changes } from "../../src/core/changes.ts";

/** The ids that changed in the last round, which tells of each as it starts and stops changing. */
export class ActiveIds {
  /** By id: 0, or the number of the round that it last changed in. Rounds are 1 and 2 by turns. */
  #rounds = new Uint8Array(0);
  #round = 1;
  #ids = new Uint32Array(0);
  #spare = new Uint32Array(0);
  #size = 0;

  constructor(
    private readonly wake: (id: number) => void,
    private readonly settle: (id: number) => void,
  ) {}

  get ids(): Uint32Array {
    return this.#ids.subarray(0, this.#size);
  }

  /** By id, for every id below `limit`: 0 unless it is one of them. */
  marks(limit: number): Uint8Array {
    return this.#rounds = withRoom(this.#rounds, limit);
  }

  has(id: number): boolean {
    return id < this.#rounds.length && this.#rounds[id] !== 0;
  }

  /** Forgets them all, and tells of none. */
  clear(): void {
    this.#rounds.fill(this.#size = 0);
  }

  /** Starts a round with the ids in `changes`, and clears that. */
  take(changes: Changes): void {
    const before = this.#ids, count = this.#size, round = this.#round ^= 3;
    this.#ids = withRoom(this.#spare, changes.count);
    this.#spare = before;
    this.#size = 0;
    if (changes.single.size > 0) this.#add(changes.single.ids);
    for (const { ids } of changes.bulk) this.#add(ids);
    changes.clear();
    const rounds = this.#rounds;
    for (let i = 0; i < count; i++) {
      const id = before[i];
      if (rounds[id] === round) continue;
      rounds[id] = 0;
      this.settle(id);
    }
  }

  #add(ids: Uint32Array): void {
    const list = this.#ids, round = this.#round;
    let size = this.#size, rounds = this.#rounds;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (id >= rounds.length) rounds = this.#rounds = withRoom(rounds, id + 1);
      const last = rounds[id];
      if (last === round) continue;
      if (last === 0) this.wake(id);
      rounds[id] = round;
      list[size++] = id;
    }
    this.#size = size;
  }
}
