// From what a game says is solid in a level to the rules of its tile layers.
import { groupBy } from "../../src/core/group.ts";
import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import type { Part } from "../../src/core/component.ts";
import { describe, unknownName } from "../../src/core/describe.ts";
import type { Rect } from "../../src/core/geometry.ts";
import {
  type MapProperties,
  TILE_NUMBER,
  type TileInfo,
  type TileLayerInfo,
} from "../../src/maps/map.ts";
import { TILE_FLIP } from "../../src/render/tiles/tile.ts";
import type { SolidTiles } from "../tiles/solid_rules.ts";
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
  for (const key in filter) if (!KEYS.includes(key)) throw unknownName("option", key, KEYS);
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

/** A tile's rectangles in tiles. Its flips are about its picture, which may be larger than a cell. */
function boxesOf({ boxes, picture, area }: TileInfo, flips: number, layer: TileLayerInfo): Rect[] {
  const swapped = flips & TILE_FLIP.diagonal;
  const across = swapped ? area.height : area.width, down = swapped ? area.width : area.height;
  return boxes.map((box) => {
    let [x, width] = [box.x / picture.width, box.width / picture.width];
    let [y, height] = [box.y / picture.height, box.height / picture.height];
    if (swapped) [x, y, width, height] = [y, x, height, width];
    if (flips & TILE_FLIP.x) x = 1 - x - width;
    if (flips & TILE_FLIP.y) y = 1 - y - height;
    return {
      x: (area.x + x * across) / layer.tileWidth,
      y: (area.y + area.height - down + y * down) / layer.tileHeight,
      width: width * across / layer.tileWidth,
      height: height * down / layer.tileHeight,
    };
  });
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
): SolidTiles[] {
  const info = layer.info as TileLayerInfo, rules: SolidTiles[] = [];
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

/** The parts of a wall, for an object on a layer that a filter names. */
export function wallOf(
  filters: readonly Filter[],
  { object, layer }: LevelObject,
): Part[] | undefined {
  const filter = filters.findLast((each) =>
    each.layer !== undefined && each.value === undefined && !each.shapes && isOn(each, layer) &&
    matches(each, layer, [object.class], object.properties)
  );
  const { shape, x, y, width, height, rotation } = object;
  if (!filter || shape === "point" || shape === "text") return undefined;
  if (shape !== "rectangle" || rotation) {
    throw new Error(
      `layer ${describe(layer.name)}, object ${object.id}: a ${
        rotation ? "turned " : ""
      }${shape} ` +
        "cannot be solid, since slopes are not supported: use upright rectangles",
    );
  }
  const { oneWay, collisionLayer = 1 } = filter;
  if (!width || !height) return undefined;
  return [Position.at(x, y), Body({ width, height, oneWay, layer: collisionLayer, mask: 0 })];
}
