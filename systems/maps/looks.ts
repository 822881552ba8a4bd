import { groupBy } from "../../src/core/group.ts";
import type { ImageLayerInfo, LevelInfo } from "../../src/maps/map.ts";
import type { LayerLook, LayerStyle } from "../../src/render/tiles/looks.ts";
import type { MapArt } from "./art.ts";
import type { LevelLayer } from "./layers.ts";
import type { LevelObject } from "./objects.ts";

function styleOf({ info, spriteLayer }: LevelLayer, level: LevelInfo): Required<LayerStyle> {
  const cellSize = level.tileWidth;
  return {
    layer: spriteLayer,
    visible: info.visible,
    alpha: info.opacity,
    tint: info.tint,
    offsetX: info.offset.x / cellSize,
    offsetY: info.offset.y / cellSize,
    parallaxX: info.parallax.x,
    parallaxY: info.parallax.y,
    parallaxOriginX: level.parallaxOrigin.x / cellSize,
    parallaxOriginY: level.parallaxOrigin.y / cellSize,
  };
}

function imageLooks(
  { picture, width, height, repeatX, repeatY }: ImageLayerInfo,
  style: Required<LayerStyle>,
  art: MapArt,
  cellSize: number,
): LayerLook[] {
  if (!picture) return [];
  const scaleX = width / picture.width / cellSize, scaleY = height / picture.height / cellSize;
  return art.addImage(picture, repeatX, repeatY).map((piece) => ({
    ...style,
    image: piece.sprite,
    offsetX: style.offsetX + piece.x * scaleX,
    offsetY: style.offsetY + piece.y * scaleY,
    width: piece.width * scaleX,
    height: piece.height * scaleY,
    repeatX,
    repeatY,
  }));
}

/** A level's looks. `decor` is the objects that have not become entities. */
export function looksOf(
  level: LevelInfo,
  layers: readonly LevelLayer[],
  decor: readonly LevelObject[],
  art: MapArt,
): LayerLook[] {
  const cellSize = level.tileWidth, byLayer = groupBy(decor, ({ layer }) => layer);
  return layers.flatMap((layer): LayerLook[] => {
    const { info } = layer, style = styleOf(layer, level);
    if (info.kind === "image") return imageLooks(info, style, art, cellSize);
    if (info.kind === "tiles") {
      const tileset = art.tileset(info, cellSize), order = level.renderOrder;
      return layer.planes.filter(({ isGrid }) => !isGrid)
        .map(({ name }) => ({ ...style, source: name, tileset, order }));
    }
    // LDtk's entities show a tile only to be told apart in the editor.
    if (art.file.format === "LDtk") return [];
    const tileset = art.tileset(level, cellSize);
    const placed = (byLayer.get(layer) ?? []).flatMap(({ object, picture, opacity }) => {
      if (!picture || !object.visible) return [];
      // The object's place has both offsets in it already, and drawing would add them again.
      const { offsetX = 0, offsetY = 0 } = tileset[object.tile];
      const x = picture.x - offsetX - style.offsetX, y = picture.y - offsetY - style.offsetY;
      return [{ ...picture, x, y, alpha: opacity, rotation: object.rotation }];
    });
    return placed.length > 0 ? [{ ...style, decor: placed, tileset }] : [];
  });
}
