// A bare page for the tests of mount: they make their own canvases.
import {
  arrows,
  defineGame,
  movement,
  myopia,
  Position,
  Sprite,
  Velocity,
  wraparound,
} from "@quadrille/core";

export { mount, simulate } from "@quadrille/core";
export { play } from "@quadrille/core/shell";

const BEEP = { notes: [440] };

export const game = defineGame({
  name: "probe",
  settings: { shortSighted: false },
  field: { width: 20, height: 15, wrap: true },
  actions: { ...arrows, aim: { pointer: "tap" } },
  setup(world) {
    world.spawn(Position.at(19.5, 14.5), Sprite("hero"));
    world.spawn(
      Position.at(3, 3),
      Velocity.of(0.25, 0),
      Sprite("coin", { tint: 0x80ff80, layer: 1 }),
    );
    world.spawn(
      Position.at(4, 2),
      Sprite("hero", { width: 2, height: 2, rotation: Math.PI / 2, flipX: true }),
    );
  },
  systems: [movement, wraparound],
  draw: (_, pen) => pen.rect({ x: 2, y: 3, width: 5, height: 2 }, 0xff0000),
  passes: (world, { settings }) =>
    settings.shortSighted
      ? [myopia(world, { eye: { x: 4, y: 3 }, sight: { width: 5, height: 3 } })]
      : [],
  hud: (_, pen) => pen.text("Hi\nthere", 10, 12, { align: "center" }),
  feedback: (world, effects) => world.tick % 5 === 0 && effects.play(BEEP),
});

export function addCanvas(id: string) {
  const canvas = Object.assign(document.createElement("canvas"), { id });
  canvas.style.cssText = "width: 320px; height: 240px; outline: none";
  return document.querySelector("main")!.appendChild(canvas);
}
