import * as v from "valibot";
import { describe } from "../../core/describe.ts";
import { nameOfFile } from "../../core/files.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import { check, COLOR, COUNT, inside, LIST, NUMBER, or, TEXT, whole } from "../fields.ts";
import type { Cutout, MapImage, TileInfo } from "../map.ts";
import { imageOf, type Reading } from "../reading.ts";
import { readBase64 } from "./cells.ts";
import { readDocument } from "./document.ts";
import { propertiesOf } from "./properties.ts";
import { readShape } from "./shapes.ts";

/** By name: the point of a tile object that its position gives, from 0 to 1. */
const ALIGNMENTS = {
  unspecified: { x: 0, y: 1 },
  topleft: { x: 0, y: 0 },
  top: { x: 0.5, y: 0 },
  topright: { x: 1, y: 0 },
  left: { x: 0, y: 0.5 },
  center: { x: 0.5, y: 0.5 },
  right: { x: 1, y: 0.5 },
  bottomleft: { x: 0, y: 1 },
  bottom: { x: 0.5, y: 1 },
  bottomright: { x: 1, y: 1 },
};

const IMAGE = v.object({
  image: or(TEXT, ""),
  imagedata: or(TEXT, ""),
  imagewidth: v.nullish(COUNT),
  imageheight: v.nullish(COUNT),
  transparentcolor: v.nullish(COLOR),
});

const TILESET = v.object({
  name: or(TEXT, ""),
  tilewidth: or(COUNT, 0),
  tileheight: or(COUNT, 0),
  margin: or(COUNT, 0),
  spacing: or(COUNT, 0),
  columns: or(COUNT, 0),
  tileoffset: v.nullish(v.object({ x: or(NUMBER, 0), y: or(NUMBER, 0) }), {}),
  objectalignment: v.nullish(
    v.picklist(Object.keys(ALIGNMENTS) as (keyof typeof ALIGNMENTS)[]),
    "unspecified",
  ),
  tilerendersize: v.nullish(v.picklist(["tile", "grid"])),
  fillmode: v.nullish(v.picklist(["stretch", "preserve-aspect-fit"])),
});

const TILE = v.object({
  id: whole(0, 2 ** 28),
  type: or(TEXT, ""),
  class: or(TEXT, ""),
  x: or(COUNT, 0),
  y: or(COUNT, 0),
  width: or(COUNT, 0),
  height: or(COUNT, 0),
  animation: LIST,
  objectgroup: v.nullish(v.object({ objects: LIST }), {}),
});

const FRAME = v.object({ tileid: COUNT, duration: COUNT });

export interface Tileset {
  readonly name: string;
  readonly tiles: ReadonlyMap<number, TileInfo>;
  readonly alignment: Point;
  /** Where a picture is drawn in a box of this size, from the box's top left. */
  fit(picture: Rect, width: number, height: number): Rect;
}

/** The size of the map's cells. */
export interface Grid {
  readonly tileWidth: number;
  readonly tileHeight: number;
}

/** The image of a tileset, a tile or an image layer, if it has one. */
export async function readImage(
  reading: Reading,
  url: URL,
  node: unknown,
  place: string,
): Promise<MapImage | undefined> {
  const { image, imagedata, imagewidth, imageheight, transparentcolor } = check(IMAGE, node, place);
  const hints = { width: imagewidth, height: imageheight, key: transparentcolor?.rgb };
  const embedded = imagedata || image.match(/^data:[^,]*;base64,(.*)/s)?.[1];
  if (embedded) return imageOf(`${place}: its image`, readBase64(embedded, place), hints);
  return image ? await reading.image(url, image, hints, place) : undefined;
}

/** Before Tiled 1.2, JSON had tiles and their properties in records by id. */
function tileList(node: unknown, place: string): unknown[] {
  const { tiles, tileproperties, tilepropertytypes } = Object(node);
  if (Array.isArray(tiles)) return tiles;
  if (tiles && typeof tiles !== "object") return check(LIST, tiles, `${place}, tiles`);
  return Object.keys({ ...tiles, ...Object(tileproperties) }).map((id) => ({
    ...Object(tiles?.[id]),
    id,
    properties: tileproperties?.[id],
    propertytypes: tilepropertytypes?.[id],
  }));
}

function cutSheet(
  image: MapImage,
  { tilewidth: width, tileheight: height, margin, spacing, columns }: v.InferOutput<typeof TILESET>,
  reading: Reading,
  place: string,
): [number, Cutout][] {
  if (!width || !height) throw new Error(`${place}: its tiles need a width and a height above 0`);
  const fitting = (length: number, side: number): number =>
    Math.max(0, Math.floor((length - margin + spacing) / (side + spacing)));
  const across = fitting(image.width, width), down = fitting(image.height, height);
  // If the image has changed width since, ids still count in the columns that were saved.
  const stride = columns || across, used = Math.min(stride, across);
  reading.budget.spend("tiles in its tilesets", used * down, place);
  return Array.from({ length: used * down }, (_, i) => {
    const column = i % used, row = Math.floor(i / used);
    const x = margin + column * (width + spacing), y = margin + row * (height + spacing);
    return [row * stride + column, { image, x, y, width, height }];
  });
}

