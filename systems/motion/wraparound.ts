import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import { withRoom } from "../../src/core/arrays.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import type { Id } from "../../src/core/entity.ts";
import { publish } from "../../src/core/events.ts";
import { type Edge, EDGES } from "../../src/core/field.ts";
import { type Query, query, write } from "../../src/core/query.ts";
import { derived, STATE } from "../../src/core/state.ts";
import { cellOfUnits, modulo, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { shapes } from "../../src/space/shapes/hook.ts";
import {
  bodies,
  bodiless,
  createEdgeCandidates,
  type EdgeCandidates,
  isOutside,
  type Limits,
} from "./edge_candidates.ts";
import { systemRoles } from "../logic/system_roles.ts";

const fields: { readonly entity: "entity"; readonly edge: typeof EDGES } = {
  entity: "entity",
  edge: EDGES,
};

/** A moving entity was held back by a solid edge of the field. */
export const EdgeHit: EventType<typeof fields> = defineEvent("EdgeHit", fields);

const EVERYWHERE: Limits = [-1, -1];

const moving = query(write(Position), Velocity);

interface Axis {
  readonly span: number;
  readonly low: Edge;
  readonly high: Edge;
  /** Whether an edge is solid. The edges then go by a body's box, and not by its position. */
  readonly hasWall: boolean;
  readonly size: "widthUnits" | "heightUnits";
}

/**
 * Applies the field's edges to whatever has a velocity; list it after `movement`. An open edge
 * leads to the opposite side, in the way that `field.crossing` says. A solid edge holds the
 * entity's body (or one cell, if it has none) inside, and reports {@link EdgeHit}.
 */
export function wraparound(world: World): void {
  const [across, down] = derived(world, axesOf), candidates = derived(world, createEdgeCandidates);
  if (candidates.since.any) {
    candidates.count = 0;
    noteCandidates(world, bodiless, candidates.limits, candidates);
  }
  const withNoBody = candidates.count;
  const shaped = shapes.of?.(world, Body), body = world[STATE].registry.store(Body.definition);
  noteCandidates(world, bodies, shaped ? EVERYWHERE : candidates.bodyLimits, candidates);
  if (withNoBody > 0 && candidates.count > withNoBody) {
    candidates.ids.subarray(0, candidates.count).sort();
  }

  world.columns(moving, (_, { xUnits: x, yUnits: y }, velocity) => {
    for (let i = 0; i < candidates.count; i++) {
      const id = candidates.ids[i] as Id;
      const shifts = shaped && body.holds(id);
      const offsetX = shifts && across.hasWall ? shaped.offsetX(id) : 0;
      const offsetY = shifts && down.hasWall ? shaped.offsetY(id) : 0;
      x[id] = applyEdge(world, id, across, x[id] + offsetX, velocity.xUnits[id], offsetX) - offsetX;
      y[id] = applyEdge(world, id, down, y[id] + offsetY, velocity.yUnits[id], offsetY) - offsetY;
    }
  });
}

systemRoles.set(wraparound, "wraparound");

function axesOf({ field }: World): [Axis, Axis] {
  const { left, right, top, bottom } = field.open;
  return [
    {
      span: field.width * UNITS_PER_CELL,
      low: "left",
      high: "right",
      size: "widthUnits",
      hasWall: !(left && right),
    },
    {
      span: field.height * UNITS_PER_CELL,
      low: "top",
      high: "bottom",
      size: "heightUnits",
      hasWall: !(top && bottom),
    },
  ];
}

function noteCandidates(
  world: World,
  { terms }: Query,
  limits: Limits,
  candidates: EdgeCandidates,
): void {
  const { registry } = world[STATE], { ids } = registry.select(terms);
  const { xUnits: x, yUnits: y } = registry.columns(Position);
  const found = candidates.ids = withRoom(candidates.ids, candidates.count + ids.length);
  for (let i = 0, lastX = limits[0], lastY = limits[1]; i < ids.length; i++) {
    if (isOutside(x[ids[i]], y[ids[i]], lastX, lastY)) found[candidates.count++] = ids[i];
  }
}

function applyEdge(
  world: World,
  id: Id,
  axis: Axis,
  place: number,
  speed: number,
  offset: number,
): number {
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
  const corner = hasBody && body.cell[id]
    ? cellOfUnits(place - offset) * UNITS_PER_CELL + offset
    : place;
  if (speed < 0 ? corner >= 0 : corner <= last) return place;
  publish(world, EdgeHit.definition, { entity: world.entityOf(id), edge });
  return speed < 0 ? 0 : last;
}
