import { Hasher } from "../../src/core/hash.ts";
import {
  CHUNK,
  CHUNK_BITS,
  chunkKey,
  MAX_TILE,
  type TileReader,
} from "../../src/render/tiles/tile.ts";

/** Spreads each bit of a word over all of them. No two words give the same. */
function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x7feb352d);
  word = Math.imul(word ^ word >>> 15, 0x846ca68b);
  return word ^ word >>> 16;
}

/** The live tiles of one chunk, with a sum of one hash for each that is not empty. */
export class Chunk {
  readonly tiles: Int32Array = new Int32Array(CHUNK * CHUNK);
  version = 0;
  /** How many tiles are not empty. */
  count = 0;
  low = 0;
  high = 0;
  /** Its place in the world's list of texts, or -1 until it has one. */
  slot = -1;
  readonly #seeds = new Int32Array(2);

  constructor(readonly layer: string, readonly column: number, readonly row: number) {
    new Hasher().add(layer).add(column).add(row).finishInto(this.#seeds, 0);
  }

  set(index: number, tile: number): void {
    const old = this.tiles[index];
    if (old === tile) return;
    if (old !== 0) this.#tally(index, old, -1);
    if (tile !== 0) this.#tally(index, tile, 1);
    this.tiles[index] = tile;
    this.version++;
  }

  #tally(index: number, tile: number, sign: number): void {
    this.low = this.low + sign * mix(mix(this.#seeds[0] + index | 0) ^ tile) | 0;
    this.high = this.high + sign * mix(mix(this.#seeds[1] ^ tile) + index | 0) | 0;
    this.count += sign;
  }
}

/** The live chunks of one layer. Only those that hold a tile exist. */
export class Layer implements TileReader {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  tileWidth = 1;
  tileHeight = 1;
  version = 0;
  readonly chunks: Map<number, Chunk> = new Map();
  /** Reads come in clusters, so the last chunk is kept at hand. */
  #lastKey = -1;
  #last: Chunk | undefined;

  at(column: number, row: number): number {
    return this.withFlips(column, row) & MAX_TILE;
  }

  withFlips(column: number, row: number): number {
    if (!this.contains(column, row)) return 0;
    const chunk = this.chunk(column >> CHUNK_BITS, row >> CHUNK_BITS);
    return chunk ? chunk.tiles[(row & CHUNK - 1) << CHUNK_BITS | column & CHUNK - 1] : 0;
  }

  contains(column: number, row: number): boolean {
    return column >= this.x && row >= this.y && column < this.x + this.width &&
      row < this.y + this.height;
  }

  chunk(column: number, row: number): Chunk | undefined {
    const key = chunkKey(column, row);
    if (key !== this.#lastKey) this.#last = this.chunks.get(this.#lastKey = key);
    return this.#last;
  }

  attach(chunk: Chunk): void {
    this.chunks.set(chunkKey(chunk.column, chunk.row), chunk);
    this.#lastKey = -1;
    this.version++;
  }

  detach({ column, row }: Chunk): void {
    this.chunks.delete(chunkKey(column, row));
    this.#lastKey = -1;
    this.version++;
  }
}
