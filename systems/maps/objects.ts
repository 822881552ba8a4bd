import { Animation } from "../../components/animation.ts";
import { Sprite } from "../../components/sprite.ts";
import type { Part } from "../../src/core/component.ts";
import type { Point, Rect } from "../../src/core/geometry.ts";
import { cos, sin } from "../../src/core/math.ts";
import { type ObjectInfo, TILE_NUMBER } from "../../src/maps/map.ts";
import { MAX_TILE, TILE_FLIP } from "../../src/render/tiles/tile.ts";
import type { MapArt } from "./art.ts";
import { type LevelLayer, toTile } from "./layers.ts";
import type { MapObject } from "./types.ts";

/** An object, with what is needed to draw it. */
export interface LevelObject {
  readonly object: MapObject;
  readonly layer: LevelLayer;
  readonly opacity: number;
  /** Its tile with flips, and the cells that this covers before it is turned about its middle. */
  readonly picture?: Rect & { readonly tile: number };
}

/** What `objects` calls it. */
export function kindOf(object: MapObject): string {
  return object.class || object.name;
}

export function toObject(info: ObjectInfo, layer: LevelLayer, cellSize: number): LevelObject {
  const { id, name, shape, rotation, text, properties, origin, tile } = info;
  const pivot = { x: origin.x * info.width, y: origin.y * info.height }, { offset } = layer.info;
  const [across, down] = rotation ? [cos(rotation), sin(rotation)] : [1, 0];
  /** From pixels in its box to cells of the field. */
  const toField = ({ x, y }: Point): Point => {
    const dx = x - pivot.x, dy = y - pivot.y;
    return {
      x: (offset.x + info.x + pivot.x + dx * across - dy * down) / cellSize,
      y: (offset.y + info.y + pivot.y + dx * down + dy * across) / cellSize,
    };
  };
  const toBox = (area: Rect): Rect => {
    const width = area.width / cellSize, height = area.height / cellSize;
    if (!rotation) return { ...toField(area), width, height };
    const middle = toField({ x: area.x + area.width / 2, y: area.y + area.height / 2 });
    return { x: middle.x - width / 2, y: middle.y - height / 2, width, height };
  };
  const object: MapObject = {
    ...toBox({ ...info, x: 0, y: 0 }),
    id,
    name,
    class: info.class,
    layer: layer.name,
    spriteLayer: layer.spriteLayer,
    shape,
    rotation,
    visible: info.visible && layer.info.visible,
    points: info.points.map(toField),
    text,
    tile: tile ? tile.cell & TILE_NUMBER : 0,
    properties,
  };
  const picture = tile && { ...toBox(tile.area), tile: toTile(tile.cell) };
  return { object, layer, opacity: info.opacity, picture };
}

/** The parts that show an object's tile as the editor does. */
export function spriteParts(
  { object, layer, opacity, picture }: LevelObject,
  art: MapArt,
  ticksPerSecond: number,
): Part[] {
  if (!picture || !object.visible) return [];
  const number = picture.tile & MAX_TILE, { frames } = art.file.tiles.get(number)!;
  const flipX = !!(picture.tile & TILE_FLIP.x), flipY = !!(picture.tile & TILE_FLIP.y);
  // A sprite has no diagonal flip, but a mirrored quarter turn is the same.
  const swapped = picture.tile & TILE_FLIP.diagonal;
  const width = swapped ? picture.height : picture.width;
  const height = swapped ? picture.width : picture.height;
  const sprite = Sprite(art.tiles.get(number)!.sprite, {
    width,
    height,
    offsetX: picture.x - object.x + (picture.width - width) / 2,
    offsetY: picture.y - object.y + (picture.height - height) / 2,
    rotation: object.rotation + (swapped ? Math.PI / 2 : 0),
    flipX: swapped ? flipY : flipX,
    flipY: swapped ? !flipX : flipY,
    tint: layer.info.tint,
    alpha: layer.info.opacity * opacity,
  });
  if (frames.length < 2) return [sprite];
  const seconds = frames.reduce((sum, frame) => sum + frame.milliseconds, 0) / frames.length / 1000;
  const every = Math.max(1, Math.min(0xffff, Math.round(seconds * ticksPerSecond)));
  return [sprite, Animation({ every })];
}
