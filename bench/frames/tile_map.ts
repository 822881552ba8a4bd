// What every contender of `tilemap` draws: three layers, a camera that scrolls, and a tile that
// changes in each tick.
import { createRandom } from "@quadrille/core";
import type { Contender } from "./scene.ts";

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

/** The canvas, in pixels. */
export interface View {
  readonly width: number;
  readonly height: number;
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

  constructor(readonly side: number, readonly view: View) {
    const random = this.#random;
    this.layers = FILLS.map((fill) =>
      new Uint8Array(side * side).map(() => random.float() < fill ? random.range(1, KINDS) : 0)
    );
  }

  /** The camera turns back at the map's edges. The tile that changes is in view. */
  next(): Step {
    const random = this.#random, { width, height } = this.view, gone = ++this.#tick * SPEED;
    const bounce = (way: number, room: number): number => room - Math.abs(way % (2 * room) - room);
    const scrollX = bounce(gone, this.side * TILE - width);
    const scrollY = bounce(gone + 100, this.side * TILE - height);
    const inView = (scroll: number, length: number): number =>
      Math.floor((scroll + random.range(0, length - 1)) / TILE);
    const layer = random.range(0, FILLS.length - 1);
    const x = inView(scrollX, width), y = inView(scrollY, height);
    const tile = this.layers[layer][y * this.side + x] % KINDS + 1;
    this.layers[layer][y * this.side + x] = tile;
    return this.#last = { scrollX, scrollY, layer, x, y, tile };
  }

  /** Draws one more frame, and throws if any of its pixels is wrong. */
  check(name: string, { canvas, frame }: Contender): void {
    frame();
    const { width, height } = this.view,
      context = new OffscreenCanvas(width, height).getContext("2d")!;
    context.drawImage(canvas, 0, 0);
    const { data } = context.getImageData(0, 0, width, height), { scrollX, scrollY } = this.#last!;
    let wrong = 0;
    for (let i = 0; i < width * height; i++) {
      const x = scrollX + i % width, y = scrollY + Math.floor(i / width);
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
