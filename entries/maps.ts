/**
 * Tiled and LDtk maps: their layers, their pictures, and entities from their objects.
 *
 * @module
 */
export type { MapProperties, MapValue } from "../src/maps/map.ts";
export { drawMaps } from "../systems/maps/draw_maps.ts";
export { loadLevels, loadMap } from "../systems/maps/load.ts";
export { type MapRenames, renameInSave } from "../systems/maps/renames.ts";
export type {
  MapLayer,
  MapLevel,
  MapObject,
  MapTile,
  PlaceOptions,
  Spawner,
  TileChoice,
  TileFilter,
} from "../systems/maps/types.ts";
