import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import { type Component, defineComponent, type Part } from "../../src/core/component.ts";
import type { Id } from "../../src/core/entity.ts";
import { isInUse } from "../../src/core/in_use.ts";
import { query, write } from "../../src/core/query.ts";
import { STATE } from "../../src/core/state.ts";
import { onLoop } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Arena } from "../../src/space/arena.ts";
import { meet } from "../../src/space/chains.ts";
import type { MoverTable } from "../../src/space/mover_table.ts";
import type { SpatialHash } from "../../src/space/spatial_hash.ts";
import { bodyHash } from "../collision/box_index.ts";
import { movedCarriers, type SweepStage, sweepStages } from "../collision/sweep_hooks.ts";
import { Rides, withinTopSpeed } from "./rides.ts";
import { numberOf, shorterWay } from "./sweep_tools.ts";

const fields = { maxStep: "cells", placed: "bool", lastX: "cells", lastY: "cells" } as const;

/**
 * Makes `sweep` carry whatever stands on this body. A change of its `Position` between two sweeps
 * counts as motion, up to `maxStep` cells on each axis; a longer one carries nothing. The other
 * fields say where the last sweep left it, and `Carrier.at` fills them in ahead of the first.
 */
export const Carrier: Component<typeof fields> & { at(x: number, y: number): Part } = Object.assign(
  // Not "Carrier", which a game may have taken for a component of its own.
  defineComponent("PlatformCarrier", fields, { defaults: { maxStep: 4 } }),
  { at: (x: number, y: number): Part => Carrier({ placed: true, lastX: x, lastY: y }) },
);

const carriers = query(write(Carrier), Position, Body);

/** How far something other than the sweep has moved a carrier, in units. */
function shiftOf(world: World, id: number, { spanX, spanY }: SpatialHash): [x: number, y: number] {
  const { registry } = world[STATE];
  const carrier = registry.columns(Carrier), position = registry.columns(Position);
  if (!carrier.placed[id]) return [0, 0];
  const x = shorterWay(position.xUnits[id] - carrier.lastXUnits[id], spanX);
  const y = shorterWay(position.yUnits[id] - carrier.lastYUnits[id], spanY);
  return Math.max(Math.abs(x), Math.abs(y)) > carrier.maxStepUnits[id] ? [0, 0] : [x, y];
}

/** Adds a body that the sweep would take to stand still, as a mover that nothing holds back. */
function addMover(world: World, movers: MoverTable, { bodies }: Arena, id: number): number {
  const { layer, oneWay } = world[STATE].registry.columns(Body), number = movers.count + 1;
  movers.reset(number);
  movers.count = number;
  movers.id[number] = id;
  movers.response[number] = "pass";
  movers.layer[number] = layer[id];
  movers.mask[number] = 0;
  movers.oneWay[number] = oneWay[id];
  movers.place.set([bodies.x[id], bodies.y[id]], 2 * number);
  movers.size.set([bodies.width[id], bodies.height[id]], 2 * number);
  movers.velocity.set([0, 0], 2 * number);
  return number;
}

/** The step that a carrier has taken already, and that the sweep is to take again. */
function stepTaken(world: World, id: number, swept: boolean, arena: Arena): [number, number] {
  const { registry } = world[STATE], velocity = registry.columns(Velocity);
  if (registry.columns(Body).cell[id]) {
    throw new Error(`Entity ${registry.entityOf(id)} has a cell Body, which cannot be a Carrier`);
  }
  const isNew = !registry.columns(Carrier).placed[id];
  // A new one has no last place, but `movement` has moved it by its velocity.
  return isNew && !swept && registry.store(Velocity.definition).holds(id)
    ? [velocity.xUnits[id], velocity.yUnits[id]]
    : shiftOf(world, id, arena.bodies);
}

const carry: SweepStage = (world, movers, arena, next) => {
  if (!isInUse(world, Carrier) || world.count(Carrier) === 0) return next(arena);
  const { registry } = world[STATE], { ids } = registry.select(carriers.terms);
  const { spanX, spanY } = arena.bodies, swept = movers.count;
  const numbers: number[] = [], ends: number[] = [], added = new Set<number>();
  /** By place in the table: the velocity with the step added, and without. */
  const retraced = new Map<number, readonly [sum: number, own: number]>();

  for (const id of ids) {
    const found = numberOf(movers, id, swept), step = stepTaken(world, id, found > 0, arena);
    const number = found || addMover(world, movers, arena, id);
    if (!found) added.add(id);
    numbers.push(number);
    for (let axis = 0, k = 2 * number; axis < 2; axis++, k++) {
      ends.push(movers.place[k]);
      // One that can be blocked might not get back to where it was put.
      if (step[axis] === 0 || movers.response[number] !== "pass") continue;
      const own = movers.velocity[k], sum = movers.velocity[k] = withinTopSpeed(own + step[axis]);
      movers.place[k] -= sum - own;
      retraced.set(k, [sum, own]);
    }
  }

  const stillLayer = (id: number): number => added.has(id) ? 0 : arena.stillLayer(id);
  const rides = new Rides(world, movers, { ...arena, stillLayer }, numbers, swept);
  next(rides.begin());
  rides.end();

  for (const [k, [sum, own]] of retraced) if (movers.velocity[k] === sum) movers.velocity[k] = own;
  world.columns(carriers, (_, carrier, position) => {
    numbers.forEach((number, i) => {
      const id = movers.id[number] as Id, { place } = movers;
      carrier.placed[id] = 1;
      carrier.lastXUnits[id] = onLoop(position.xUnits[id] + place[2 * number] - ends[2 * i], spanX);
      carrier.lastYUnits[id] = onLoop(
        position.yUnits[id] + place[2 * number + 1] - ends[2 * i + 1],
        spanY,
      );
    });
  });
  movers.count = swept;
};

sweepStages[2] = carry;

movedCarriers.under = (world, id) => {
  if (!isInUse(world, Carrier)) return [];
  const { registry } = world[STATE], { layer, mask } = registry.columns(Body);
  const bodies = bodyHash(world), { x, y, width, height, spanX, spanY } = bodies;
  const found: number[] = [];
  for (const other of registry.select(carriers.terms).ids) {
    if (other === id || !(layer[other] & mask[id])) continue;
    const [dx, dy] = shiftOf(world, other, bodies);
    const stood = (dx !== 0 || dy !== 0) &&
      onLoop(y[other] - dy - y[id] - height[id], spanY) === 0 &&
      meet(x[id], width[id], x[other] - dx, width[other], spanX);
    if (stood) found.push(other);
  }
  return found;
};
