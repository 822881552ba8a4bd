import {
  bodiesWithin,
  Body,
  Contact,
  type Entity,
  Position,
  Sprite,
  type World,
} from "@quadrille/core";
import { launch, middleOf, spawnBall } from "./balls.ts";
import { type Level, levelOf } from "./levels.ts";
import type { HitBricksSettings } from "./settings.ts";
import { Brick, Broken, Dented, LAYER, Match, Powers } from "./state.ts";

const SPRITES = ["brick", "brickTough", "brickArmoured"];
/** Below this many cells wide, a brick's bevel would be smaller than a pixel. */
const MIN_BEVELLED_WIDTH = 2;

/** A bright colour. A `hue` from 0 to 1 goes once round the colour wheel. */
export function colorOf(hue: number): number {
  const [red, green, blue] = [0, 2 / 3, 1 / 3].map((shift) => {
    const level = Math.min(1, Math.max(0, Math.abs((hue + shift) % 1 * 6 - 3) - 1));
    return Math.round(95 + 160 * level);
  });
  return red << 16 | green << 8 | blue;
}

/** Builds the wall, in bands of colour that come from the seed. */
export function buildWall(world: World, level: Level): void {
  const rows = level.rows(), width = level.width / rows[0].length, height = level.brickHeight;
  const { random } = world,
    hue = random.float(),
    down = 0.3 + 0.4 * random.float(),
    across = 0.25 * random.float();
  const body = Body({ width, height, layer: LAYER.brick, mask: 0 });
  let bricks = 0;
  rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      const place = Position.at(x * width, level.top + y * height);
      if (letter === "X") world.spawn(place, body, Sprite("steel", { width, height }));
      if (letter === "X" || letter === ".") return;
      const strength = Number(letter) || 1, holdsBall = letter === "o";
      const name = width < MIN_BEVELLED_WIDTH
        ? "square"
        : holdsBall
        ? "brickBall"
        : SPRITES[strength - 1];
      const tint = colorOf(hue + down * y / rows.length + across * x / row.length);
      world.spawn(
        Brick({ strength, holdsBall }),
        place,
        body,
        Sprite(name, { width, height, tint }),
      );
      bricks++;
    })
  );
  world.set(Match, { bricks });
}

function breakBrick(world: World, brick: Entity, level: Level): void {
  const middle = middleOf(world, brick), { points, bricks } = world.get(Match);
  world.emit(Broken, { ...middle, tint: world.get(brick, Sprite).tint });
  if (world.get(brick, Brick).holdsBall) {
    launch(world, spawnBall(world, level, middle), level, world.random.pick([-0.5, 0.5]), 1);
  }
  world.despawn(brick);
  world.set(Match, { points: points + 1, bricks: bricks - 1 });
}

function hit(world: World, brick: Entity, level: Level): void {
  if (!world.has(brick, Brick)) return;
  const strength = world.get(brick, Brick).strength - 1;
  if (strength === 0) return breakBrick(world, brick, level);
  world.set(brick, Brick, { strength });
  world.set(brick, Sprite, { name: SPRITES[strength - 1] });
  world.emit(Dented);
}

export function hitBricks(world: World, settings: HitBricksSettings): void {
  const level = levelOf(world, settings);
  const blasts = world.get(Powers).blastTicks > 0;
  function around(brick: Entity): Entity[] {
    // A blast just reaches the bricks on either side.
    const reach = blasts ? 0.51 * world.get(brick, Body).width : level.bite;
    return reach ? bodiesWithin(world, brick, reach, LAYER.brick) : [];
  }
  // All are found before any is broken, since two balls may strike the same one.
  const struck = world.events(Contact).filter(({ other }) => world.has(other, Brick))
    .flatMap(({ other }) => [other, ...around(other)]);
  for (const brick of struck) hit(world, brick, level);
  if (world.get(Match).bricks > level.fallsAt) return;
  for (const brick of [...world.each(Brick)]) breakBrick(world, brick, level);
}