function readBoxes(
  objects: unknown[],
  reading: Reading,
  place: string,
): Pick<TileInfo, "boxes" | "otherShape"> {
  reading.budget.spend("objects", objects.length, place);
  const boxes: Rect[] = [];
  let otherShape: string | undefined;
  for (const node of objects) {
    const { shape, rotation, x, y, width, height, points } = readShape(
      node,
      inside(place, "collision shape", node, "id"),
      reading.budget,
    );
    const isBox = shape === "rectangle" || shape === "polygon" && points.length === 4 &&
        points.every((point, i) =>
          (point.x === points.at(i - 1)!.x) !== (point.y === points.at(i - 1)!.y)
        );
    if (shape === "point" || shape === "text") continue;
    if (!isBox || rotation) otherShape ??= isBox ? "turned rectangle" : shape;
    else if (width && height) boxes.push({ x, y, width, height });
  }
  return { boxes, otherShape };
}

export async function readTileset(
  reading: Reading,
  url: URL,
  node: unknown,
  grid: Grid,
  place: string,
): Promise<Tileset> {
  const set = check(TILESET, node, place), { name, tileoffset } = set, { budget } = reading;
  const sheet = await readImage(reading, url, node, place);
  const pictures = new Map(sheet ? cutSheet(sheet, set, reading, place) : []);
  const list = tileList(node, place);
  budget.spend(
    sheet ? "properties, points and frames" : "tiles in its tilesets",
    list.length,
    place,
  );

  const described = new Map<number, { node: unknown; here: string } & v.InferOutput<typeof TILE>>();
  for (const node of list) {
    const here = inside(place, "tile", node, "id"), tile = check(TILE, node, here);
    described.set(tile.id, { ...tile, node, here });
    const image = sheet ? undefined : await readImage(reading, url, node, here);
    if (!image) continue;
    const { x, y } = tile, width = tile.width || image.width, height = tile.height || image.height;
    if (x + width > image.width || y + height > image.height) {
      throw new Error(`${here}: it reaches outside ${image.name}`);
    }
    pictures.set(tile.id, { image, x, y, width, height });
  }

  const fit: Tileset["fit"] = (picture, width, height) => {
    let scaleX = width / picture.width, scaleY = height / picture.height;
    if (set.fillmode === "preserve-aspect-fit") scaleX = scaleY = Math.min(scaleX, scaleY);
    return {
      x: tileoffset.x * scaleX + (width - picture.width * scaleX) / 2,
      y: tileoffset.y * scaleY + (height - picture.height * scaleY) / 2,
      width: picture.width * scaleX,
      height: picture.height * scaleY,
    };
  };

  const tiles = new Map<number, TileInfo>();
  for (const [id, picture] of pictures) {
    // A tile stands on the bottom left corner of its cell.
    const { width, height } = set.tilerendersize === "grid"
      ? { width: grid.tileWidth, height: grid.tileHeight }
      : picture;
    const fitted = fit(picture, width, height), tile = described.get(id);
    const area = { ...fitted, y: fitted.y + grid.tileHeight - height };
    const plain = {
      tileset: name,
      id,
      picture,
      area,
      classes: [],
      properties: {},
      frames: [],
      boxes: [],
    };
    if (!tile) {
      tiles.set(id, plain);
      continue;
    }
    const { here, animation } = tile;
    budget.spend("properties, points and frames", animation.length, here);
    const frames = animation.map((frame, i) => {
      const { tileid, duration } = check(FRAME, frame, `${here}, frame ${i + 1}`);
      if (!pictures.has(tileid)) {
        throw new Error(`${here}, frame ${i + 1}: the tileset has no tile ${tileid}`);
      }
      return { picture: pictures.get(tileid)!, milliseconds: duration };
    });
    const collision = readBoxes(tile.objectgroup.objects, reading, here);
    if (collision.otherShape) {
      reading.warnings.add(
        `tileset ${
          describe(name)
        }: a ${collision.otherShape} as a tile's collision shape is not supported (slopes are not): only upright rectangles collide`,
      );
    }
    tiles.set(id, {
      ...plain,
      ...collision,
      classes: [tile.class || tile.type].filter(Boolean),
      properties: propertiesOf(tile.node, here, budget),
      frames,
    });
  }
  return { name, tiles, alignment: ALIGNMENTS[set.objectalignment], fit };
}

export async function readTilesetFile(
  reading: Reading,
  url: URL,
  grid: Grid,
  place: string,
): Promise<Tileset> {
  const node = await readDocument(reading, url, place);
  if ((node.type ?? "tileset") !== "tileset") {
    throw new Error(`${place}: ${nameOfFile(url)} is not a Tiled tileset`);
  }
  return readTileset(reading, url, node, grid, nameOfFile(url));
}
