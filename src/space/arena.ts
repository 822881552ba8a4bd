import type { Field } from "../core/field.ts";
import type { SweptCells } from "./cells/swept_cells.ts";
import type { SpatialHash } from "./spatial_hash.ts";

/**
 * The `otherId` of a touch on the limit of positions. That of an edge of the field is 0, and those
 * of solid cells are lower than this.
 */
export const AT_LIMIT = -1;

/** Where movers are swept, and who hears of it. Lengths are in units. */
export interface Arena {
  readonly field: Field;
  readonly revision: number;
  readonly bodies: SpatialHash;
  readonly cells?: SweptCells;
  /** Holds every layer that a still body is on. */
  readonly stillLayers: number;
  /** The layer bits of a body that stands still in this tick, and 0 for a mover. */
  stillLayer(id: number): number;
  isOneWay(id: number): boolean;
  /** Whether a mover passes through another body in this sweep, whatever its mask. */
  ignores?(id: number, otherId: number): boolean;
  /** Called for each straight stretch of a mover's path, from (x, y) by (dx, dy). */
  onSegment(id: number, x: number, y: number, dx: number, dy: number): void;
  /** Called with the place of the mover at the contact. */
  onContact(
    id: number,
    otherId: number,
    normalX: number,
    normalY: number,
    x: number,
    y: number,
  ): void;
}
