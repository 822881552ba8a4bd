import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import { withRoom } from "../../src/core/arrays.ts";
import type { RawColumns } from "../../src/core/registry.ts";
import { derived, STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { logSegment, needsPathSegments } from "../collision/path_segments.ts";
import { isPastLimit, stopAtLimit } from "./position_limit.ts";
import {
  bodies,
  bodiless,
  createEdgeCandidates,
  type EdgeCandidates,
  isOutside,
} from "./edge_candidates.ts";

import { systemRoles } from "../logic/system_roles.ts";

type Vectors = RawColumns<typeof Position.definition.schema>;

/** Adds each entity's velocity to its position. A body with a `response` is left to `sweep`. */
export function movement(world: World): void {
  const { registry } = world[STATE], selection = registry.select(bodiless.terms);
  const candidates = derived(world, createEdgeCandidates);
  candidates.ids = withRoom(candidates.ids, selection.ids.length);
  candidates.count = moveRuns(
    selection.runs,
    registry.columns(Position),
    registry.columns(Velocity),
    candidates,
  );
  // Anything past the position limit is outside the field, so only the candidates need checking.
  const { xUnits: x, yUnits: y } = registry.columns(Position);
  for (let i = 0; i < candidates.count; i++) {
    const id = candidates.ids[i];
    if (isPastLimit(x[id], y[id])) stopAtLimit(world, id);
  }
  selection.markWritten();
  moveBodies(world);
  candidates.since.clear();
}

systemRoles.set(movement, "movement");

/**
 * Moves the entities, notes those that an edge may apply to, and returns how many it noted. A loop
 * over runs of consecutive ids takes a third less time than one over a list of ids.
 */
function moveRuns(
  runs: Uint32Array,
  position: Vectors,
  velocity: Vectors,
  { ids, limits }: EdgeCandidates,
): number {
  const x = position.xUnits as Int32Array, y = position.yUnits as Int32Array;
  const { xUnits: speedX, yUnits: speedY } = velocity, lastX = limits[0] | 0, lastY = limits[1] | 0;
  let count = 0;
  for (let run = 0; run < runs.length; run += 2) {
    for (let id = runs[run] | 0, end = runs[run + 1] | 0; id < end; id++) {
      if (isOutside(x[id] = x[id] + speedX[id] | 0, y[id] = y[id] + speedY[id] | 0, lastX, lastY)) {
        ids[count++] = id;
      }
    }
  }
  return count;
}

function moveBodies(world: World): void {
  const logsSegments = needsPathSegments(world);
  world.columns(
    bodies,
    (ids, { xUnits: x, yUnits: y }, { xUnits: speedX, yUnits: speedY }, body) => {
      const { response, widthUnits: width, heightUnits: height } = body;
      for (let i = 0; i < ids.length; i++) {
        const id = ids[i], dx = speedX[id], dy = speedY[id];
        if (response[id]) continue;
        // Only a step longer than the body could jump over a trigger, so only that is logged.
        if (logsSegments && (Math.abs(dx) > width[id] || Math.abs(dy) > height[id])) {
          logSegment(
            world,
            world.entityOf(id),
            [x[id], y[id], x[id] + dx, y[id] + dy],
            body.cell[id] === 1,
          );
        }
        x[id] += dx;
        y[id] += dy;
        if (isPastLimit(x[id], y[id])) stopAtLimit(world, id);
      }
    },
  );
}
