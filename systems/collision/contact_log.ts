import { withRoom } from "../../src/core/arrays.ts";
import type { Entity } from "../../src/core/entity.ts";
import { toCells } from "../../src/core/units.ts";

const FIELDS = 6;

interface ContactValues {
  entity: Entity;
  other: Entity;
  normalX: number;
  normalY: number;
  x: number;
  y: number;
}

/** The contacts of one sweep as plain numbers, since a crowd has many that may never be read. */
export class ContactLog {
  #numbers = new Float64Array(0);
  #end = 0;

  get isEmpty(): boolean {
    return this.#end === 0;
  }

  clear(): void {
    this.#end = 0;
  }

  /** `x` and `y` are in units. */
  add(entity: Entity, other: Entity, normalX: number, normalY: number, x: number, y: number): void {
    const at = this.#end;
    if ((this.#end += FIELDS) > this.#numbers.length) {
      this.#numbers = withRoom(this.#numbers, this.#end);
    }
    const numbers = this.#numbers;
    numbers[at] = entity;
    numbers[at + 1] = other;
    numbers[at + 2] = normalX;
    numbers[at + 3] = normalY;
    numbers[at + 4] = x;
    numbers[at + 5] = y;
  }

  toEvents(): ContactValues[] {
    const numbers = this.#numbers, events: ContactValues[] = [];
    for (let at = 0; at < this.#end; at += FIELDS) {
      events.push({
        entity: numbers[at] as Entity,
        other: numbers[at + 1] as Entity,
        normalX: numbers[at + 2],
        normalY: numbers[at + 3],
        x: toCells(numbers[at + 4]),
        y: toCells(numbers[at + 5]),
      });
    }
    return events;
  }
}
