import { checkInteger, describe, unknownName } from "./describe.ts";
import { MAX_CELLS } from "./schema.ts";
import { UNITS_PER_CELL } from "./units.ts";

/** One side of the field. */
export type Edge = "top" | "right" | "bottom" | "left";

export const EDGES = ["top", "right", "bottom", "left"] as const;

/** Describes the playing field. */
export interface FieldOptions {
  /** In whole cells. */
  readonly width: number;
  /** In whole cells. */
  readonly height: number;
  /** The edges that lead to the opposite side: all, or those named. The others are solid. */
  readonly wrap?: boolean | readonly Edge[];
  /**
   * How open edges are crossed. `"seamless"`, the default, joins them and keeps the remainder of
   * the step. With `"border"`, a thing spends one tick outside, then lands on a whole cell.
   */
  readonly crossing?: "seamless" | "border";
}

/** The playing field. */
export interface Field {
  readonly width: number;
  readonly height: number;
  readonly open: Readonly<Record<Edge, boolean>>;
  readonly crossing: "seamless" | "border";
  /** @internal Whether a box can straddle the left and right edges. */
  readonly joinedX: boolean;
  /** @internal Whether a box can straddle the top and bottom edges. */
  readonly joinedY: boolean;
}

/** @internal The lengths, in units, of the axes that loop; 0 for one that does not. */
export function loopSpans({ width, height, joinedX, joinedY }: Field): [x: number, y: number] {
  return [joinedX ? width * UNITS_PER_CELL : 0, joinedY ? height * UNITS_PER_CELL : 0];
}

function checkCrossings(edges: readonly Edge[], crossing: string): void {
  if (!Array.isArray(edges)) {
    throw new TypeError(
      `field.wrap must be true, false or a list of edges, not ${describe(edges)}`,
    );
  }
  for (const edge of edges) if (!EDGES.includes(edge)) throw unknownName("edge", edge, EDGES);
  if (crossing !== "seamless" && crossing !== "border") {
    throw unknownName("field.crossing", crossing, ["seamless", "border"]);
  }
}

export function createField(
  { width, height, wrap = false, crossing = "seamless" }: FieldOptions,
): Field {
  const edges = wrap === true ? EDGES : wrap || [];
  QUADRILLE_DEV: checkCrossings(edges, crossing);
  const [top, right, bottom, left] = EDGES.map((edge) => edges.includes(edge));
  return {
    width: checkInteger("field.width", width, 1, MAX_CELLS),
    height: checkInteger("field.height", height, 1, MAX_CELLS),
    open: { top, right, bottom, left },
    crossing,
    joinedX: crossing === "seamless" && (left || right),
    joinedY: crossing === "seamless" && (top || bottom),
  };
}
