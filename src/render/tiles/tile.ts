// What a tile's number holds, and how the rules and the drawing read a layer of them.

/** The highest number of a tile. */
export const MAX_TILE = 0xffffff;

/**
 * Add these to a tile's number to mirror it: `x` swaps left and right, `y` top and bottom, and
 * `diagonal` swaps the two axes, before the others. `diagonal` with `x` is a quarter turn clockwise.
 */
export const TILE_FLIP = { x: 0x1000000, y: 0x2000000, diagonal: 0x4000000 } as const;

/** A chunk is 32 by 32 tiles, and starts at a multiple of 32. */
export const CHUNK_BITS = 5;
export const CHUNK = 32;

/** One small integer for a chunk's column and row, each within ±4096. */
export function chunkKey(column: number, row: number): number {
  return (row + 4096) << 13 | (column + 4096);
}

export interface ChunkView {
  /** Row by row, with flips. */
  readonly tiles: Int32Array;
  /** Goes up whenever `tiles` changes. */
  readonly version: number;
}

/** A layer or a grid, read by whole columns and rows. No method allocates. */
export interface TileReader {
  /** The first column and row, and how many there are. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** In cells of the field. Column `c` starts at `toUnits(c * tileWidth)`. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** A grid's letters: a tile's number is its letter's place here. */
  readonly letters?: readonly string[];
  /** Goes up whenever a tile or the bounds change, by a restore too. Only for caches. */
  readonly version: number;
  /** The tile's number without its flips, and 0 outside the bounds. */
  at(column: number, row: number): number;
  /** By a chunk's own column and row. One of nothing but 0 may be absent. */
  chunk(column: number, row: number): ChunkView | undefined;
}
