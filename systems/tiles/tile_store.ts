// Rules work on chunks of plain numbers. The world holds them in two singletons, which is all that
// snapshots, hashes and saves need to know of them.
import { defineSingleton, type Singleton } from "../../src/core/component.ts";
import { describe } from "../../src/core/describe.ts";
import type { Rect } from "../../src/core/geometry.ts";
import type { Raw } from "../../src/core/schema.ts";
import { derived, STATE } from "../../src/core/state.ts";
import type { Store } from "../../src/core/store.ts";
import type { World } from "../../src/core/world.ts";
import { CHUNK, CHUNK_BITS } from "../../src/render/tiles/tile.ts";
import { chunkText, readChunk } from "./chunk_text.ts";
import { Chunk, Layer } from "./layer.ts";

/**
 * `shapes` has six numbers for each name. `low` and `high` are the sum of a hash of each tile, kept
 * up to date by each write, so that the world's hash covers every tile without reading one.
 */
export const Summary: Singleton = /* @__PURE__ */ defineSingleton("TileLayers", {
  names: { list: "text" },
  shapes: { list: "f64" },
  low: "i32",
  high: "i32",
});
const NAMES = 0, SHAPES = 1, LOW = 2, HIGH = 3;
const SHAPE = ["x", "y", "width", "height", "tileWidth", "tileHeight"] as const;

/**
 * A text for each chunk, or "" for a free place. It is left out of the hash only because the summary
 * stands for it there, and is checked against that whenever it is read.
 */
const Texts = /* @__PURE__ */ defineSingleton("TileChunks", { texts: { list: "text" } }, {
  presentation: true,
});

/** The chunks that may hold tiles, in all of a world's layers: 128 MB of them. */
export const MAX_CHUNKS = 32_768;

export type LayerShape = Pick<Layer, typeof SHAPE[number]>;

export class TileStore {
  layers: Map<string, Layer> = new Map();
  readonly #summary: Store;
  readonly #stored: Store;
  /** What the world held when the chunks last agreed with it. A restore replaces these. */
  #names: Raw | undefined;
  #shapes: Raw | undefined;
  #texts: readonly string[] = [];
  /** By place in `#texts`. */
  readonly #slots: (Chunk | undefined)[] = [];
  /** Chunks whose text is out of date. It is written when a snapshot needs it. */
  readonly #written = new Set<Chunk>();
  #count = 0;
  #low = 0;
  #high = 0;

  constructor(world: World) {
    const state = world[STATE], { registry } = state, { checkRead } = registry;
    this.#summary = registry.store(Summary.definition);
    // A cache that watches the summary sees every change, and need not list the texts.
    registry.checkRead = undefined;
    this.#stored = registry.store(Texts.definition);
    registry.checkRead = checkRead;
    state.flush = () => this.#flush();
  }

  /** Follows a restore, at the cost of the chunks that differ. */
  sync(): this {
    const { arrays } = this.#summary;
    const same = arrays[NAMES][0] === this.#names && arrays[SHAPES][0] === this.#shapes &&
      this.#stored.arrays[0][0] === this.#texts;
    if (same) return this;
    try {
      this.#read();
    } catch (error) {
      this.layers.clear();
      this.#texts = [];
      this.#slots.length =
        this.#count =
        this.#low =
        this.#high =
          0;
      throw error;
    }
    return this;
  }

