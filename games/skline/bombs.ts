import {
  Alarm,
  bodiesIn,
  Body,
  cutTrail,
  type Point,
  Position,
  type Rect,
  segmentsOf,
  Timer,
  type World,
} from "@quadrille/core";
import { difficultyOf, type SkLineSettings, ticksIn, type Tuning } from "./settings.ts";
import { Blast, Effect, Exploded, Fuse, Head, LAYER } from "./state.ts";

/** How far a blast reaches from its centre, on each axis: it is 3 or 5 cells across. */
export const REACHES = [1, 2];

type Timing = Pick<Tuning, "seconds">;

export function lightFuse(world: World, at: Point, { seconds }: Timing): void {
  world.spawn(
    Effect({ kind: "bomb" }),
    Fuse(),
    Position(at),
    Timer.after(ticksIn(world, seconds.fuse)),
  );
}

/** The cells of the field that lie within a reach of a centre. */
export function around({ field }: World, centre: Point, reachX: number, reachY: number): Rect {
  const x = Math.max(0, centre.x - reachX), y = Math.max(0, centre.y - reachY);
  const width = Math.min(field.width, centre.x + reachX + 1) - x;
  const height = Math.min(field.height, centre.y + reachY + 1) - y;
  return { x, y, width, height };
}

/** Turns spent fuses into blasts, and clears spent blasts. `cut` returns how many segments went. */
export function burn(
  world: World,
  { seconds }: Timing,
  cut: (world: World, blast: Rect) => number,
): void {
  for (const { entity } of world.events(Alarm)) {
    if (world.has(entity, Blast)) world.despawn(entity);
    if (!world.has(entity, Fuse)) continue;
    const centre = world.get(entity, Position), { random } = world;
    const area = around(world, centre, random.pick(REACHES), random.pick(REACHES));
    const body = Body({ width: area.width, height: area.height, layer: LAYER.hazard, mask: 0 });
    const timer = Timer.after(ticksIn(world, seconds.blast));
    world.remove(entity, Fuse);
    world.add(entity, Blast(), Position.at(area.x, area.y), body, timer);
    world.emit(Exploded, { ...centre, cut: cut(world, area) });
  }
}

function cutTail(world: World, blast: Rect): number {
  const caught = bodiesIn(world, blast, LAYER.tail);
  const nearest = segmentsOf(world, world.only(Head)).find((segment) => caught.includes(segment));
  return nearest ? cutTrail(world, nearest) : 0;
}

export function burnFuses(world: World, settings: SkLineSettings): void {
  burn(world, difficultyOf(settings), cutTail);
}
