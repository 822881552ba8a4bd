import {
  Body,
  Contact,
  cos,
  type Entity,
  type Point,
  Position,
  query,
  sin,
  Sprite,
  Velocity,
  type World,
  write,
} from "@quadrille/core";
import { type Level, levelOf } from "./levels.ts";
import type { HitBricksSettings } from "./settings.ts";
import { Ball, Held, LAYER, Match, Paddle } from "./state.ts";

/** From straight up, in radians: where the paddle's very end sends a ball. */
export const WIDEST_ANGLE = Math.PI / 3;
const FOUNTAIN_ANGLE = 0.4;

/** `centerOf` may differ from this in the last digit, which would change old replays. */
export function middleOf(world: World, entity: Entity): Point {
  const { x, y } = world.get(entity, Position), { width, height } = world.get(entity, Body);
  return { x: x + width / 2, y: y + height / 2 };
}

export function spawnBall(world: World, { ballSize: size }: Level, middle: Point): Entity {
  const box = { width: size, height: size };
  return world.spawn(
    Ball(),
    Position.at(middle.x - size / 2, middle.y - size / 2),
    Body({ ...box, layer: LAYER.ball, mask: LAYER.brick | LAYER.paddle, response: "bounce" }),
    Sprite("ball", { ...box, layer: 2 }),
  );
}

/** Sends a ball off at the level's speed, at an angle from the vertical: up (-1) or down (1). */
export function launch(world: World, ball: Entity, level: Level, angle: number, way: -1 | 1): void {
  const { points, bricks } = world.get(Match);
  const speed = level.ballSpeed * Math.SQRT2 * (1 + level.speedUp * points / (points + bricks));
  world.add(ball, Velocity.of(speed * sin(angle), speed * cos(angle) * way));
}

export function serve(world: World, ball: Entity, level: Level): void {
  const { random } = world;
  launch(world, ball, level, random.pick([-1, 1]) * (0.25 + 0.4 * random.float()), -1);
  if (world.get(Match).ticksPlayed === 0) spawnFountain(world, level, level.swarm);
}

/** Always up and to the right, with the swarm let loose in the gap above the wall. */
export function serveAsInVersion1(world: World, ball: Entity, level: Level): void {
  const { random } = world, margin = level.ballSize;
  world.add(ball, Velocity.of(level.ballSpeed, -level.ballSpeed));
  if (world.get(Match).ticksPlayed > 0) return;
  for (let i = 0; i < level.swarm; i++) {
    const x = random.range(margin, level.width - margin),
      y = random.range(margin, level.top - margin);
    const another = spawnBall(world, level, { x, y });
    launch(world, another, level, (2 * random.float() - 1) * WIDEST_ANGLE, 1);
  }
}

function restingPlace(world: World, level: Level): Point {
  const paddle = world.only(Paddle);
  return { x: middleOf(world, paddle).x, y: world.get(paddle, Position).y - level.ballSize / 2 };
}

/** Sprays balls up from all along the paddle. */
export function spawnFountain(world: World, level: Level, count: number): void {
  const { random } = world, { x, y } = restingPlace(world, level);
  const reach = (world.get(world.only(Paddle), Body).width - level.ballSize) / 2;
  for (let i = 0; i < count; i++) {
    const across = 2 * random.float() - 1, rise = random.float() * level.height / 8;
    const ball = spawnBall(world, level, { x: x + across * reach, y: y - rise });
    launch(world, ball, level, (across + random.float() - 0.5) * FOUNTAIN_ANGLE, -1);
  }
}

export function holdNewBall(world: World, level: Level): void {
  world.add(spawnBall(world, level, restingPlace(world, level)), Held());
}

const held = query(write(Position), Held);

/** Keeps the ball that waits to be served on the paddle. */
export function carryBall(world: World, settings: HitBricksSettings): void {
  const level = levelOf(world, settings);
  world.forEach(held, (ball, place) => {
    // With the paddle's velocity, it glides on screen as the paddle does.
    world.add(ball, Velocity(world.get(world.only(Paddle), Velocity)));
    place.x = restingPlace(world, level).x - level.ballSize / 2;
  });
}

/** Where a ball lands on the paddle sets the angle that it leaves at. */
export function aimBalls(world: World, settings: HitBricksSettings): void {
  const level = levelOf(world, settings);
  for (const { entity, other, x, normalY } of world.events(Contact)) {
    if (!world.has(other, Paddle)) continue;
    const { width } = world.get(other, Body);
    const offset = (x + level.ballSize / 2 - middleOf(world, other).x) / (width / 2);
    launch(
      world,
      entity,
      level,
      Math.max(-1, Math.min(1, offset)) * WIDEST_ANGLE,
      normalY < 0 ? -1 : 1,
    );
  }
}
