import { Body, RESPONSES } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import { type Id, NO_ENTITY } from "../../src/core/entity.ts";
import { publish } from "../../src/core/events.ts";
import { query, write } from "../../src/core/query.ts";
import { derived, STATE } from "../../src/core/state.ts";
import { onLoop, toCells, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { groupMovers } from "../../src/space/groups.ts";
import { MAX_RELATIVE_SPEED } from "../../src/space/impact.ts";
import type { Mover } from "../../src/space/mover.ts";
import { type Arena, sweepGroup } from "../../src/space/sweep.ts";
import { bodyHash, createFieldHash, scratchIds } from "./box_index.ts";
import { needsPathSegments, PathSegment } from "./path_segments.ts";
import { noteSweep } from "./sweep_reminder.ts";

const fields = {
  entity: "entity",
  other: "entity",
  normalX: "i8",
  normalY: "i8",
  x: "cells",
  y: "cells",
} as const;

/**
 * A swept body met `other`, or a solid edge of the field if that is `NO_ENTITY`. The normal points
 * out of `other`, and (x, y) is the body's position at that moment.
 */
export const Contact: EventType<typeof fields> = defineEvent("Contact", fields);

const MAX_CELLS_A_TICK = Math.floor(MAX_RELATIVE_SPEED / 2 / UNITS_PER_CELL / 1000) * 1000;

const moving = query(write(Position), write(Velocity), Body);

/** A body that no edge will stop may fall for ever, so it is held to the top speed and not refused. */
function heldSpeed(speed: number, passes: boolean, lowOpen: boolean, highOpen: boolean): number {
  const most = MAX_CELLS_A_TICK * UNITS_PER_CELL,
    endless = passes || (speed < 0 ? lowOpen : highOpen);
  return endless ? Math.max(-most, Math.min(most, speed)) : speed;
}

function moversOf(world: World): Mover[] {
  const { registry } = world[STATE], { open } = world.field, movers: Mover[] = [];
  const position = registry.columns(Position),
    velocity = registry.columns(Velocity),
    body = registry.columns(Body);
  for (const id of registry.select(moving.terms).ids) {
    const response = RESPONSES[body.response[id]];
    if (response === "none") continue;
    let vx = velocity.xUnits[id], vy = velocity.yUnits[id];
    // Revision 1 refused these too.
    if (world.revision > 1) {
      vx = heldSpeed(vx, response === "pass", open.left, open.right);
      vy = heldSpeed(vy, response === "pass", open.top, open.bottom);
    }
    if (body.cell[id]) {
      throw new Error(
        `Entity ${registry.entityOf(id)} has a cell Body, which cannot have a response`,
      );
    }
    if (toCells(Math.max(Math.abs(vx), Math.abs(vy))) > MAX_CELLS_A_TICK) {
      throw new RangeError(
        `Entity ${
          registry.entityOf(id)
        } is too fast to sweep: the most is ${MAX_CELLS_A_TICK} cells a tick`,
      );
    }
    movers.push({
      id,
      response,
      vx,
      vy,
      dx: vx,
      dy: vy,
      x: position.xUnits[id],
      y: position.yUnits[id],
      width: body.widthUnits[id],
      height: body.heightUnits[id],
      layer: body.layer[id],
      mask: body.mask[id],
      oneWay: body.oneWay[id] !== 0,
      near: [],
      hits: 0,
      blocked: 0,
      walled: 0,
      pinned: 0,
      squeezed: 0,
      pushX: undefined,
      pushY: undefined,
    });
  }
  return movers;
}

function arenaOf(world: World): Arena {
  const { registry } = world[STATE],
    logsSegments = needsPathSegments(world),
    bodies = bodyHash(world);
  const { layer, response, oneWay } = registry.columns(Body),
    velocities = registry.store(Velocity.definition);
  return {
    field: world.field,
    revision: world.revision,
    bodies,
    stillLayer: (id) => response[id] && velocities.holds(id) ? 0 : layer[id],
    isOneWay: (id) => oneWay[id] !== 0,
    onSegment({ id, x, y }, dx, dy): void {
      if (logsSegments && (dx || dy)) {
        publish(world, PathSegment.definition, { entity: registry.entityOf(id), x, y, dx, dy });
      }
    },
    onTouch({ mover, otherId, normalX, normalY }): void {
      publish(world, Contact.definition, {
        entity: registry.entityOf(mover.id),
        other: otherId ? registry.entityOf(otherId) : NO_ENTITY,
        normalX,
        normalY,
        x: toCells(onLoop(mover.x, bodies.spanX)),
        y: toCells(onLoop(mover.y, bodies.spanY)),
      });
    },
  };
}

/**
 * Moves each body that has a `response` and a velocity along its whole path, so that it passes
 * through nothing unnoticed, and reports each {@link Contact}.
 */
export function sweep(world: World): void {
  noteSweep(world);
  const movers = moversOf(world), arena = arenaOf(world);
  for (const group of groupMovers(movers, derived(world, createFieldHash))) {
    sweepGroup(group, arena, scratchIds(world));
  }
  world.columns(moving, (_, position, velocity) => {
    for (const mover of movers) {
      const id = mover.id as Id;
      position.xUnits[id] = onLoop(mover.x, arena.bodies.spanX);
      position.yUnits[id] = onLoop(mover.y, arena.bodies.spanY);
      velocity.xUnits[id] = mover.vx;
      velocity.yUnits[id] = mover.vy;
    }
  });
}
