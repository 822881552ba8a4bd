import { Body } from "../../components/body.ts";
import { type Component, defineComponent } from "../../src/core/component.ts";
import { describe } from "../../src/core/describe.ts";
import { isInUse } from "../../src/core/in_use.ts";
import { STATE } from "../../src/core/state.ts";
import { toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Arena } from "../../src/space/arena.ts";
import type { MoverTable } from "../../src/space/mover_table.ts";
import { scratchIds } from "../collision/box_index.ts";
import { type SweepStage, sweepStages } from "../collision/sweep_hooks.ts";
import { solids } from "../tiles/solid_hook.ts";
import { DoorwayPlan, type Obstacle, type Pair } from "./doorways.ts";
import { numberOf, slideAlone } from "./sweep_tools.ts";

const fields = { nudge: "cells" } as const;

/**
 * Makes a body whose response is `"slide"` turn into the first opening of a wall that it is pressed
 * along, alike from every side. Heading straight at a wall, it edges round a corner that it would
 * miss by up to `nudge` cells.
 */
export const CornerSlide: Component<typeof fields> = defineComponent("CornerSlide", fields);

const MAX_NUDGE = 4;

/** What stands still, and blocks a mover from every side, within reach of a place. */
function obstaclesNear(
  world: World,
  movers: MoverTable,
  { bodies, field, isOneWay }: Arena,
  number: number,
  [x, y]: Pair,
  [reachX, reachY]: Pair,
): Obstacle[] {
  const width = movers.size[2 * number], height = movers.size[2 * number + 1];
  const left = x - reachX, top = y - reachY, right = x + width + reachX;
  const bottom = y + height + reachY, { spanX, spanY } = bodies, mask = movers.mask[number];
  const obstacles: Obstacle[] = [];
  const add = (x0: number, y0: number, x1: number, y1: number): void =>
    void obstacles.push([x0 - width, y0 - height, x1, y1]);

  solids.of?.(world)?.eachSolidBox(left, top, right, bottom, mask, add);

  const { layer } = world[STATE].registry.columns(Body), found = scratchIds(world);
  bodies.search(left, top, right - left, bottom - top, found);
  for (const id of found.ids) {
    const other = numberOf(movers, id);
    const moves = other > 0 && (movers.velocity[2 * other] || movers.velocity[2 * other + 1]);
    if (moves || other === number || !(layer[id] & mask) || isOneWay(id)) continue;
    for (const x0 of laps(bodies.x[id], bodies.width[id], left, right, spanX)) {
      for (const y0 of laps(bodies.y[id], bodies.height[id], top, bottom, spanY)) {
        add(x0, y0, x0 + bodies.width[id], y0 + bodies.height[id]);
      }
    }
  }

  const { open } = field, endX = toUnits(field.width), endY = toUnits(field.height);
  if (!open.left && left < 0) add(left, top, 0, bottom);
  if (!open.top && top < 0) add(left, top, right, 0);
  if (!open.right && right > endX) add(endX, top, right, bottom);
  if (!open.bottom && bottom > endY) add(left, endY, right, bottom);
  return obstacles;
}

/** Where a stretch of an axis starts, on each lap on which it lies between `low` and `high`. */
function laps(start: number, size: number, low: number, high: number, span: number): number[] {
  if (!span) return [start];
  const first = start + Math.ceil((low - start - size) / span) * span;
  return Array.from({ length: Math.ceil((high - first) / span) }, (_, lap) => first + lap * span);
}

/** Bodies whose paths turn go first, one by one. The rest of the sweep can still push them. */
const turnCorners: SweepStage = (world, movers, arena, next) => {
  if (!isInUse(world, CornerSlide)) return next(arena);
  const { registry } = world[STATE], { nudgeUnits } = registry.columns(CornerSlide);
  const { place, velocity } = movers, kept = new Map<number, number>();
  for (const id of registry.select([CornerSlide, Body]).ids) {
    const number = numberOf(movers, id), k = 2 * number, nudge = nudgeUnits[id];
    if (nudge < 0 || nudge > toUnits(MAX_NUDGE)) {
      throw new RangeError(
        `The nudge of entity ${registry.entityOf(id)} must be from 0 to ${MAX_NUDGE} cells, ` +
          `not ${describe(toCells(nudge))}`,
      );
    }
    if (movers.response[number] !== "slide" || !(velocity[k] || velocity[k + 1])) continue;
    const own: Pair = [velocity[k], velocity[k + 1]];
    const { steps, turns } = new DoorwayPlan(
      [place[k], place[k + 1]],
      own,
      nudge,
      (from, reach) => obstaclesNear(world, movers, arena, number, from, reach),
    );
    if (!turns) continue;
    for (const axis of [0, 1]) kept.set(k + axis, own[axis]);
    for (const { step, nudges } of steps) {
      // It is swept, and not just put there, so it meets what the plan left out too.
      const { vx, vy } = slideAlone(world, movers, arena, number, ...step);
      [vx, vy].forEach((speed, axis) => {
        if (step[axis] && !nudges) kept.set(k + axis, speed && own[axis]);
      });
    }
    velocity[k] = velocity[k + 1] = 0;
  }
  next(arena);
  for (const [k, speed] of kept) movers.velocity[k] ||= speed;
};

sweepStages[1] = turnCorners;
