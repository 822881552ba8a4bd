import { Body, RESPONSES } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import { type Component, defineComponent } from "../../src/core/component.ts";
import { loopSpans } from "../../src/core/field.ts";
import { isInUse } from "../../src/core/in_use.ts";
import { needsSystem, noteRun } from "../../src/core/missing_systems.ts";
import { query, write } from "../../src/core/query.ts";
import { MAX_CELLS } from "../../src/core/schema.ts";
import { derived, STATE } from "../../src/core/state.ts";
import { cellOfUnits, onLoop, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { Contacts } from "../../src/space/separation/contacts.ts";
import { Members } from "../../src/space/separation/members.ts";
import { type Surroundings, Walls } from "../../src/space/separation/walls.ts";
import { type Shapes, shapes } from "../../src/space/shapes/hook.ts";
import type { SpatialHash } from "../../src/space/spatial_hash.ts";
import { bodyHash, indexBoxes } from "../collision/box_index.ts";
import { type SweepStage, sweepStages } from "../collision/sweep_hooks.ts";
import { solids } from "../tiles/solid_hook.ts";

const fields = { weight: "u16", fixed: "bool" } as const;

/**
 * Lets {@link separate} move an entity that has a `Body`. Of two that overlap, the one with the
 * greater `weight` gives way less. One that is `fixed` gives way only to walls.
 */
export const Separable: Component<typeof fields> = defineComponent("Separable", fields, {
  defaults: { weight: 1 },
});

QUADRILLE_DEV: needsSystem(Separable, { system: "separate" });

const PASSES = 6;
const LIMIT = MAX_CELLS * UNITS_PER_CELL;

const separable = query(write(Position), Body, Separable);

interface Workspace {
  readonly members: Members;
  readonly contacts: Contacts;
  readonly walls: Walls;
  readonly others: () => SpatialHash;
}

function createWorkspace(world: World): Workspace {
  const members = new Members();
  return {
    members,
    contacts: new Contacts(members, ...loopSpans(world.field)),
    walls: new Walls(members, world.field),
    others: indexBoxes(world, Body, world[STATE].registry.columns(Body), Separable),
  };
}

/** Returns a function that adds a body to the members. They must have room for it. */
function reader(world: World, members: Members, shaped?: Shapes): (id: number) => void {
  const { registry } = world[STATE], { xUnits: x, yUnits: y } = registry.columns(Position);
  const body = registry.columns(Body), velocity = registry.columns(Velocity);
  const moving = registry.store(Velocity.definition), { weight } = registry.columns(Separable);
  return (id) => {
    const i = members.count++, moves = moving.holds(id);
    members.id[i] = id;
    members.x[i] = (body.cell[id] ? cellOfUnits(x[id]) * UNITS_PER_CELL : x[id]) +
      (shaped ? shaped.offsetX(id) : 0);
    members.y[i] = (body.cell[id] ? cellOfUnits(y[id]) * UNITS_PER_CELL : y[id]) +
      (shaped ? shaped.offsetY(id) : 0);
    members.width[i] = body.widthUnits[id];
    members.height[i] = body.heightUnits[id];
    // The index of all bodies has the error for a body with no area.
    if (members.width[i] <= 0 || members.height[i] <= 0) bodyHash(world);
    members.atCorner[i] = 0;
    members.round[i] = shaped?.isRound(id) ? 1 : 0;
    members.layer[i] = body.layer[id];
    members.mask[i] = body.mask[id];
    members.weight[i] = Math.max(1, weight[id] | 0);
    members.velocityX[i] = moves ? velocity.xUnits[id] : 0;
    members.velocityY[i] = moves ? velocity.yUnits[id] : 0;
  };
}

function surroundingsOf(world: World, bodies?: SpatialHash, shaped?: Shapes): Surroundings {
  const { registry } = world[STATE], { layer, oneWay } = registry.columns(Body);
  const moving = registry.store(Velocity.definition);
  return {
    tiles: solids.of?.(world)?.cells,
    bodies,
    layerOf: (id) => layer[id],
    isRound: (id) => shaped?.isRound(id) ?? false,
    isOneWay: (id) => oneWay[id] !== 0,
    hasVelocity: (id) => moving.holds(id),
  };
}

/** Writes the places of the first `count` members. If none has moved, nothing is marked as changed. */
function writeBack(world: World, members: Members, count: number, shaped?: Shapes): void {
  const { registry } = world[STATE], { open } = world.field, spans = loopSpans(world.field);
  const { xUnits, yUnits } = registry.columns(Position), { id: ids, push } = members;
  let moved = false;
  for (let axis = 0; axis < 2; axis++) {
    const places = (axis ? yUnits : xUnits) as Int32Array, corners = axis ? members.y : members.x;
    // As in `wraparound`, it is the box that wraps where one of the two edges is solid.
    const span = spans[axis], bothOpen = axis ? open.top && open.bottom : open.left && open.right;
    for (let i = 0; i < count; i++) {
      const id = ids[i], by = push[2 * i + axis];
      const offset = !shaped ? 0 : axis ? shaped.offsetY(id) : shaped.offsetX(id);
      const corner = corners[i] + (by < 0 ? -Math.round(-by) : Math.round(by));
      if (corner - offset === places[id]) continue;
      const place = bothOpen ? onLoop(corner - offset, span) : onLoop(corner, span) - offset;
      places[id] = Math.max(-LIMIT, Math.min(LIMIT, place));
      moved = true;
    }
  }
  if (moved) registry.select(separable.terms).markWritten();
}

/**
 * Pushes {@link Separable} bodies out of each other, and out of the solid tiles, the other bodies and
 * the solid edges that they meet. List it after `movement` and `sweep`. It changes no velocity.
 */
export function separate(world: World): void {
  QUADRILLE_DEV: noteRun(world, "separate");
  const { registry } = world[STATE], { ids } = registry.select(separable.terms);
  if (ids.length === 0) return;
  const { members, contacts, walls, others } = derived(world, createWorkspace);
  const { fixed } = registry.columns(Separable), { cell } = registry.columns(Body);
  const shaped = shapes.of?.(world, Body), read = reader(world, members, shaped);

  members.count = 0;
  members.reserve(ids.length);
  for (let i = 0; i < ids.length; i++) if (!fixed[ids[i]] && !cell[ids[i]]) read(ids[i]);
  members.movable = members.count;
  for (let i = 0; i < ids.length; i++) if (fixed[ids[i]] && !cell[ids[i]]) read(ids[i]);
  const placed = members.count;
  for (let i = 0; members.count < ids.length; i++) if (cell[ids[i]]) read(ids[i]);

  const bodies = world.count(Position, Body) > ids.length ? others() : undefined;
  walls.prepare(surroundingsOf(world, bodies, shaped), placed);
  members.reserve(ids.length + walls.circles.size);
  walls.circles.ids.sort().forEach(read);

  members.push.fill(0, 0, 2 * members.count);
  contacts.find(world.tick);
  for (let pass = 0; pass < PASSES && contacts.pushApart(); pass++) walls.holdBack();
  writeBack(world, members, placed, shaped);
}

/** Members that stopped each other in the sweep would never overlap, and so could never give way. */
const passMembers: SweepStage = (world, _movers, arena, next) => {
  if (!isInUse(world, Separable) || world.count(Separable) === 0) return next(arena);
  const { registry } = world[STATE], members = registry.store(Separable.definition);
  const { fixed } = registry.columns(Separable), { response, cell } = registry.columns(Body);
  const givesWay = (id: number): boolean =>
    members.holds(id) && !fixed[id] && !cell[id] &&
    (!response[id] || RESPONSES[response[id]] === "slide");
  next({ ...arena, ignores: (a, b) => givesWay(a) && givesWay(b) || !!arena.ignores?.(a, b) });
};

sweepStages[3] = passMembers;
