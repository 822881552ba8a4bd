// How systems reach offsets and circles without importing them, so that a game with none carries none.
import type { Changes } from "../../core/changes.ts";
import type { ComponentType } from "../../core/component.ts";
import type { Store } from "../../core/store.ts";
import type { World } from "../../core/world.ts";
import type { MovingBox } from "../impact.ts";
import type { MoverTable } from "../mover_table.ts";
import type { PairList } from "../pair_list.ts";
import type { Meeting, Ray } from "../ray.ts";

/** The shapes of a world's bodies, or of its triggers. Entities are ids, and lengths are in units. */
export interface Shapes {
  readonly store: Store;
  offsetX(id: number): number;
  offsetY(id: number): number;
  isRound(id: number): boolean;
  /** By id: the corners of the boxes of `ids`, but for `cell` bodies. Valid until the next call. */
  corners(ids: Uint32Array): [x: Int32Array, y: Int32Array];
  /** Drops the pairs whose boxes overlap but whose shapes do not. */
  narrow(pairs: PairList): void;
  /** Turns the movers' positions into the corners of their boxes, with 1, or back, with -1. */
  shift(movers: MoverTable, way: 1 | -1): void;
  /** Whether two shapes overlap, given that their boxes do. Each is a circle if it is `round`. */
  overlap(a: MovingBox, aRound: boolean, b: MovingBox, bRound: boolean): boolean;
  /** Whether `a` overlaps `b` anywhere on its path. At least one of them is round. */
  crosses(a: MovingBox, aRound: boolean, b: MovingBox, bRound: boolean): boolean;
  /** Where a ray meets a body in `box`. */
  meet(ray: Ray, box: MovingBox, id: number): Meeting | undefined;
}

/**
 * systems/collision/shapes.ts fills this on being loaded. Both give `undefined` while no entity has
 * a shape for `component`, which is `Body` or `Trigger`.
 */
export const shapes: {
  of?(world: World, component: ComponentType): Shapes | undefined;
  /** Call the result before each look at `changes`, which then hears of shapes too. */
  watch?(world: World, component: ComponentType, changes: Changes): () => Shapes | undefined;
} = {};
