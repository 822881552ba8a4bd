// The smallest whole game: a sprite that the player steers. one_sprite_littlejs.ts is the same.
import { arrows, defineGame, mount, movement, Position, Sprite, Velocity } from "@quadrille/core";

const game = defineGame({
  name: "one-sprite",
  field: { width: 20, height: 12 },
  actions: arrows,
  setup: (world) => world.spawn(Position.at(3, 4), Velocity(), Sprite("hero")),
  systems: [(world) => {
    const way = (low: string, high: string): number =>
      (+world.input.held(high) - +world.input.held(low)) / 10;
    world.set(world.only(Velocity), Velocity, { x: way("left", "right"), y: way("up", "down") });
  }, movement],
});

const canvas = document.querySelector("main")!.appendChild(document.createElement("canvas"));
canvas.style.cssText = "display: block; width: 100%; height: 100%";
mount(game, canvas);
