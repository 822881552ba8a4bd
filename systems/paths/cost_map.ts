// What each cell of the field costs to enter. It is read from the tiles a chunk at a time, when a
// search first needs it, so a search on a huge map pays only for where it looks.
import { Position } from "../../components/position.ts";
import type { ComponentType } from "../../src/core/component.ts";
import { STATE } from "../../src/core/state.ts";
import { unknownName } from "../../src/core/describe.ts";
import { cellOfUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { TileSource } from "../../src/render/tiles/looks.ts";
import { CHUNK, CHUNK_BITS, chunkKey, type TileReader } from "../../src/render/tiles/tile.ts";
import {
  BOTTOM,
  BoxList,
  LEFT,
  ONE_WAY,
  RIGHT,
  type SolidCells,
  TOP,
  WORDS,
} from "../../src/space/cells/solid_cells.ts";
import { tileReader } from "../tiles/reader.ts";
import { solids } from "../tiles/solid_hook.ts";
import type { RuledLayer } from "../tiles/solid_layer.ts";
import { tileStore } from "../tiles/tile_store.ts";
import { PlaceReader } from "./place.ts";
import { covers, type Span, spansOf } from "./span.ts";

/** A cell's byte is 0 for a wall. Otherwise it is its cost, plus `LEDGE` if no step down may enter. */
export const WALL = 0, COST = 127, LEDGE = 128;
/** With these, no distance in the largest search overflows 31 bits. */
export const MAX_COST = 100, MAX_SEARCH = 2048 * 2048;
/** The lengths of steps. Whole numbers add up exactly, and a diagonal is 1.4 straight ones. */
export const STRAIGHT = 5, DIAGONAL = 7;
/** The four directions clockwise from up, then the diagonal that follows each. */
export const STEP_X = [0, 1, 0, -1, 1, 1, -1, -1], STEP_Y = [-1, 0, 1, 0, -1, 1, 1, -1];

/** Whether a cell keeps out a step that goes `dy` down. */
export function barsStep(byte: number, dy: number): boolean {
  return byte === WALL || (byte >= LEDGE && dy > 0);
}

const MAX_CHUNKS = 8192;

/** A terrain's options, once checked. */
export interface TerrainRules {
  readonly over: TileSource | undefined;
  /** By the number of a tile, or the place of a letter. */
  readonly costs: ReadonlyMap<number, number>;
  readonly mask: number;
  readonly walls: ComponentType | undefined;
  readonly diagonals: boolean;
}

/** One terrain in one world. */
export class CostMap {
  /** Goes up whenever a cost may have changed. */
  version = 0;
  readonly #chunks = new Map<number, Uint8Array>();
  readonly #found = new BoxList();
  /** All that the costs were read from, to compare with what is there now. */
  readonly #sources: unknown[] = [];
  #compared = 0;
  #changed = false;
  #solids: SolidCells | undefined;
  #tiles: TileReader | undefined;
  /** The columns and rows under each entity that is a wall. */
  #walls: (readonly [Span, Span])[] = [];
  readonly #places: PlaceReader;

  constructor(readonly world: World, readonly rules: TerrainRules) {
    this.#places = new PlaceReader(world);
  }

  /** Catches up with writes and restores. Call it before each search. */
  follow(): void {
    const { world, rules: { over, mask, walls } } = this;
    const tiles = this.#tiles = over === undefined ? undefined : tileReader(world, over);
    if (typeof over === "string" && !tiles) {
      throw unknownName("tile layer", over, tileStore(world).layers.keys());
    }
    this.#solids = mask === 0 ? undefined : solids.of?.(world)?.cells;
    this.#compared = 0;
    this.#compare(world.field);
    this.#compare(tiles);
    this.#compare(tiles?.version);
    this.#compare(this.#solids?.layers);
    for (const layer of (this.#solids?.layers ?? []) as readonly RuledLayer[]) {
      if (layer.bits & mask) this.#compare(layer.source), this.#compare(layer.version);
    }
    if (walls) this.#compareWalls(walls);
    if (this.#changed || this.#chunks.size > MAX_CHUNKS) this.#chunks.clear();
    if (this.#changed) this.version++;
    this.#changed = false;
  }

  /** The bytes of a chunk's cells, row by row. They never change. */
  chunk(column: number, row: number): Uint8Array {
    const key = chunkKey(column, row);
    let costs = this.#chunks.get(key);
    if (!costs) {
      costs = new Uint8Array(CHUNK * CHUNK).fill(1);
      if (this.#tiles) this.#readTiles(this.#tiles, costs, column << CHUNK_BITS, row << CHUNK_BITS);
      if (this.#solids) this.#readSolids(this.#solids, costs, column * CHUNK, row * CHUNK);
      this.#readWalls(costs, column * CHUNK, row * CHUNK);
      this.#chunks.set(key, costs);
    }
    return costs;
  }

  #compare(source: unknown): void {
    if (this.#sources[this.#compared] !== source) this.#changed = true;
    this.#sources[this.#compared++] = source;
  }

  /** It goes by their cells, so a wall may change in any other way and the fields are kept. */
  #compareWalls(component: ComponentType): void {
    const { world } = this, { registry } = world[STATE];
    registry.checkRead?.(registry.store(component.definition));
    this.#walls = Array.from(
      registry.select([Position, component]).ids,
      (id) => spansOf(this.#places.read(registry.entityOf(id)), world.field),
    );
    this.#compare(this.#walls.length);
    for (const spans of this.#walls) {
      for (const [first, count] of spans) this.#compare(first), this.#compare(count);
    }
  }

  #readWalls(costs: Uint8Array, left: number, top: number): void {
    const { width, height } = this.world.field;
    for (const [columns, rows] of this.#walls) {
      for (let y = 0; y < CHUNK; y++) {
        if (!covers(rows, top + y, height)) continue;
        for (let x = 0; x < CHUNK; x++) {
          if (covers(columns, left + x, width)) costs[y * CHUNK + x] = WALL;
        }
      }
    }
  }

  /** A cell costs what the tile under its middle does. */
  #readTiles(tiles: TileReader, costs: Uint8Array, left: number, top: number): void {
    let last = -1, cost = 1;
    for (let y = 0; y < CHUNK; y++) {
      const row = Math.floor((top + y + 0.5) / tiles.tileHeight);
      for (let x = 0; x < CHUNK; x++) {
        const column = Math.floor((left + x + 0.5) / tiles.tileWidth);
        const inside = column >= tiles.x && column < tiles.x + tiles.width && row >= tiles.y &&
          row < tiles.y + tiles.height;
        const tile = inside ? tiles.at(column, row) : last;
        if (tile !== last) cost = this.rules.costs.get(last = tile) ?? 1;
        costs[y * CHUNK + x] = inside ? cost : WALL;
      }
    }
  }

  /** As for `findRoute`, a solid tile is a wall in each cell that it covers any of. */
  #readSolids(cells: SolidCells, costs: Uint8Array, left: number, top: number): void {
    const { field } = this.world, found = this.#found, unit = UNITS_PER_CELL;
    const right = Math.min(left + CHUNK, field.width), bottom = Math.min(top + CHUNK, field.height);
    cells.search(left * unit, top * unit, right * unit, bottom * unit, this.rules.mask, found);
    for (let at = 0, { words } = found; at < found.end; at += WORDS) {
      const firstX = Math.max(left, cellOfUnits(words[at + LEFT]));
      const firstY = cellOfUnits(words[at + TOP]), oneWay = words[at + ONE_WAY] === 1;
      const endX = Math.min(right, Math.ceil(words[at + RIGHT] / unit));
      const endY = Math.min(bottom, oneWay ? firstY + 1 : Math.ceil(words[at + BOTTOM] / unit));
      for (let y = Math.max(top, firstY); y < endY; y++) {
        for (let x = firstX; x < endX; x++) {
          const i = (y - top) * CHUNK + x - left;
          costs[i] = oneWay && costs[i] !== WALL ? costs[i] | LEDGE : WALL;
        }
      }
    }
  }
}
