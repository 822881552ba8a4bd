export type {
  DecorLayerLook,
  ImageLayerLook,
  LayerLook,
  LayerStyle,
  PlacedTile,
  TileFrame,
  TileLayerLook,
  TileLook,
  Tileset,
  TileSource,
} from "../../src/render/tiles/looks.ts";
export type { TileDrawing } from "../../src/render/look.ts";
export { drawTiles } from "../../systems/tiles/draw_tiles.ts";
export { TILE_FLIP } from "../../src/render/tiles/tile.ts";
export {
  type TileLayer,
  type TileLayerOptions,
  type TileLayers,
  tileLayers,
} from "../../systems/tiles/tile_layers.ts";
