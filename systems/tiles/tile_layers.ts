import type { CacheSource } from "../../src/core/cache.ts";
import { checkInteger, describe, unknownName } from "../../src/core/describe.ts";
import type { Point, Rect } from "../../src/core/geometry.ts";
import { MAX_CELLS } from "../../src/core/schema.ts";
import { toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { CHUNK, MAX_TILE } from "../../src/render/tiles/tile.ts";
import type { Layer } from "./layer.ts";
import { Summary, tileStore } from "./tile_store.ts";

const MAX_LAYERS = 1024, MAX_NAME = 1024;
/** The highest number with all its flips. */
const MAX_VALUE = 0x7ffffff;

/** A new tile layer. By default it is empty and covers the field, with a tile to each cell. */
export interface TileLayerOptions {
  /** The first column, which may be below 0. */
  readonly x?: number;
  /** The first row, which may be below 0. */
  readonly y?: number;
  /** How many columns it has. */
  readonly width?: number;
  /** How many rows it has. */
  readonly height?: number;
  /** A tile's width in cells of the field. Column 0 starts at the field's x = 0. */
  readonly tileWidth?: number;
  /** A tile's height in cells of the field. */
  readonly tileHeight?: number;
  /** All its tiles, row by row, with any flips. */
  readonly tiles?: ArrayLike<number>;
}

function checkTile(name: string, tile: number): number {
  if ((tile & MAX_VALUE) === tile) return tile & MAX_TILE ? tile : 0;
  throw new RangeError(
    `A tile of ${describe(name)} must be a whole number from 0 to ${MAX_TILE}, ` +
      `plus any of TILE_FLIP, not ${describe(tile)}`,
  );
}

/** The list itself, or a copy if it has empty tiles with flips, which count as plain 0. */
function checkTiles(name: string, area: Rect, tiles: ArrayLike<number>): ArrayLike<number> {
  if (tiles?.length !== area.width * area.height) {
    throw new RangeError(
      `${area.width} by ${area.height} tiles of ${describe(name)} need a list of ` +
        `${area.width * area.height} numbers, not of ${tiles?.length}`,
    );
  }
  let plain = true;
  for (let i = 0; i < tiles.length; i++) if (checkTile(name, tiles[i]) !== tiles[i]) plain = false;
  return plain ? tiles : Int32Array.from(tiles, (tile) => checkTile(name, tile));
}

function checkArea(name: string, { x, y, width, height }: Rect): Rect {
  const label = (part: string): string => `The ${part} of tiles in ${describe(name)}`;
  return {
    x: checkInteger(label("x"), x, -MAX_CELLS, MAX_CELLS),
    y: checkInteger(label("y"), y, -MAX_CELLS, MAX_CELLS),
    width: checkInteger(label("width"), width, 0, MAX_CELLS - x),
    height: checkInteger(label("height"), height, 0, MAX_CELLS - y),
  };
}

/** The column or row that holds a place. Its edges are whole units, as they are for collisions. */
function indexAt(place: number, size: number): number {
  const units = toUnits(place), near = Math.round(place / size);
  return (toUnits(near * size) > units ? near - 1 : near) + 0;
}

/** One layer of a world's tiles. Its cells are its own columns and rows, and fractions round down. */
export class TileLayer {
  /** @internal */
  constructor(private readonly world: World, readonly name: string) {}

  get #live(): Layer {
    const { layers } = tileStore(this.world), layer = layers.get(this.name);
    if (layer) return layer;
    throw unknownName("tile layer", this.name, layers.keys());
  }

  /** Its first column and row, and how many it has. */
  get bounds(): Rect {
    const { x, y, width, height } = this.#live;
    return { x, y, width, height };
  }

  /** The number of the tile in a cell, without its flips. It is 0 if empty or out of bounds. */
  at({ x, y }: Point): number {
    return this.#live.at(Math.floor(x), Math.floor(y));
  }

  /** The sum of the `TILE_FLIP` values of the tile in a cell. */
  flipsAt({ x, y }: Point): number {
    return this.#live.withFlips(Math.floor(x), Math.floor(y)) & ~MAX_TILE;
  }

  /** The cell under a point of the field. It matters where a tile is not one cell of the field. */
  cellAt({ x, y }: Point): Point {
    const { tileWidth, tileHeight } = this.#live;
    return { x: indexAt(x, tileWidth), y: indexAt(y, tileHeight) };
  }

  /** The cells that hold any of some tiles, row by row. Empty cells cannot be listed. */
  cells(...tiles: readonly number[]): Point[] {
    const wanted = new Set(tiles.map((tile) => checkInteger("A tile to find", tile, 1, MAX_TILE)));
    const found: Point[] = [];
    for (const { column, row, tiles } of this.#live.chunks.values()) {
      for (let i = 0; i < tiles.length; i++) {
        if (tiles[i] === 0 || !wanted.has(tiles[i] & MAX_TILE)) continue;
        found.push({ x: column * CHUNK + i % CHUNK, y: row * CHUNK + Math.floor(i / CHUNK) });
      }
    }
    return found.sort((a, b) => a.y - b.y || a.x - b.x);
  }

  /** Sets a cell to a tile's number, plus any flips. It throws out of bounds. */
  put({ x, y }: Point, tile: number): this {
    const area = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
    return this.#write(area, checkTile(this.name, tile));
  }

  /** Sets each cell of an area to one tile. It throws if any is out of bounds. */
  fill(area: Rect, tile: number): this {
    return this.#write(checkArea(this.name, area), checkTile(this.name, tile));
  }

  /** Sets an area from a list of tiles, row by row. It throws if any cell is out of bounds. */
  load(area: Rect, tiles: ArrayLike<number>): this {
    return this.#write(checkArea(this.name, area), checkTiles(this.name, area, tiles));
  }

  #write(area: Rect, tiles: ArrayLike<number> | number): this {
    const { x, y, width, height } = area, { name } = this, layer = this.#live;
    if (width * height === 0) return this;
    if (!layer.contains(x, y) || !layer.contains(x + width - 1, y + height - 1)) {
      throw new RangeError(
        `${describe(width * height > 1 ? area : { x, y })} is outside tile layer ` +
          `${
            describe(name)
          }, which is ${layer.width} by ${layer.height} from ${layer.x}, ${layer.y}`,
      );
    }
    const store = tileStore(this.world);
    store.checkRoom(name, area, tiles);
    store.write(name, area, tiles);
    return this;
  }
}

