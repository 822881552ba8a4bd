export type { TilePlace } from "../../src/space/cells/solid_cells.ts";
export { setSolid, solidAt, TileSolids } from "../../systems/tiles/solid.ts";
export { TileBlocked, TileContact } from "../../systems/tiles/solid_events.ts";
export type { SolidTiles } from "../../systems/tiles/solid_rules.ts";
