export { GridMover } from "../../components/grid_mover.ts";
export type { Path } from "../../systems/paths/a_star.ts";
export type { DistanceField } from "../../systems/paths/distance_field.ts";
export {
  CellReached,
  gridMovement,
  type GridMovementOptions,
} from "../../systems/paths/grid_movement.ts";
export type { Place } from "../../systems/paths/place.ts";
export {
  defineTerrain,
  type PathOptions,
  type SearchOptions,
  type Terrain,
  type TerrainOptions,
} from "../../systems/paths/terrain.ts";