/** A world's tile layers, by name. They are in its snapshots, hashes and saves. */
export class TileLayers {
  /** @internal */
  constructor(private readonly world: World) {}

  /** In the order that they were added. */
  get names(): readonly string[] {
    return [...tileStore(this.world).layers.keys()];
  }

  /** Whether there is a layer of this name. */
  has(name: string): boolean {
    return tileStore(this.world).layers.has(name);
  }

  /** The layer of a name. It throws if there is none. */
  get(name: string): TileLayer {
    if (this.has(name)) return new TileLayer(this.world, name);
    throw unknownName("tile layer", name, this.names);
  }

  /** Makes a layer, in place of any that has its name. */
  add(name: string, options: TileLayerOptions = {}): TileLayer {
    if (typeof name !== "string" || name.length > MAX_NAME) {
      throw new TypeError(
        `A tile layer's name is text of up to ${MAX_NAME} characters, not ${describe(name)}`,
      );
    }
    const { field } = this.world, store = tileStore(this.world);
    const { x = 0, y = 0, tileWidth = 1, tileHeight = 1 } = options;
    for (const size of [tileWidth, tileHeight]) {
      if (typeof size === "number" && size >= 0.001 && size <= MAX_CELLS) continue;
      throw new RangeError(
        `A tile of ${describe(name)} must be 0.001 to ${MAX_CELLS} cells across, ` +
          `not ${describe(size)}`,
      );
    }
    const area = checkArea(name, {
      x,
      y,
      width: options.width ?? Math.ceil(field.width / tileWidth) - x,
      height: options.height ?? Math.ceil(field.height / tileHeight) - y,
    });
    const reach = Math.max(
      Math.max(-x, x + area.width) * tileWidth,
      Math.max(-y, y + area.height) * tileHeight,
    );
    if (reach > MAX_CELLS) {
      throw new RangeError(`Tile layer ${describe(name)} must lie within ±${MAX_CELLS} cells`);
    }
    if (store.layers.size === MAX_LAYERS && !store.layers.has(name)) {
      throw new RangeError(`A world holds at most ${MAX_LAYERS} tile layers: remove some`);
    }
    const tiles = options.tiles && checkTiles(name, area, options.tiles);
    if (tiles) store.checkRoom(name, area, tiles, true);
    store.replace(name, { ...area, tileWidth, tileHeight });
    if (tiles) store.write(name, area, tiles);
    return new TileLayer(this.world, name);
  }

  /** Removes a layer, if there is one of this name. */
  remove(name: string): void {
    if (this.has(name)) tileStore(this.world).replace(name);
  }

  /** Removes every layer. */
  clear(): void {
    for (const name of this.names) this.remove(name);
  }
}

/** Call it with a world for that world's tile layers. A cache that reads them lists it as a source. */
export const tileLayers: ((world: World) => TileLayers) & CacheSource = /* @__PURE__ */ Object
  .assign((world: World) => new TileLayers(world), Summary);
