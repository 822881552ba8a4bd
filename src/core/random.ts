import { checkInteger } from "./describe.ts";

/** Seeded random numbers. A world's own stream is part of its state. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  float(): number;
  /** A whole number from `min` to `max`, both included. */
  range(min: number, max: number): number;
  /** One of the items, each as likely. */
  pick<T>(items: readonly T[]): T;
  /** One of the keys, as likely as its weight. Weights need not sum to 1. */
  weighted<K extends string>(weights: Readonly<Record<K, number>>): K;
  /** A shuffled copy. */
  shuffle<T>(items: readonly T[]): T[];
}

const WORD = 0x1_0000_0000;

/** The sfc32 generator. */
export class RandomStream implements Random {
  readonly state: Int32Array;

  constructor(seed: number) {
    this.state = Int32Array.of(
      0x51756164,
      checkInteger("The seed", seed, 0, WORD - 1),
      0x72696c6c,
      1,
    );
    // Neighbouring seeds give related output until the state has been stirred.
    for (let i = 0; i < 16; i++) this.#word();
  }

  #word(): number {
    const state = this.state;
    const result = state[0] + state[1] + state[3]++;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result >>> 0;
  }

  float(): number {
    return this.#word() / WORD;
  }

  range(min: number, max: number): number {
    checkInteger("random.range: min", min, -WORD, WORD);
    const count = checkInteger("random.range: max", max, min, min + WORD - 1) - min + 1;
    // Words past the last whole multiple of `count` would favour the low results.
    const limit = WORD - (WORD % count);
    let word = this.#word();
    while (word >= limit) word = this.#word();
    return min + (word % count);
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError("random.pick needs at least one item");
    return items[this.range(0, items.length - 1)];
  }

  weighted<K extends string>(weights: Readonly<Record<K, number>>): K {
    const entries = Object.entries(weights) as [K, number][];
    const total = entries.reduce((sum, [, weight]) => sum + (weight >= 0 ? weight : NaN), 0);
    if (!(total > 0 && total < Infinity)) {
      throw new RangeError("random.weighted needs weights of 0 or more, and one above 0");
    }
    const drawn = this.float() * total;
    let reached = 0;
    return entries.find(([, weight]) => drawn < (reached += weight))![0];
  }

  shuffle<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const other = this.range(0, i);
      [result[i], result[other]] = [result[other], result[i]];
    }
    return result;
  }
}

/** A stream apart from any world, for looks and demo players, which must not use the world's. */
export function createRandom(seed: number): Random {
  return new RandomStream(seed);
}
