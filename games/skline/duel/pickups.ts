import { type Entity, type Point, Position, type Rect, Sprite, type World } from "@quadrille/core";
import { lightFuse } from "../bombs.ts";
import { innerArea } from "../line.ts";
import { guiseOf } from "../pickups.ts";
import { type Kind, SECONDS, ticksIn } from "../settings.ts";
import { Pickup, Taken } from "../state.ts";
import { startShower } from "../stones.ts";
import { FIELD, GROWTH, type SkLineDuelSettings, TICKS, WEIGHTS } from "./settings.ts";
import { indexOf, Jumped, Line, linesOf, type LineState, Match } from "./state.ts";

/** A nearly full field is not searched to the end: the pickup or the jump is skipped. */
const TRIES = 20;

export function putPickup(world: World, kind: Kind, at: Point): void {
  world.spawn(Position(at), Pickup({ kind }), Sprite(guiseOf(kind), { layer: 4 }));
}

function pickupAt(world: World, cell: number): Entity | undefined {
  for (const pickup of world.each(Pickup)) {
    if (indexOf(world.get(pickup, Position)) === cell) return pickup;
  }
}

function freeCell(world: World, { x, y, width, height }: Rect): Point | undefined {
  const lines = linesOf(world), { random } = world;
  for (let i = 0; i < TRIES; i++) {
    const at = { x: x + random.range(0, width - 1), y: y + random.range(0, height - 1) };
    const cell = indexOf(at);
    const isTaken = lines.some(({ alive, cells }) => alive && cells.includes(cell));
    if (!isTaken && !pickupAt(world, cell)) return at;
  }
}

export function refillPickups(world: World, { players }: SkLineDuelSettings): void {
  const isTime = (world.tick - world.get(Match).since) % TICKS.pickup === 0;
  if (!isTime || world.count(Pickup) >= players + 3) return;
  const at = freeCell(world, { x: 1, y: 1, width: FIELD.width - 2, height: FIELD.height - 2 });
  if (at) putPickup(world, world.random.weighted(WEIGHTS), at);
}

export function takePickup(world: World, entity: Entity, line: LineState): void {
  const pickup = pickupAt(world, line.cells[0]);
  if (!pickup) return;
  const { kind } = world.get(pickup, Pickup), at = world.get(pickup, Position);
  world.despawn(pickup);
  world.emit(Taken, { kind, ...at });
  world.set(entity, Line, { growth: line.growth + GROWTH[kind] });
  if (kind === "bomb") lightFuse(world, at, { seconds: SECONDS });
  else if (kind === "stones") startShower(world);
  else if (kind === "teleport") {
    const to = freeCell(world, innerArea(world));
    if (!to) return;
    // It waits a moment, so that its player can find it.
    const due = world.tick + TICKS.jump;
    world.set(entity, Line, { cells: line.cells.with(0, indexOf(to)), turns: [], due });
    world.emit(Jumped, to);
  } else if (kind !== "normal" && kind !== "bonus") {
    const isBolt = kind === "accelerate" || kind === "decelerate";
    if (isBolt) world.set(entity, Line, { accelerate: 0, decelerate: 0 });
    world.set(entity, Line, { [kind]: world.tick + ticksIn(world, SECONDS[kind]) });
  }
}
