import { ALL_LAYERS, Body, RESPONSES } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import { type Id, NO_ENTITY } from "../../src/core/entity.ts";
import { eventsOf, publish, publishLazily } from "../../src/core/events.ts";
import { loopSpans } from "../../src/core/field.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { query, write } from "../../src/core/query.ts";
import { derived, STATE } from "../../src/core/state.ts";
import { onLoop, toCells, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Arena } from "../../src/space/arena.ts";
import { MAX_RELATIVE_SPEED } from "../../src/space/impact.ts";
import type { MoverTable } from "../../src/space/mover_table.ts";
import { shapes } from "../../src/space/shapes/hook.ts";
import { Sweeper } from "../../src/space/sweeper.ts";
import { solids } from "../tiles/solid_hook.ts";
import type { Solids } from "../tiles/solid_world.ts";
import { bodyHash } from "./box_index.ts";
import { ContactLog } from "./contact_log.ts";
import { needsPathSegments, PathSegment } from "./path_segments.ts";
import { sweepStages } from "./sweep_hooks.ts";

const fields = {
  entity: "entity",
  other: "entity",
  normalX: "i8",
  normalY: "i8",
  x: "cells",
  y: "cells",
} as const;

/**
 * A swept body met `other`, or a solid tile or edge of the field if that is `NO_ENTITY`. The normal
 * points out of `other`, and (x, y) is the body's position at that moment.
 */
export const Contact: EventType<typeof fields> = defineEvent("Contact", fields);

const MAX_CELLS_A_TICK = Math.floor(MAX_RELATIVE_SPEED / 2 / UNITS_PER_CELL / 1000) * 1000;

const moving = query(write(Position), write(Velocity), Body);

/** A body that no edge will stop may fall for ever, so it is held to the top speed and not refused. */
function heldSpeed(speed: number, passes: boolean, lowOpen: boolean, highOpen: boolean): number {
  const most = MAX_CELLS_A_TICK * UNITS_PER_CELL, held = Math.max(-most, Math.min(most, speed));
  return passes || (speed < 0 ? lowOpen : highOpen) ? held : speed;
}

function readMovers(world: World, movers: MoverTable): void {
  const { registry } = world[STATE], { open } = world.field;
  const position = registry.columns(Position),
    velocity = registry.columns(Velocity),
    body = registry.columns(Body);
  const { ids } = registry.select(moving.terms);
  movers.reset(ids.length);
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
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
    const number = ++movers.count, x = 2 * number, y = x + 1;
    movers.id[number] = id;
    movers.response[number] = response;
    movers.layer[number] = body.layer[id];
    movers.mask[number] = body.mask[id];
    movers.oneWay[number] = body.oneWay[id];
    movers.place[x] = position.xUnits[id];
    movers.place[y] = position.yUnits[id];
    movers.size[x] = body.widthUnits[id];
    movers.size[y] = body.heightUnits[id];
    movers.velocity[x] = vx;
    movers.velocity[y] = vy;
  }
}

function arenaOf(world: World, movers: MoverTable, log: ContactLog, tiles?: Solids): Arena {
  const { registry } = world[STATE],
    logsSegments = needsPathSegments(world),
    bodies = bodyHash(world),
    shaped = shapes.of?.(world, Body);
  const { layer, response, oneWay } = registry.columns(Body),
    velocities = registry.store(Velocity.definition);
  return {
    field: world.field,
    revision: world.revision,
    bodies,
    cells: tiles?.beginSweep(),
    stillLayers: world.count(Position, Body) > movers.count ? ALL_LAYERS : 0,
    stillLayer: (id) => response[id] && velocities.holds(id) ? 0 : layer[id],
    isOneWay: (id) => oneWay[id] !== 0,
    onSegment(id, x, y, dx, dy): void {
      if (logsSegments && (dx || dy)) {
        if (shaped) x -= shaped.offsetX(id), y -= shaped.offsetY(id);
        publish(world, PathSegment.definition, { entity: registry.entityOf(id), x, y, dx, dy });
      }
    },
    onContact(id, otherId, normalX, normalY, x, y): void {
      if (shaped) x -= shaped.offsetX(id), y -= shaped.offsetY(id);
      if (otherId < 0) tiles!.noteContact(id, otherId, normalX, normalY, x, y);
      const other = otherId > 0 ? registry.entityOf(otherId) : NO_ENTITY;
      log.add(
        registry.entityOf(id),
        other,
        normalX,
        normalY,
        onLoop(x, bodies.spanX),
        onLoop(y, bodies.spanY),
      );
    },
  };
}

function sweepFrom(stage: number, world: World, sweeper: Sweeper, arena: Arena): void {
  if (stage === sweepStages.length) return sweeper.sweep(arena);
  const next = (inner: Arena): void => sweepFrom(stage + 1, world, sweeper, inner);
  const option = sweepStages[stage];
  if (option) option(world, sweeper.movers, arena, next);
  else next(arena);
}

const createSweeper = ({ field }: World): Sweeper => new Sweeper(...loopSpans(field));
const createLog = (): ContactLog => new ContactLog();

/**
 * Moves each body that has a `response` and a velocity along its whole path, so that it passes
 * through nothing unnoticed, and reports each {@link Contact}.
 */
export function sweep(world: World): void {
  QUADRILLE_DEV: noteRun(world, "sweep");
  const sweeper = derived(world, createSweeper),
    { movers } = sweeper,
    log = derived(world, createLog);
  readMovers(world, movers);
  // What is swept is the box, which may be offset from the position.
  const shaped = shapes.of?.(world, Body);
  shaped?.shift(movers, 1);
  // An earlier sweep in this tick may have left its contacts in the log.
  eventsOf(world[STATE], Contact.definition);
  log.clear();
  const tiles = solids.of?.(world);
  const arena = arenaOf(world, movers, log, tiles), { spanX, spanY } = arena.bodies;
  sweepFrom(0, world, sweeper, arena);
  shaped?.shift(movers, -1);
  tiles?.endSweep();
  if (!log.isEmpty) publishLazily(world, Contact.definition, () => log.toEvents());
  world.columns(moving, (_, position, velocity) => {
    for (let number = 1; number <= movers.count; number++) {
      const id = movers.id[number] as Id;
      position.xUnits[id] = onLoop(movers.place[2 * number], spanX);
      position.yUnits[id] = onLoop(movers.place[2 * number + 1], spanY);
      velocity.xUnits[id] = movers.velocity[2 * number];
      velocity.yUnits[id] = movers.velocity[2 * number + 1];
    }
  });
}
