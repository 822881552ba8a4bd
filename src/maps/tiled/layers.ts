import * as v from "valibot";
import { describe } from "../../core/describe.ts";
import { channels } from "../../render/style.ts";
import { check, COLOR, FLAG, inside, LIST, NUMBER, or, TEXT, whole, within } from "../fields.ts";
import { checkLayerCount, MAX_LEVEL_SIDE } from "../limits.ts";
import {
  type Block,
  type LayerBase,
  type LayerInfo,
  type ObjectInfo,
  TILE_NUMBER,
} from "../map.ts";
import type { Reading } from "../reading.ts";
import { readCells } from "./cells.ts";
import { ObjectReader } from "./objects.ts";
import { propertiesOf } from "./properties.ts";
import { type Grid, readImage } from "./tileset.ts";
import type { Tilesets } from "./tilesets.ts";

const LAYER = v.object({
  type: v.picklist(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: or(TEXT, ""),
  class: or(TEXT, ""),
  visible: or(FLAG, true),
  opacity: or(within(0, 1), 1),
  tintcolor: v.nullish(COLOR, "#ffffff"),
  x: or(NUMBER, 0),
  y: or(NUMBER, 0),
  offsetx: v.nullish(NUMBER),
  offsety: v.nullish(NUMBER),
  parallaxx: or(NUMBER, 1),
  parallaxy: or(NUMBER, 1),
  mode: or(TEXT, "normal"),
  repeatx: or(FLAG, false),
  repeaty: or(FLAG, false),
  draworder: v.nullish(v.picklist(["topdown", "index"])),
  encoding: v.nullish(v.picklist(["csv", "base64", ""]), ""),
  compression: v.nullish(v.picklist(["zlib", "gzip", "zstd", ""]), ""),
  layers: LIST,
  objects: LIST,
  chunks: LIST,
});

const PLACE = or(whole(-(2 ** 24), 2 ** 24), 0);
const BLOCK = v.object({
  x: PLACE,
  y: PLACE,
  width: whole(0, MAX_LEVEL_SIDE),
  height: whole(0, MAX_LEVEL_SIDE),
  data: v.optional(v.unknown()),
});

type Group = Omit<LayerBase, "name" | "class" | "properties">;

const NO_GROUP: Group = {
  groups: [],
  visible: true,
  opacity: 1,
  tint: 0xffffff,
  offset: { x: 0, y: 0 },
  parallax: { x: 1, y: 1 },
};

function multiply(a: number, b: number): number {
  const other = channels(b);
  return channels(a).reduce((rgb, value, i) => rgb << 8 | Math.round(value * other[i] / 255), 0);
}

/** Reads a map's layers into one list, without their groups. */
export class LayerReader {
  readonly layers: LayerInfo[] = [];
  readonly #objects: ObjectReader;
  readonly #unpacking: (() => Promise<void>)[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly url: URL,
    private readonly tilesets: Tilesets,
    private readonly map: Grid & { width: number; height: number; infinite: boolean },
  ) {
    this.#objects = new ObjectReader(reading, tilesets);
  }

  async read(nodes: readonly unknown[], parent: string, group: Group = NO_GROUP): Promise<void> {
    const { reading, url, layers, map: { tileWidth, tileHeight } } = this;
    reading.budget.spend("layers", nodes.length, parent);
    for (const node of nodes) {
      const place = inside(parent, "layer", node, "name"), layer = check(LAYER, node, place);
      const isImage = layer.type === "imagelayer", visible = group.visible && layer.visible;
      if (layer.mode !== "normal" && visible) {
        throw new Error(`${place}: the blend mode ${describe(layer.mode)} is not supported`);
      }
      const base: LayerBase = {
        name: layer.name,
        class: layer.class,
        properties: propertiesOf(node, place, reading.budget),
        groups: group.groups,
        visible,
        opacity: group.opacity * layer.opacity * layer.tintcolor.alpha,
        tint: multiply(group.tint, layer.tintcolor.rgb),
        // Before Tiled 0.15, an image layer's x and y were its offset.
        offset: {
          x: group.offset.x + (layer.offsetx ?? (isImage ? layer.x : 0)),
          y: group.offset.y + (layer.offsety ?? (isImage ? layer.y : 0)),
        },
        parallax: { x: group.parallax.x * layer.parallaxx, y: group.parallax.y * layer.parallaxy },
      };
      if (layer.type === "group") {
        await this.read(layer.layers, place, { ...base, groups: [...group.groups, layer.name] });
        continue;
      }
      checkLayerCount(layers.length + 1, place);
      if (isImage) {
        const image = await readImage(reading, url, node, place);
        const { width = 0, height = 0 } = image ?? {};
        const picture = image && { image, x: 0, y: 0, width, height };
        const { repeatx: repeatX, repeaty: repeatY } = layer;
        layers.push({ ...base, kind: "image", picture, width, height, repeatX, repeatY });
      } else if (layer.type === "objectgroup") {
        layers.push({ ...base, kind: "objects", objects: await this.#readObjects(layer, place) });
      } else {
        const planes = [this.#readBlocks(node, layer, place)];
        layers.push({ ...base, kind: "tiles", tileWidth, tileHeight, planes });
      }
    }
  }

  async #readObjects(layer: v.InferOutput<typeof LAYER>, place: string): Promise<ObjectInfo[]> {
    this.reading.budget.spend("objects", layer.objects.length, place);
    const objects: ObjectInfo[] = [];
    for (const node of layer.objects) {
      objects.push(await this.#objects.read(this.url, node, inside(place, "object", node, "id")));
    }
    const anchor = ({ y, height, origin }: ObjectInfo): number =>
      Math.round((y + origin.y * height) * 1e4);
    return layer.draworder === "index" ? objects : objects.sort((a, b) => anchor(a) - anchor(b));
  }

  #readBlocks(node: unknown, layer: v.InferOutput<typeof LAYER>, place: string): Block[] {
    const { budget } = this.reading,
      { width, height, infinite } = this.map,
      { data } = Object(node);
    const isBlank = typeof data === "string" ? !data.trim() : !data?.length;
    const chunked = layer.chunks.length > 0 || infinite && isBlank;
    budget.spend("chunks", layer.chunks.length, place);
    return (chunked ? layer.chunks : [{ width, height, ...Object(node) }]).map((each, i) => {
      const here = chunked ? inside(place, `chunk ${i + 1}`, each, "") : place;
      const { data, ...area } = check(BLOCK, each, here);
      budget.spend("cells", area.width * area.height, here);
      const block = { ...area, cells: new Uint32Array(area.width * area.height) };
      this.#unpacking.push(async () => {
        await readCells(block.cells, data, layer, here);
        this.#checkTiles(block, here);
      });
      return block;
    });
  }

  #checkTiles({ x, y, width, cells }: Block, place: string): void {
    for (let i = 0, last = 0; i < cells.length; i++) {
      const number = cells[i] & TILE_NUMBER;
      if (number === 0) cells[i] = 0;
      else if (number !== last && !this.tilesets.tiles.has(last = number)) {
        this.tilesets.setOf(
          number,
          `${place}, cell ${x + i % width}, ${y + Math.floor(i / width)}`,
        );
      }
    }
  }

  /** Fills the tile layers. It is slow, so it waits until the whole map is within the limits. */
  async unpack(): Promise<void> {
    for (const job of this.#unpacking) await job();
  }
}
