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
import { type HitBricksSettings, type Level, levelOf } from "./levels.ts";
import { Ball, Held, LAYER, Paddle } from "./state.ts";

/** From straight up, in radians: where the paddle's very end sends a ball. */
export const WIDEST_ANGLE = Math.PI / 3;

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
  const speed = level.ballSpeed * Math.SQRT2;
  world.add(ball, Velocity.of(speed * sin(angle), speed * cos(angle) * way));
}

/** Fills the gap above the wall with balls, each with a heading of its own. */
export function spawnSwarm(world: World, level: Level): void {
  const { random } = world, margin = level.ballSize;
  for (let i = 0; i < level.swarm; i++) {
    const middle = {
      x: random.range(margin, level.width - margin),
      y: random.range(margin, level.top - margin),
    };
    launch(
      world,
      spawnBall(world, level, middle),
      level,
      (2 * random.float() - 1) * WIDEST_ANGLE,
      1,
    );
  }
}

function restingPlace(world: World, level: Level): Point {
  const paddle = world.only(Paddle);
  return { x: middleOf(world, paddle).x, y: world.get(paddle, Position).y - level.ballSize / 2 };
}

export function holdNewBall(world: World, level: Level): void {
  world.add(spawnBall(world, level, restingPlace(world, level)), Held());
}

const held = query(write(Position), Held);

/** Keeps the ball that waits to be served on the paddle. */
export function carryBall(world: World, settings: HitBricksSettings): void {
  const level = levelOf(settings);
  world.forEach(held, (ball, place) => {
    // With the paddle's velocity, it glides on screen as the paddle does.
    world.add(ball, Velocity(world.get(world.only(Paddle), Velocity)));
    place.x = restingPlace(world, level).x - level.ballSize / 2;
  });
}

/** Where a ball lands on the paddle sets the angle that it leaves at. */
export function aimBalls(world: World, settings: HitBricksSettings): void {
  const level = levelOf(settings);
  for (const { entity, other, x, normalY } of world.events(Contact)) {
    if (!world.has(other, Paddle)) continue;
    const offset = (x + level.ballSize / 2 - middleOf(world, other).x) / (level.paddleWidth / 2);
    launch(
      world,
      entity,
      level,
      Math.max(-1, Math.min(1, offset)) * WIDEST_ANGLE,
      normalY < 0 ? -1 : 1,
    );
  }
}
