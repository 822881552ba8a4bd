// Shapes, look-ups by distance and crowds, for the random game that uses every feature at once.
import {
  bodiesWithin,
  Body,
  bodyBox,
  BodyShape,
  nearestBody,
  type Point,
  Position,
  Separable,
  separate,
  type System,
  Trigger,
  TriggerShape,
  type World,
} from "@quadrille/core";

/** Gives a body or a trigger a shape, or a place in the crowd, or takes that away. */
function reshape(world: World) {
  const { random } = world, offset = () => random.pick([0, 0, 0.25, -0.5, random.float() * 4 - 2]);
  const shape = { offsetX: offset(), offsetY: offset(), circle: random.float() < 0.6 };
  const [body, zone] = [Body, Trigger].map((part) =>
    random.shuffle([...world.each(Position, part)]).at(0)
  );
  random.pick<() => unknown>([
    () => body && world.add(body, BodyShape(shape)),
    () => zone && world.add(zone, TriggerShape(shape)),
    () =>
      body &&
      world.add(body, Separable({ weight: random.range(0, 5), fixed: random.float() < 0.2 })),
    () => body && world.remove(body, random.pick([BodyShape, Separable])),
    () => zone && world.remove(zone, TriggerShape),
  ])();
}

/** They may come in any order. A cache that makes look-ups must then list `BodyShape`. */
export const shapeSystems: System[] = [reshape, separate];

/** An answer for the game to remember. */
export function lookAtShapes(world: World, from: Point): unknown {
  const { random } = world, mask = random.range(1, 3), nearest = nearestBody(world, from, { mask });
  return [
    nearest && bodyBox(world, nearest),
    nearestBody(world, from, { within: random.float() * 3, except: nearest }),
    bodiesWithin(world, from, random.float() * 4, mask),
  ];
}
