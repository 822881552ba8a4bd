// From what a game says is solid in a level to the rules of its tile layers.
import { checkKeys, describe, unknownName } from "../../src/core/describe.ts";
import type { Rect } from "../../src/core/geometry.ts";
import { groupBy } from "../../src/core/group.ts";
import {
  type MapProperties,
  TILE_NUMBER,
  type TileInfo,
  type TileLayerInfo,
} from "../../src/maps/map.ts";
import { TILE_FLIP } from "../../src/render/tiles/tile.ts";
import type { SolidOptions } from "../tiles/solid_rules.ts";
import type { LevelLayer, Plane } from "./layers.ts";
import { knownNames } from "./names.ts";
import type { LevelObject } from "./objects.ts";
import type { PlaceOptions, TileFilter } from "./types.ts";

export type Filter = TileFilter & { readonly oneWay: boolean };

const KEYS = ["layer", "class", "property", "value", "shapes", "collisionLayer"];
const KINDS = {
  layer: "layer",
  class: "tile class",
  property: "tile property",
  value: "int grid value",
} as const;

function checkFilter(given: string | TileFilter): TileFilter {
  const filter = typeof given === "string" ? { layer: given } : given;
  if (typeof filter !== "object" || !filter) {
    throw new TypeError(`Tiles are picked by a layer's name or a filter, not ${describe(given)}`);
  }
  checkKeys("option", filter, KEYS);
  for (const [key, kind] of Object.entries(KINDS)) {
    const name = filter[key as keyof typeof KINDS], known = knownNames(kind);
    if (name !== undefined && !known.has(`${name}`)) throw unknownName(kind, name, known);
  }
  return filter;
}

export function filtersOf({ solid = [], oneWay = [] }: PlaceOptions): Filter[] {
  return [
    ...[solid].flat().map((each) => ({ ...checkFilter(each), oneWay: false })),
    ...[oneWay].flat().map((each) => ({ ...checkFilter(each), oneWay: true })),
  ];
}

function isOn({ layer }: Filter, { name, info }: LevelLayer): boolean {
  return layer === undefined || layer === name || layer === info.name ||
    info.groups.includes(layer);
}

function matches(
  filter: Filter,
  { info }: LevelLayer,
  classes: readonly string[],
  properties: MapProperties,
): boolean {
  const { class: wanted, property } = filter;
  if (wanted !== undefined && wanted !== info.class && !classes.includes(wanted)) return false;
  return property === undefined ||
    !!(Object.hasOwn(properties, property) ? properties : info.properties)[property];
}

/** A tile's rectangles, where its picture is drawn with these flips in `area`. */
function boxesIn(area: Rect, { boxes, picture }: TileInfo, flips: number): Rect[] {
  return boxes.map((box) => {
    let [x, width] = [box.x / picture.width, box.width / picture.width];
    let [y, height] = [box.y / picture.height, box.height / picture.height];
    if (flips & TILE_FLIP.diagonal) [x, y, width, height] = [y, x, height, width];
    if (flips & TILE_FLIP.x) x = 1 - x - width;
    if (flips & TILE_FLIP.y) y = 1 - y - height;
    return {
      x: area.x + x * area.width,
      y: area.y + y * area.height,
      width: width * area.width,
      height: height * area.height,
    };
  });
}

/** A tile's rectangles in tiles. Its flips are about its picture, which may be larger than a cell. */
function boxesOf(tile: TileInfo, flips: number, { tileWidth, tileHeight }: TileLayerInfo): Rect[] {
  const { area } = tile, swapped = flips & TILE_FLIP.diagonal;
  const width = swapped ? area.height : area.width, height = swapped ? area.width : area.height;
  const drawn = { x: area.x, y: area.y + area.height - height, width, height };
  return boxesIn(drawn, tile, flips).map(({ x, y, width, height }) => (
    { x: x / tileWidth, y: y / tileHeight, width: width / tileWidth, height: height / tileHeight }
  ));
}

function shapesOf(number: number, tile: TileInfo, layer: TileLayerInfo): [number, Rect[]][] {
  const { x, y, width, height } = tile.area;
  const fillsCell = !x && !y && width === height && width === layer.tileWidth &&
    height === layer.tileHeight;
  return Array.from({ length: fillsCell ? 1 : 8 }, (_, i) => {
    const flips = i * TILE_FLIP.x;
    return [number | flips, boxesOf(tile, flips, layer)];
  });
}

