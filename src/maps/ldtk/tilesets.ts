import * as v from "valibot";
import { check, COUNT, inside, or, TEXT, whole } from "../fields.ts";
import { MAX_TILE_SIDE } from "../limits.ts";
import type { Cutout, MapImage, TileInfo } from "../map.ts";
import type { Reading } from "../reading.ts";

const TILESET = v.object({
  uid: COUNT,
  identifier: TEXT,
  relPath: or(TEXT, ""),
  pxWid: COUNT,
  pxHei: COUNT,
  tileGridSize: whole(1, MAX_TILE_SIDE),
  spacing: or(COUNT, 0),
  padding: or(COUNT, 0),
  enumTags: v.nullish(v.array(v.object({ enumValueId: TEXT, tileIds: v.array(COUNT) })), []),
  customData: v.nullish(v.array(v.object({ tileId: COUNT, data: TEXT })), []),
});

type Definition = v.InferOutput<typeof TILESET> & { readonly place: string };

/** A tileset whose image has been read. */
export interface Tileset {
  readonly name: string;
  readonly size: number;
  /**
   * The number of the tile at (x, y) of the image. One that is shifted off its cell, faded, or
   * not one whole square of the tileset gets a number of its own.
   */
  numberOf(x: number, y: number, place: string, change?: Change): number;
}

interface Change {
  readonly width?: number;
  readonly height?: number;
  readonly shiftX?: number;
  readonly shiftY?: number;
  readonly opacity?: number;
}

/** A project's tilesets. Only those in use are opened. */
export class Tilesets {
  readonly tiles: Map<number, TileInfo> = new Map();
  readonly #definitions = new Map<number, Definition>();
  readonly #opened = new Map<number, Tileset>();

  constructor(
    private readonly reading: Reading,
    private readonly url: URL,
    nodes: readonly unknown[],
    parent: string,
  ) {
    reading.budget.spend("tilesets", nodes.length, parent);
    for (const node of nodes) {
      const place = inside(parent, "tileset", node, "identifier"),
        set = check(TILESET, node, place);
      this.#definitions.set(set.uid, { ...set, place });
    }
  }

  /** Undefined for one with no image file, such as LDtk's own icons. */
  async open(uid: number, place: string): Promise<Tileset | undefined> {
    const set = this.#definitions.get(uid);
    if (!set) throw new Error(`${place}: the project has no tileset ${uid}`);
    if (set.relPath && !this.#opened.has(uid)) {
      const hints = { width: set.pxWid, height: set.pxHei };
      const image = await this.reading.image(this.url, set.relPath, hints, set.place);
      this.#opened.set(uid, this.#cut(set, image));
    }
    return this.#opened.get(uid);
  }

  #cut(set: Definition, image: MapImage): Tileset {
    const { identifier: name, tileGridSize: size, padding } = set, step = size + set.spacing;
    const count = (length: number): number => Math.max(0, Math.ceil((length - 2 * padding) / step));
    const columns = count(set.pxWid), total = columns * count(set.pxHei);
    const { tiles, reading: { budget } } = this, first = tiles.size + 1;
    budget.spend("tiles in its tilesets", total, set.place);
    const data = new Map(set.customData.map(({ tileId, data }) => [tileId, { data }]));
    const tags = new Map<number, string[]>();
    for (const { enumValueId, tileIds } of set.enumTags) {
      budget.spend("properties, points and frames", tileIds.length, set.place);
      for (const id of tileIds) tags.get(id)?.push(enumValueId) ?? tags.set(id, [enumValueId]);
    }
    const tileOf = (id: number, picture: Cutout, x: number, y: number): TileInfo => ({
      tileset: name,
      id,
      classes: tags.get(id) ?? [],
      properties: data.get(id) ?? {},
      picture,
      area: { x, y, width: picture.width, height: picture.height },
      frames: [],
      boxes: [],
    });
    for (let id = 0; id < total; id++) {
      const x = padding + id % columns * step, y = padding + Math.floor(id / columns) * step;
      tiles.set(first + id, tileOf(id, { image, x, y, width: size, height: size }, 0, 0));
    }

    const changed = new Map<string, number>();
    const numberOf: Tileset["numberOf"] = (x, y, place, change = {}) => {
      const { width = size, height = size, shiftX = 0, shiftY = 0, opacity = 1 } = change;
      if (x >= image.width || y >= image.height) {
        throw new Error(`${place}: a tile at ${x}, ${y} lies outside ${image.name}`);
      }
      const id = Math.floor((y - padding) / step) * columns + Math.floor((x - padding) / step);
      const plain = tiles.get(first + id)?.picture;
      const isSquare = id >= 0 && id < total && plain?.x === x && plain.y === y && width === size &&
        height === size;
      if (isSquare && !shiftX && !shiftY && opacity === 1) return first + id;
      const key = [x, y, width, height, shiftX, shiftY, opacity].join();
      if (!changed.has(key)) {
        budget.spend("tiles in its tilesets", 1, place);
        const picture = isSquare && opacity === 1 ? plain : { image, x, y, width, height, opacity };
        changed.set(key, tiles.size + 1);
        tiles.set(tiles.size + 1, tileOf(id, picture, shiftX, shiftY));
      }
      return changed.get(key)!;
    };
    return { name, size, numberOf };
  }
}
