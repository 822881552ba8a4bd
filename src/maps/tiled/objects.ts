import * as v from "valibot";
import { nameOfFile } from "../../core/files.ts";
import { check, COUNT, FLAG, or, TEXT, whole, within } from "../fields.ts";
import { MAX_TEMPLATE_DEPTH } from "../limits.ts";
import { type MapProperties, type ObjectInfo, TILE_NUMBER } from "../map.ts";
import type { Reading } from "../reading.ts";
import { type Node, readDocument } from "./document.ts";
import { inherit, propertiesOf } from "./properties.ts";
import { readShape } from "./shapes.ts";
import type { Tilesets } from "./tilesets.ts";

const GID = or(whole(0, 0xffff_ffff), 0);
const INSTANCE = v.object({ template: or(TEXT, ""), gid: GID });
const OBJECT = v.object({
  id: or(COUNT, 0),
  name: or(TEXT, ""),
  type: or(TEXT, ""),
  visible: or(FLAG, true),
  opacity: or(within(0, 1), 1),
  gid: GID,
});
const INHERITED = [
  ...["name", "type", "visible", "opacity", "gid", "width", "height", "rotation"],
  ...["ellipse", "capsule", "point", "polygon", "polyline", "text"],
];

/** An object with what its template gives it. */
interface Filled {
  readonly fields: Node;
  readonly properties: MapProperties;
}

/** Reads a map's objects, and the templates that they use. */
export class ObjectReader {
  readonly #templates = new Map<string, Filled>();

  constructor(private readonly reading: Reading, private readonly tilesets: Tilesets) {}

  async #template(url: URL, place: string, depth: number): Promise<Filled> {
    if (depth > MAX_TEMPLATE_DEPTH) {
      throw new RangeError(`${place}: templates nest too deep: the most is ${MAX_TEMPLATE_DEPTH}`);
    }
    const known = this.#templates.get(url.href), name = nameOfFile(url);
    if (known) return known;
    const { object, tileset } = await readDocument(this.reading, url, place);
    if (!object) throw new Error(`${place}: ${name} is not a Tiled template`);
    let { gid } = check(INSTANCE, object, name);
    if (gid) {
      // It counts in the template's own tileset.
      if (!tileset) throw new Error(`${name}: its object is a tile, but it has no tileset`);
      const { first, set } = await this.tilesets.open(url, tileset, name);
      if (!set.tiles.has((gid & TILE_NUMBER) - first)) {
        throw new Error(`${name}: tile ${gid & TILE_NUMBER} is not in its tileset`);
      }
      gid += this.tilesets.firstOf(set, name) - first;
    }
    const filled = await this.#fill(url, { ...object, ...gid && { gid } }, name, depth);
    this.#templates.set(url.href, filled);
    return filled;
  }

  async #fill(url: URL, node: unknown, place: string, depth: number): Promise<Filled> {
    const { template } = check(INSTANCE, node, place), { budget } = this.reading;
    const fields = { ...node as Node }, properties = propertiesOf(node, place, budget);
    // Tiled 1.9 alone wrote `class`.
    fields.type = fields.class || fields.type || undefined;
    if (!template) return { fields, properties };
    const base = await this.#template(this.reading.resolve(url, template, place), place, depth + 1);
    for (const key of INHERITED) fields[key] ??= base.fields[key];
    return { fields, properties: inherit(base.properties, properties, place, budget) };
  }

  async read(url: URL, node: unknown, place: string): Promise<ObjectInfo> {
    const { budget } = this.reading, { fields, properties } = await this.#fill(url, node, place, 0);
    const { id, name, type, visible, opacity, gid } = check(OBJECT, fields, place);
    const shape = readShape(fields, place, budget), number = gid & TILE_NUMBER;
    const object = { ...shape, id, name, class: type, visible, opacity, properties };
    if (!number) return object;
    const set = this.tilesets.setOf(number, place), tile = this.tilesets.tiles.get(number)!;
    const width = shape.width || tile.picture.width, height = shape.height || tile.picture.height;
    return {
      ...object,
      x: shape.x - set.alignment.x * width,
      y: shape.y - set.alignment.y * height,
      width,
      height,
      origin: set.alignment,
      class: type || (tile.classes[0] ?? ""),
      properties: inherit(tile.properties, properties, place, budget),
      tile: { cell: gid, area: set.fit(tile.picture, width, height) },
    };
  }
}
