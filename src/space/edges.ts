// What bounds a mover other than bodies: the field's solid edges, and the limit of positions.
import type { Field } from "../core/field.ts";
import { MAX_CELLS } from "../core/schema.ts";
import { UNITS_PER_CELL } from "../core/units.ts";
import type { Impact } from "./impact.ts";
import type { Mover } from "./mover.ts";

export const LIMIT = MAX_CELLS * UNITS_PER_CELL;

type Visit = (impact: Impact) => void;

/** The gap to the solid edge ahead, which is infinite if that way is open. */
function gapToEdge(
  place: number,
  size: number,
  rest: number,
  cells: number,
  loops: boolean,
  open: boolean,
): number {
  if (open) return Infinity;
  const span = cells * UNITS_PER_CELL;
  // Where the opposite edge is open, the solid one comes round again on every lap.
  if (rest < 0) return Math.max(0, place - (loops ? Math.floor(place / span) * span : 0));
  return Math.max(0, (loops ? Math.ceil((place + size) / span) * span : span) - place - size);
}

function visitWalls({ dx, dy }: Mover, gapX: number, gapY: number, visit: Visit): void {
  const offer = (gap: number, speed: number, normalX: number, normalY: number): void => {
    if (gap < speed) visit({ time: gap / speed, gap, speed, normalX, normalY, inside: false });
  };
  offer(gapX, Math.abs(dx), -Math.sign(dx), 0);
  offer(gapY, Math.abs(dy), 0, -Math.sign(dy));
}

/** Visits a mover's impacts on the solid edges of the field. */
export function eachEdgeImpact(mover: Mover, field: Field, visit: Visit): void {
  const { x, y, width, height, dx, dy } = mover, { open } = field;
  visitWalls(
    mover,
    gapToEdge(x, width, dx, field.width, field.joinedX, dx < 0 ? open.left : open.right),
    gapToEdge(y, height, dy, field.height, field.joinedY, dy < 0 ? open.top : open.bottom),
    visit,
  );
}

/** Visits the moments at which a mover's position would leave the range that can be stored. */
export function eachLimitImpact(mover: Mover, field: Field, visit: Visit): void {
  const gap = (place: number, rest: number, loops: boolean): number =>
    loops ? Infinity : Math.max(0, LIMIT - place * Math.sign(rest));
  const { x, y, dx, dy } = mover;
  visitWalls(mover, gap(x, dx, field.joinedX), gap(y, dy, field.joinedY), visit);
}
