import { withRoom } from "../core/arrays.ts";
import type { Mover, Response } from "./mover.ts";

/**
 * The bodies that are swept in a tick, numbered from 1 in order of id. What a body has for each
 * axis is at `2 * number` for x and the place after for y. Number 0 stands for all that is still.
 */
export class MoverTable {
  count = 0;
  id: Int32Array = new Int32Array(1);
  layer: Int32Array = new Int32Array(1);
  mask: Int32Array = new Int32Array(1);
  oneWay: Uint8Array = new Uint8Array(1);
  readonly response: Response[] = ["pass"];
  place: Int32Array = new Int32Array(2);
  size: Int32Array = new Int32Array(2);
  velocity: Int32Array = new Int32Array(2);

  /** Empties the table, and makes room for `most` bodies. */
  reset(most: number): void {
    this.count = 0;
    this.id = withRoom(this.id, most + 1);
    this.layer = withRoom(this.layer, most + 1);
    this.mask = withRoom(this.mask, most + 1);
    this.oneWay = withRoom(this.oneWay, most + 1);
    this.place = withRoom(this.place, 2 * most + 2);
    this.size = withRoom(this.size, 2 * most + 2);
    this.velocity = withRoom(this.velocity, 2 * most + 2);
  }

  /** Whether either has the other's layer in its mask. */
  canMeet(a: number, b: number): boolean {
    return (this.mask[a] & this.layer[b] | this.mask[b] & this.layer[a]) !== 0;
  }

  toMover(number: number): Mover {
    const { place, size, velocity } = this, x = 2 * number, y = x + 1;
    return {
      id: this.id[number],
      response: this.response[number],
      vx: velocity[x],
      vy: velocity[y],
      dx: velocity[x],
      dy: velocity[y],
      x: place[x],
      y: place[y],
      width: size[x],
      height: size[y],
      layer: this.layer[number],
      mask: this.mask[number],
      oneWay: this.oneWay[number] !== 0,
      near: [],
      hits: 0,
      blocked: 0,
      walled: 0,
      pinned: 0,
      squeezed: 0,
      pushX: undefined,
      pushY: undefined,
    };
  }

  /** Takes the place and the velocity that a mover ended with. */
  update(number: number, { x, y, vx, vy }: Mover): void {
    this.place[2 * number] = x;
    this.place[2 * number + 1] = y;
    this.velocity[2 * number] = vx;
    this.velocity[2 * number + 1] = vy;
  }
}
