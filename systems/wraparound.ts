import { Body } from "../components/body.ts";
import { Position } from "../components/position.ts";
import { Velocity } from "../components/velocity.ts";
import { defineEvent, type EventType } from "../src/core/component.ts";
import type { Id } from "../src/core/entity.ts";
import { type Edge, EDGES } from "../src/core/field.ts";
import { type Ids, query, write } from "../src/core/query.ts";
import { STATE } from "../src/core/state.ts";
import { cellOfUnits, modulo, UNITS_PER_CELL } from "../src/core/units.ts";
import { publish, type World } from "../src/core/world.ts";

const fields: { readonly entity: "entity"; readonly edge: typeof EDGES } = {
  entity: "entity",
  edge: EDGES,
};

/** A moving entity was held back by a solid edge of the field. */
export const EdgeHit: EventType<typeof fields> = defineEvent("EdgeHit", fields);

const moving = query(write(Position), Velocity);

interface Axis {
  readonly span: number;
  readonly low: Edge;
  readonly high: Edge;
  readonly size: "widthUnits" | "heightUnits";
}

/**
 * Applies the field's edges to whatever has a velocity; list it after `movement`. An open edge
 * leads to the opposite side, in the way that `field.crossing` says. A solid edge holds the
 * entity's body (or one cell, if it has none) inside, and reports {@link EdgeHit}.
 */
export function wraparound(world: World): void {
  const { width, height, open, crossing } = world.field;
  const across: Axis = {
    span: width * UNITS_PER_CELL,
    low: "left",
    high: "right",
    size: "widthUnits",
  };
  const down: Axis = {
    span: height * UNITS_PER_CELL,
    low: "top",
    high: "bottom",
    size: "heightUnits",
  };
  // Short of these limits no edge applies. Beside a solid edge that depends on the entity's size.
  const limitX = crossing === "seamless" && open.right ? across.span : 0;
  const limitY = crossing === "seamless" && open.bottom ? down.span : 0;

  world.columns(moving, (ids, { xUnits: x, yUnits: y }, velocity) => {
    for (let i = -1; (i = nextOutside(ids, i + 1, x, y, limitX, limitY)) < ids.length;) {
      const id = ids[i];
      x[id] = settle(world, id, across, x[id], velocity.xUnits[id]);
      y[id] = settle(world, id, down, y[id], velocity.yUnits[id]);
    }
  });
}

type Places = { readonly [id: Id]: number };

/** The scan is a function apart because a loop with no call in it runs about twice as fast. */
function nextOutside(
  ids: Ids,
  start: number,
  x: Places,
  y: Places,
  limitX: number,
  limitY: number,
): number {
  for (let i = start; i < ids.length; i++) {
    const id = ids[i];
    // As unsigned numbers, those below 0 are beyond the limit too.
    if (x[id] >>> 0 >= limitX || y[id] >>> 0 >= limitY) return i;
  }
  return ids.length;
}

function settle(world: World, id: Id, axis: Axis, place: number, speed: number): number {
  const { span, low, high } = axis, { open, crossing } = world.field;
  if (crossing === "border") {
    const before = place - speed, last = span - UNITS_PER_CELL;
    if (before < 0 && open[low]) return speed > 0 ? 0 : last;
    if (before >= span && open[high]) return speed < 0 ? last : 0;
  } else if (place < 0 ? open[low] : place >= span && open[high]) return modulo(place, span);

  // Only what heads outward is held, or a solid edge would catch what wraps in over it.
  const edge = speed < 0 ? low : high;
  if (speed === 0 || open[edge]) return place;
  const { registry } = world[STATE], body = registry.columns(Body);
  const hasBody = registry.store(Body.definition).holds(id);
  // A swept body that the edge could block has met it already.
  if (hasBody && body.response[id] > 1) return place;
  const last = span - (hasBody ? body[axis.size][id] : UNITS_PER_CELL);
  const corner = hasBody && body.cell[id] ? cellOfUnits(place) * UNITS_PER_CELL : place;
  if (speed < 0 ? corner >= 0 : corner <= last) return place;
  publish(world, EdgeHit.definition, { entity: world.entityOf(id), edge });
  return speed < 0 ? 0 : last;
}
