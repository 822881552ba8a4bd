/**
 * Tiled and LDtk maps: their layers, their pictures, and entities from their objects.
 *
 * @module
 */
export type { MapProperties, MapValue } from "../src/maps/map.ts";
export { drawMaps, loadLevels, loadMap } from "../systems/maps/load.ts";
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
