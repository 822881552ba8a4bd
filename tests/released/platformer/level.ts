// The map, and the entities that its letters stand for.
import * as q from "@quadrille/core";
import { Coin, Goal, Hazard, HERO, Hero, HERO_SIZE, Patrol, Slime, SOLID } from "./state.ts";

export const FIELD = { width: 90, height: 14 };
export const Terrain = q.defineGrid("Terrain", [".", "#", "=", "H", "V", "o", "^", "s", "F", "@"]);

// # ground, = one-way plank, H ferry, V lift, o coin, ^ spikes, s slime, F flag, @ start
const MAP = `
  ..........................................................................................
  .............................................................ooo..........................
  ..........................................................................................
  ..........................................................................................
  ...........ooo............................................................................
  ...........===...........................................oo.......oo......................
  .............................................................V............................
  .......ooo.......ooo.....oo................................................ooo............
  .......===..............====......o.o.....o.o.o..........^^................===.........F..
  ................................######H...........###############...................######
  ..@..o.o...^...............s....######............###############.............s.....######
  #################...##################............###############....#####################
  #################...##################............###############....#####################
  #################...##################............###############....#####################
`;

const sensor = (width: number, height: number) => q.Trigger({ width, height, mask: HERO });

function spawnPlatform(world: q.World, { x, y }: q.Point, dx: number, dy: number): void {
  world.spawn(
    q.Position.at(x, y),
    // Without a response it would not be swept, and so would lift nothing.
    q.Body({ width: 3, height: 0.5, layer: SOLID, mask: 0, oneWay: true, response: "pass" }),
    q.Velocity(),
    Patrol({ dx, dy, ticks: 180 }),
    q.Sprite("platform", { width: 3 }),
  );
}

export function setup(world: q.World): void {
  const terrain = Terrain(world).load(MAP);

  for (const { x, y } of terrain.cells("#")) {
    const look = terrain.at({ x, y: y - 1 }) === "#" ? "dirt" : "grass";
    world.spawn(q.Position.at(x, y), q.Body({ layer: SOLID }), q.Sprite(look));
  }
  for (const { x, y } of terrain.cells("=")) {
    const body = q.Body({ height: 0.4, layer: SOLID, oneWay: true });
    world.spawn(q.Position.at(x, y), body, q.Sprite("plank"));
  }
  for (const cell of terrain.cells("H")) spawnPlatform(world, cell, 0.05, 0);
  for (const cell of terrain.cells("V")) spawnPlatform(world, cell, 0, -1 / 60);

  for (const { x, y } of terrain.cells("o")) {
    const coin = world.spawn(Coin(), q.Position.at(x, y), sensor(1, 1), q.Sprite("coin"));
    q.animate(world, coin, "coin", { every: 8 });
  }
  // Hazards are smaller than they look, so that a near miss is a miss.
  for (const { x, y } of terrain.cells("^")) {
    const look = q.Sprite("spikes", { tint: 0xff4a5a, offsetX: -0.2, offsetY: -0.6 });
    world.spawn(Hazard(), q.Position.at(x + 0.2, y + 0.6), sensor(0.6, 0.4), look);
  }
  for (const { x, y } of terrain.cells("s")) {
    const slime = world.spawn(
      Hazard(),
      Slime(),
      q.Position.at(x, y + 0.4),
      sensor(0.8, 0.6),
      q.Velocity(),
      Patrol({ dx: 0.025, ticks: 120 }),
      q.Sprite("slime", { offsetX: -0.1, offsetY: -0.4 }),
    );
    q.animate(world, slime, "slime", { every: 14 });
  }
  for (const { x, y } of terrain.cells("F")) {
    // As tall as the sky, so that nobody jumps over it.
    world.spawn(Goal(), q.Position.at(x, 0), sensor(1, y + 1), q.Sprite("pole", { offsetY: y }));
    q.animate(world, world.spawn(q.Position.at(x, y - 1), q.Sprite("flag")), "flag", { every: 12 });
  }
  for (const { x, y } of terrain.cells("@")) {
    world.spawn(
      Hero(),
      q.Position.at(x, y),
      q.Velocity(),
      q.Body({ ...HERO_SIZE, layer: HERO, mask: SOLID, response: "slide" }),
      q.Sprite("stand", { offsetX: (HERO_SIZE.width - 1) / 2, layer: 1 }),
    );
  }
}
