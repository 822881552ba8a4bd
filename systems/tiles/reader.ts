import type { Definition } from "../../src/core/component.ts";
import { derived, STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import type { TileSource } from "../../src/render/tiles/looks.ts";
import { CHUNK, CHUNK_BITS, chunkKey, type TileReader } from "../../src/render/tiles/tile.ts";
import { gridOf } from "./grid_source.ts";
import { tileStore } from "./tile_store.ts";

/** A grid's rows of letters as numbers. It converts only the rows that have changed. */
class GridReader implements TileReader {
  readonly x = 0;
  readonly y = 0;
  width = 0;
  height = 0;
  readonly tileWidth = 1;
  readonly tileHeight = 1;
  version = 0;
  #rows: readonly string[] = [];
  readonly #chunks = new Map<number, { tiles: Int32Array; version: number }>();

  constructor(readonly letters: readonly string[]) {}

  follow(rows: readonly string[]): this {
    if (rows === this.#rows) return this;
    const width = rows[0]?.length ?? 0;
    if (width !== this.width || rows.length !== this.height) {
      this.#chunks.clear();
      this.#rows = [];
    }
    rows.forEach((row, y) => row === this.#rows[y] || this.#convert(row, this.#rows[y], y));
    [this.#rows, this.width, this.height] = [rows, width, rows.length];
    this.version++;
    return this;
  }

  #convert(row: string, old: string | undefined, y: number): void {
    for (let x = 0; x < row.length; x++) {
      if (row[x] === old?.[x]) continue;
      const key = chunkKey(x >> CHUNK_BITS, y >> CHUNK_BITS);
      let chunk = this.#chunks.get(key);
      if (!chunk) {
        this.#chunks.set(key, chunk = { tiles: new Int32Array(CHUNK * CHUNK), version: 0 });
      }
      chunk.tiles[y % CHUNK * CHUNK + x % CHUNK] = Math.max(0, this.letters.indexOf(row[x]));
      chunk.version++;
    }
  }

  at(column: number, row: number): number {
    if (!(column >= 0 && row >= 0 && column < this.width && row < this.height)) return 0;
    const { tiles } = this.chunk(column >> CHUNK_BITS, row >> CHUNK_BITS)!;
    return tiles[row % CHUNK * CHUNK + column % CHUNK];
  }

  chunk(column: number, row: number): { tiles: Int32Array; version: number } | undefined {
    return this.#chunks.get(chunkKey(column, row));
  }
}

const createReaders = (): Map<Definition, GridReader> => new Map();

/**
 * Reads a tile layer, or a grid as one; `undefined` if the world has no layer of that name. Asking
 * allocates nothing. Ask again after anything may have written tiles or restored the world.
 */
export function tileReader(world: World, source: TileSource): TileReader | undefined {
  if (typeof source === "string") return tileStore(world).layers.get(source);
  const { definition, letters } = gridOf(source);
  const readers = derived(world, createReaders);
  if (!readers.has(definition)) readers.set(definition, new GridReader(letters));
  const rows = world[STATE].registry.store(definition).arrays[0][0];
  return readers.get(definition)!.follow(rows as readonly string[]);
}
