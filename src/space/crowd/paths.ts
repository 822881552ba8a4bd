import { withRoom } from "../../core/arrays.ts";
import type { MoverTable } from "../mover_table.ts";

/**
 * A tick has this many instants, and a unit this many steps. So a speed in units a tick is also in
 * steps an instant, and every place is a whole number of steps that a Float64 holds exactly.
 */
export const INSTANTS = 2 ** 26;

/**
 * How each mover of a crowd is going, by axis as in the table. Places are counted from where it
 * began the tick, and are worked out when needed, so time passes at no cost.
 */
export class Paths {
  /** At instant `t` a mover has gone `base + speed * t` steps. */
  base: Float64Array = new Float64Array(0);
  speed: Float64Array = new Float64Array(0);
  /** By number: the instant of the last change, before which the above may not hold. */
  since: Int32Array = new Int32Array(0);
  /** By number: `SIDE` bits of the axes that it is squeezed on, for the rest of the tick. */
  squeezed: Uint8Array = new Uint8Array(0);
  /** The way that it was last pushed, or 0. */
  pushWay: Int8Array = new Int8Array(0);
  /** For each axis, the way that half a unit is rounded. */
  readonly #lean = [1, 1];

  reset({ count, velocity }: MoverTable): void {
    const length = 2 * count + 2;
    this.base = withRoom(this.base, length).fill(0);
    this.speed = withRoom(this.speed, length);
    this.since = withRoom(this.since, count + 1).fill(0);
    this.squeezed = withRoom(this.squeezed, count + 1).fill(0);
    if (this.pushWay.length < length) this.pushWay = new Int8Array(2 * length);
    else this.pushWay.fill(0);
    // All must round one way, or two that touch could overlap. A mirror must turn that way round,
    // so it is the way of the first body that moves.
    for (let axis = 0; axis < 2; axis++) {
      let k = 2 + axis;
      while (k + 2 < length && velocity[k] === 0) k += 2;
      this.#lean[axis] = velocity[k] < 0 ? -1 : 1;
    }
  }

  steps(k: number, now: number): number {
    return this.base[k] + this.speed[k] * now;
  }

  /** How far a mover has gone, to the nearest unit. */
  units(k: number, now: number): number {
    const lean = this.#lean[k & 1];
    return lean * Math.floor(lean * this.steps(k, now) / INSTANTS + 0.5) | 0;
  }

  setSpeed(k: number, speed: number, now: number): void {
    this.base[k] += (this.speed[k] - speed) * now;
    this.speed[k] = speed;
  }
}