  /** Makes an empty layer, in place of any of its name. With no shape it only removes. */
  replace(name: string, shape?: LayerShape): void {
    const layer = this.layers.get(name) ?? new Layer();
    for (const chunk of layer.chunks.values()) this.#detach(layer, chunk);
    layer.version++;
    if (shape) this.layers.set(name, Object.assign(layer, shape));
    else this.layers.delete(name);
    const { arrays } = this.#summary, layers = [...this.layers.values()];
    arrays[NAMES][0] = this.#names = Object.freeze([...this.layers.keys()]);
    arrays[SHAPES][0] = this.#shapes = Object.freeze(
      layers.flatMap((each) => SHAPE.map((key) => each[key])),
    );
    this.#publish();
  }

  /** Throws if writing these would need too many chunks. Otherwise as `write`. */
  checkRoom(name: string, area: Rect, tiles: ArrayLike<number> | number, fresh = false): void {
    const { x, y, width, height } = area, layer = this.layers.get(name);
    let room = MAX_CHUNKS - this.#count + (fresh && layer ? layer.chunks.size : 0);
    if (tiles === 0 || (width / CHUNK + 2) * (height / CHUNK + 2) <= room) return;
    eachChunk(area, (column, row, left, top, right, bottom) => {
      let needed = typeof tiles === "number";
      for (let v = top; v < bottom && !needed; v++) {
        for (let u = left; u < right; u++) {
          needed ||= (tiles as ArrayLike<number>)[(v - y) * width + u - x] !== 0;
        }
      }
      if (!needed || (!fresh && layer?.chunk(column, row)) || --room >= 0) return;
      throw new RangeError(
        `Tile layer ${describe(name)} does not fit: a world's layers hold at most ` +
          `${MAX_CHUNKS} chunks of ${CHUNK} by ${CHUNK} that are not empty`,
      );
    });
  }

  /** Sets an area, which lies within the layer, to one tile or to a list of them row by row. */
  write(name: string, area: Rect, tiles: ArrayLike<number> | number): void {
    const layer = this.layers.get(name)!, { x, y, width } = area, { version } = layer;
    const only = typeof tiles === "number" ? tiles : undefined, list = tiles as ArrayLike<number>;
    eachChunk(area, (column, row, left, top, right, bottom) => {
      let chunk = layer.chunk(column, row);
      if (!chunk && only === 0) return;
      const { low = 0, high = 0, version = 0 } = chunk ?? {};
      for (let v = top; v < bottom; v++) {
        for (let u = left; u < right; u++) {
          const tile = only ?? list[(v - y) * width + u - x];
          if (!chunk && tile !== 0) this.#attach(layer, chunk = new Chunk(name, column, row));
          chunk?.set((v & CHUNK - 1) << CHUNK_BITS | u & CHUNK - 1, tile);
        }
      }
      if (!chunk || chunk.version === version) return;
      this.#low = this.#low + chunk.low - low | 0;
      this.#high = this.#high + chunk.high - high | 0;
      layer.version++;
      if (chunk.count === 0) this.#detach(layer, chunk);
      else this.#written.add(chunk);
    });
    if (layer.version !== version) this.#publish();
  }

  #attach(layer: Layer, chunk: Chunk): void {
    layer.attach(chunk);
    this.#count++;
    this.#low = this.#low + chunk.low | 0;
    this.#high = this.#high + chunk.high | 0;
  }

  #detach(layer: Layer, chunk: Chunk): void {
    layer.detach(chunk);
    this.#count--;
    this.#low = this.#low - chunk.low | 0;
    this.#high = this.#high - chunk.high | 0;
    chunk.count = 0;
    if (chunk.slot < 0) this.#written.delete(chunk);
    else this.#written.add(chunk);
  }

  #publish(): void {
    const summary = this.#summary;
    summary.arrays[LOW][0] = this.#low;
    summary.arrays[HIGH][0] = this.#high;
    summary.use();
    summary.mark(0);
  }

  #flush(): void {
    if (this.#written.size === 0) return;
    const texts = this.#texts.slice(), slots = this.#slots;
    for (const { count, slot } of this.#written) {
      if (count === 0) [texts[slot], slots[slot]] = ["", undefined];
    }
    let free = 0;
    for (const chunk of this.#written) {
      if (chunk.count === 0) continue;
      if (chunk.slot < 0) {
        while (slots[free]) free++;
        slots[chunk.slot = free] = chunk;
      }
      texts[chunk.slot] = chunkText(chunk);
    }
    while (texts.at(-1) === "") texts.pop();
    this.#written.clear();
    // No author sees this list, and a frozen one is several times slower to copy and compare.
    this.#stored.arrays[0][0] = this.#texts = texts;
    this.#stored.use();
    this.#stored.mark(0);
  }

  #read(): void {
    const { arrays } = this.#summary, slots = this.#slots, old = this.#texts;
    const texts = this.#stored.arrays[0][0] as readonly string[], changed: number[] = [];
    for (let slot = 0; slot < texts.length || slot < old.length; slot++) {
      if (texts[slot] === old[slot]) continue;
      const chunk = slots[slot];
      if (chunk) this.#detach(this.layers.get(chunk.layer)!, chunk);
      slots[slot] = undefined;
      if (texts[slot]) changed.push(slot);
    }
    this.#written.clear();
    if (arrays[NAMES][0] !== this.#names || arrays[SHAPES][0] !== this.#shapes || !old.length) {
      const shapes = arrays[SHAPES][0] as readonly number[];
      this.layers = new Map((arrays[NAMES][0] as readonly string[]).map((name, i) => {
        const layer = this.layers.get(name) ?? new Layer();
        SHAPE.forEach((key, k) => layer[key] = shapes[i * SHAPE.length + k]);
        layer.version++;
        return [name, layer];
      }));
    }
    for (const slot of changed) {
      const { layer: name, column, row, tiles } = readChunk(texts[slot]);
      const layer = this.layers.get(name), chunk = new Chunk(name, column, row);
      if (!layer || this.#count === MAX_CHUNKS) break;
      for (let i = 0; i < tiles.length; i++) chunk.set(i, tiles[i]);
      this.#attach(layer, slots[chunk.slot = slot] = chunk);
    }
    if (this.#low !== arrays[LOW][0] || this.#high !== arrays[HIGH][0]) {
      throw new Error("The saved tiles are damaged: TileChunks does not match TileLayers");
    }
    [this.#names, this.#shapes, this.#texts] = [arrays[NAMES][0], arrays[SHAPES][0], texts];
  }
}

/** Visits each chunk that an area touches, with the columns and rows that lie in both. */
function eachChunk(
  { x, y, width, height }: Rect,
  visit: (...place: [column: number, row: number, ...edges: number[]]) => void,
): void {
  for (let top = y, bottom; top < y + height; top = bottom) {
    bottom = Math.min(y + height, (top | CHUNK - 1) + 1);
    for (let left = x, right; left < x + width; left = right) {
      right = Math.min(x + width, (left | CHUNK - 1) + 1);
      visit(left >> CHUNK_BITS, top >> CHUNK_BITS, left, top, right, bottom);
    }
  }
}

const createStore = (world: World): TileStore => new TileStore(world);

/** A world's tiles, up to date. */
export function tileStore(world: World): TileStore {
  const store = derived(world, createStore), { registry } = world[STATE];
  // A cache that is being built must watch the tiles, and is told so here.
  if (registry.checkRead) registry.store(Summary.definition);
  return store.sync();
}
