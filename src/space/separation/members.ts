import { withRoom } from "../../core/arrays.ts";

/** The bodies that take part in a tick's separation, numbered from 0. Lengths are in units. */
export class Members {
  count = 0;
  /** Those before this number can be pushed. The rest only push. */
  movable = 0;
  id: Int32Array = new Int32Array(0);
  /** The box. */
  x: Int32Array = new Int32Array(0);
  y: Int32Array = new Int32Array(0);
  width: Int32Array = new Int32Array(0);
  height: Int32Array = new Int32Array(0);
  round: Uint8Array = new Uint8Array(0);
  layer: Int32Array = new Int32Array(0);
  mask: Int32Array = new Int32Array(0);
  weight: Int32Array = new Int32Array(0);
  velocityX: Int32Array = new Int32Array(0);
  velocityY: Int32Array = new Int32Array(0);
  /** Whether it is walking, and within its own size of a corner that juts out. */
  atCorner: Uint8Array = new Uint8Array(0);
  /** How far each has been pushed so far: x at `2 * number`, and y after it. */
  push: Float64Array = new Float64Array(0);

  /** Makes room for `most` in all, and keeps those that are there. */
  reserve(most: number): void {
    this.id = withRoom(this.id, most);
    this.x = withRoom(this.x, most);
    this.y = withRoom(this.y, most);
    this.width = withRoom(this.width, most);
    this.height = withRoom(this.height, most);
    this.round = withRoom(this.round, most);
    this.layer = withRoom(this.layer, most);
    this.mask = withRoom(this.mask, most);
    this.weight = withRoom(this.weight, most);
    this.velocityX = withRoom(this.velocityX, most);
    this.velocityY = withRoom(this.velocityY, most);
    this.atCorner = withRoom(this.atCorner, most);
    this.push = withRoom(this.push, 2 * most);
  }

  /** The length of a velocity, roughly: the larger of its parts. */
  speedOf(number: number): number {
    return Math.max(Math.abs(this.velocityX[number]), Math.abs(this.velocityY[number]));
  }
}
