import {
  Alarm,
  bodiesIn,
  Body,
  cutTrail,
  type Entity,
  type Point,
  Position,
  segmentsOf,
  Timer,
  type World,
} from "@quadrille/core";
import { difficultyOf, type SkLineSettings, ticksIn, type Tuning } from "./settings.ts";
import { Blast, Effect, Exploded, Fuse, Head, LAYER } from "./state.ts";

/** How far a blast reaches from its centre, on each axis: it is 3 or 5 cells across. */
const REACHES = [1, 2];

export function lightFuse(world: World, at: Point, { seconds }: Tuning): void {
  world.spawn(
    Effect({ kind: "bomb" }),
    Fuse(),
    Position(at),
    Timer.after(ticksIn(world, seconds.fuse)),
  );
}

function explode(world: World, bomb: Entity, { seconds }: Tuning): void {
  const centre = world.get(bomb, Position), { field, random } = world;
  const reachX = random.pick(REACHES), reachY = random.pick(REACHES);
  const x = Math.max(0, centre.x - reachX), y = Math.max(0, centre.y - reachY);
  const width = Math.min(field.width, centre.x + reachX + 1) - x;
  const height = Math.min(field.height, centre.y + reachY + 1) - y;
  world.remove(bomb, Fuse);
  const body = Body({ width, height, layer: LAYER.hazard, mask: 0 });
  world.add(bomb, Blast(), Position.at(x, y), body, Timer.after(ticksIn(world, seconds.blast)));

  const caught = bodiesIn(world, { x, y, width, height }, LAYER.tail);
  const nearest = segmentsOf(world, world.only(Head)).find((segment) => caught.includes(segment));
  world.emit(Exploded, { ...centre, cut: nearest ? cutTrail(world, nearest) : 0 });
}

export function burnFuses(world: World, settings: SkLineSettings): void {
  for (const { entity } of world.events(Alarm)) {
    if (world.has(entity, Fuse)) explode(world, entity, difficultyOf(settings));
    else if (world.has(entity, Blast)) world.despawn(entity);
  }
}