/** The numbers that a filter picks in a plane. */
function pick(
  filter: Filter,
  layer: LevelLayer,
  { isGrid }: Plane,
  tiles: ReadonlyMap<number, TileInfo>,
): number[] | "all" {
  const { values } = layer.info as TileLayerInfo, { value, shapes } = filter;
  if (!isOn(filter, layer)) return [];
  const byTile = filter.class !== undefined || filter.property !== undefined || shapes;
  if (isGrid) {
    if (byTile) return [];
    const named = [...values!.names].filter((names) =>
      value === undefined || names.includes(value)
    );
    return named.map(([number]) => number).filter(Boolean);
  }
  // The tiles of an int grid only dress its values.
  if (value !== undefined || values && !byTile) return [];
  if (!byTile && !filter.oneWay) return "all";
  return [...tiles].filter(([, tile]) =>
    matches(filter, layer, tile.classes, tile.properties) &&
    (!shapes || tile.boxes.length > 0 || tile.otherShape)
  ).map(([number]) => number);
}

function refuseSlopes(plane: Plane, picked: number[], tiles: ReadonlyMap<number, TileInfo>): void {
  const sloped = new Set(picked.filter((number) => tiles.get(number)!.otherShape));
  for (const { x, y, width, cells } of sloped.size > 0 ? plane.blocks : []) {
    const i = cells.findIndex((cell) => sloped.has(cell & TILE_NUMBER));
    if (i < 0) continue;
    const { tileset, id, otherShape } = tiles.get(cells[i] & TILE_NUMBER)!;
    throw new Error(
      `layer ${describe(plane.name)}, cell ${x + i % width}, ${y + Math.floor(i / width)}: ` +
        `tile ${id} of ${describe(tileset)} collides as a ${otherShape}, ` +
        "and slopes are not supported: give it upright rectangles",
    );
  }
}

/** One rule for each collision layer that has tiles in the plane. */
export function rulesOf(
  filters: readonly Filter[],
  layer: LevelLayer,
  plane: Plane,
  tiles: ReadonlyMap<number, TileInfo>,
  cellSize: number,
): SolidOptions[] {
  const info = layer.info as TileLayerInfo, rules: SolidOptions[] = [];
  for (const [bits, group] of groupBy(filters, (filter) => filter.collisionLayer ?? 1)) {
    let all = false, solid: number[] = [], oneWay: number[] = [], boxes: [number, Rect[]][] = [];
    for (const filter of group) {
      let picked = pick(filter, layer, plane, tiles);
      if (picked === "all") [all, picked] = [true, []];
      if (filter.shapes) {
        refuseSlopes(plane, picked, tiles);
        picked = picked.filter((number) => !tiles.get(number)!.otherShape);
        boxes = boxes.concat(picked.flatMap((each) => shapesOf(each, tiles.get(each)!, info)));
      }
      if (filter.oneWay) oneWay = oneWay.concat(picked);
      else if (!filter.shapes) solid = solid.concat(picked);
    }
    if (!all && solid.length + oneWay.length + boxes.length === 0) continue;
    rules.push({
      solid: all ? "all" : solid,
      oneWay,
      boxes: Object.fromEntries(boxes),
      layer: bits,
      offsetX: info.offset.x / cellSize,
      offsetY: info.offset.y / cellSize,
    });
  }
  return rules;
}

/** A box that an object blocks with, in cells. */
export interface Wall extends Rect {
  readonly oneWay: boolean;
  readonly layer: number;
}

/** What the filters make solid of an object. As in a tile layer, shapes overrule the whole box. */
export function wallsOf(
  filters: readonly Filter[],
  { object, layer, picture }: LevelObject,
  tiles: ReadonlyMap<number, TileInfo>,
): Wall[] {
  const { shape, x, y, width, height, rotation } = object, tile = tiles.get(object.tile);
  if (shape === "point" || shape === "text") return [];
  const classes = [object.class, ...tile?.classes ?? []];
  const picking = filters.filter((each) =>
    (each.shapes
      ? tile?.boxes.length || tile?.otherShape
      : (each.layer ?? each.class ?? each.property) !== undefined) &&
    each.value === undefined && isOn(each, layer) &&
    matches(each, layer, classes, object.properties)
  );
  return [...groupBy(picking, (each) => each.collisionLayer ?? 1)].flatMap(([bits, group]) => {
    const byShapes = group.some((each) => each.shapes), oneWay = group.some((each) => each.oneWay);
    const outline = byShapes && tile!.otherShape || shape;
    if (outline !== "rectangle" || rotation) {
      throw new Error(
        `layer ${describe(layer.name)}, object ${object.id}: a ${rotation ? "turned " : ""}` +
          `${outline} cannot be solid, since slopes are not supported: use upright rectangles`,
      );
    }
    const boxes = byShapes ? boxesIn(picture!, tile!, picture!.tile) : [{ x, y, width, height }];
    return boxes.filter((box) => box.width && box.height)
      .map((box) => ({ ...box, oneWay, layer: bits }));
  });
}
