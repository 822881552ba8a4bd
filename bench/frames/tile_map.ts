// What every contender of `tilemap` draws: three layers, a camera that scrolls, and a tile that
// changes in each tick.
import { createRandom } from "@quadrille/core";
import { type Contender, SIDE } from "./scene.ts";

/** A tile's side in pixels, and how many kinds there are, from 1. */
export const TILE = 16, KINDS = 8;
/** The share of each layer's cells that hold a tile. */
const FILLS = [1, 0.3, 0.1];
/** Pixels a tick, on each axis: 15 tiles a second. */
const SPEED = 4;

/** The sheet's pixel for a kind of tile, as RGBA. Its corner is clear, and shows the layer below. */
export function texel(kind: number, x: number, y: number): number[] {
  return x + y < kind ? [0, 0, 0, 0] : [kind * 30, x * 16, y * 16, 255];
}

export interface Step {
  /** The camera's corner, in pixels. */
  readonly scrollX: number;
  readonly scrollY: number;
  readonly layer: number;
  readonly x: number;
  readonly y: number;
  readonly tile: number;
}

/** A map, and its changes. It keeps up with them, so that it can say what a frame should show. */
export class TileMap {
  readonly layers: Uint8Array[];
  readonly #random = createRandom(1);
  #tick = 0;
  #last: Step | undefined;

  constructor(readonly side: number) {
    const random = this.#random;
    this.layers = FILLS.map((fill) =>
      new Uint8Array(side * side).map(() => random.float() < fill ? random.range(1, KINDS) : 0)
    );
  }

  /** The camera turns back at the map's edges. The tile that changes is in view. */
  next(): Step {
    const random = this.#random, room = this.side * TILE - SIDE, gone = ++this.#tick * SPEED;
    const bounce = (way: number): number => room - Math.abs(way % (2 * room) - room);
    const scrollX = bounce(gone), scrollY = bounce(gone + 100);
    const inView = (scroll: number): number =>
      Math.floor((scroll + random.range(0, SIDE - 1)) / TILE);
    const layer = random.range(0, FILLS.length - 1), x = inView(scrollX), y = inView(scrollY);
    const tile = this.layers[layer][y * this.side + x] % KINDS + 1;
    this.layers[layer][y * this.side + x] = tile;
    return this.#last = { scrollX, scrollY, layer, x, y, tile };
  }

  /** Draws one more frame, and throws if any of its pixels is wrong. */
  check(name: string, { canvas, frame }: Contender): void {
    frame();
    const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d")!;
    context.drawImage(canvas, 0, 0);
    const { data } = context.getImageData(0, 0, SIDE, SIDE), { scrollX, scrollY } = this.#last!;
    let wrong = 0;
    for (let i = 0; i < SIDE * SIDE; i++) {
      const x = scrollX + i % SIDE, y = scrollY + Math.floor(i / SIDE);
      let color = [0, 0, 0];
      for (const tiles of this.layers) {
        const kind = tiles[Math.floor(y / TILE) * this.side + Math.floor(x / TILE)];
        const pixel = kind ? texel(kind, x % TILE, y % TILE) : undefined;
        if (pixel?.[3]) color = pixel;
      }
      if ([0, 1, 2].some((channel) => data[i * 4 + channel] !== color[channel])) wrong++;
    }
    if (wrong > 0) throw new Error(`${name} drew another frame: ${wrong} pixels differ`);
  }
}
