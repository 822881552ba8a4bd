import * as v from "valibot";
import { describe } from "../../core/describe.ts";
import { MAX_TILE } from "../../render/tiles/tile.ts";
import { check, inside, or, TEXT, whole } from "../fields.ts";
import { TILE_NUMBER, type TileInfo } from "../map.ts";
import type { Reading } from "../reading.ts";
import { type Grid, readTileset, readTilesetFile, type Tileset } from "./tileset.ts";

const REFERENCE = v.object({ firstgid: whole(1, TILE_NUMBER), source: or(TEXT, "") });
const IMAGE = v.object({ image: or(TEXT, "") });

/** Tiled's own resources, such as the tiles for automapping rules, are in no file. */
const BUILT_IN = /^(qrc)?:\//;
const EDITORS_OWN: Tileset = {
  name: "built-in",
  tiles: /* @__PURE__ */ new Map(),
  alignment: { x: 0, y: 1 },
  fit: (picture) => picture,
};

/** A map's tilesets, and the number that each of their tiles has in it. */
export class Tilesets {
  readonly tiles: Map<number, TileInfo> = new Map();
  /** By first number, rising. */
  readonly #ranges: { first: number; set: Tileset }[] = [];
  readonly #files = new Map<string, Tileset>();

  constructor(private readonly reading: Reading, private readonly grid: Grid) {}

  /** The tileset that an entry of a map or a template holds or refers to. */
  async open(url: URL, node: unknown, parent: string): Promise<{ first: number; set: Tileset }> {
    const { reading, grid } = this;
    const place = inside(parent, "tileset", node, Object(node).source ? "source" : "name");
    const { firstgid: first, source } = check(REFERENCE, node, place);
    if (BUILT_IN.test(source || check(IMAGE, node, place).image)) {
      return { first, set: EDITORS_OWN };
    }
    if (!source) return { first, set: await readTileset(reading, url, node, grid, place) };
    const file = reading.resolve(url, source, place);
    if (!this.#files.has(file.href)) {
      this.#files.set(file.href, await readTilesetFile(reading, file, grid, place));
    }
    return { first, set: this.#files.get(file.href)! };
  }

  async readAll(url: URL, nodes: readonly unknown[], place: string): Promise<void> {
    this.reading.budget.spend("tilesets", nodes.length, place);
    const ranges = [];
    for (const node of nodes) ranges.push(await this.open(url, node, place));
    ranges.sort((a, b) => a.first - b.first);
    ranges.forEach((range, i, all) => this.#add(range, all[i + 1]?.first ?? TILE_NUMBER, place));
  }

  #add({ first, set }: { first: number; set: Tileset }, end: number, place: string): void {
    if (this.#ranges.some((range) => range.set === set)) {
      this.reading.budget.spend("tiles in its tilesets", set.tiles.size, place);
    }
    this.#ranges.push({ first, set });
    for (const [id, tile] of set.tiles) {
      if (first + id >= end) continue;
      // In a world's layers, the bits above these are a tile's flips.
      if (first + id > MAX_TILE) {
        throw new RangeError(
          `${place}: tile ${id} of ${describe(set.name)} has the number ${
            first + id
          }: the most is ${MAX_TILE}`,
        );
      }
      this.tiles.set(first + id, tile);
    }
  }

  /** The first number of a template's tileset, which is added if the map does not list it. */
  firstOf(set: Tileset, place: string): number {
    const known = this.#ranges.find((range) => range.set === set);
    if (known) return known.first;
    let first = (this.#ranges.at(-1)?.first ?? 0) + 1;
    for (const number of this.tiles.keys()) first = Math.max(first, number + 1);
    this.reading.budget.spend("tilesets", 1, place);
    this.#add({ first, set }, TILE_NUMBER, place);
    return first;
  }

  /** The tileset of a tile's number. It throws if there is no such tile. */
  setOf(number: number, place: string): Tileset {
    const range = this.#ranges.findLast(({ first }) => first <= number);
    if (range && this.tiles.has(number)) return range.set;
    if (range?.set === EDITORS_OWN) {
      throw new Error(
        `${place}: tile ${number} is one of Tiled's own, for automapping rules, which are not supported`,
      );
    }
    const nearest = range && `: ${describe(range.set.name)} has no tile ${number - range.first}`;
    throw new Error(`${place}: tile ${number} is in no tileset${nearest ?? ""}`);
  }
}
