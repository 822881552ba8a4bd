// Pictures, the camera and sounds. All of it reads the world, and none of it changes anything.
import * as q from "@quadrille/core";
import { level } from "./level.ts";
import { Happened, Hero } from "./state.ts";

export const sheet = q.pngSheet(new URL("./sheet.png", import.meta.url), {
  width: 8,
  height: 8,
  sprites: { stand: 0, run: [1, 2, 3, 2], leap: 4, coin: 5, cloud: 15 },
});

/** `follow` keeps the view inside the field. A phone held upright sees less, larger. */
export function camera(world: q.World, frame: q.Frame<unknown>): q.Camera {
  const width = frame.aspect < 1 ? 13 : 24;
  return q.follow(world, frame, world.only(Hero), { width, height: level.field.height });
}

/** Scenery that moves with part of the camera's motion looks far away. */
export function draw(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  const left = camera(world, frame).x;
  pen.rect(pen.area, level.background!, { layer: -7 });
  for (let i = 0; i < 10; i++) {
    const style = { width: 3, height: 2, alpha: 0.85, layer: -6 };
    pen.sprite("cloud", 0.8 * left + 6 * i, 1 + (i * 7) % 4, style);
  }
  for (const [layer, depth, top, tint] of [[-5, 0.7, 7, 0x79b4dc], [-4, 0.4, 9.5, 0x58a39a]]) {
    for (let x = -1; x < level.field.width; x += 0.5) {
      const y = top + Math.round(4 * q.sin(x / 2.5 + top) + 2 * q.sin(x / 1.1)) / 4;
      pen.rect({ x: x + depth * left, y, width: 0.5, height: level.field.height }, tint, { layer });
    }
  }
}

export function hud(world: q.World, pen: q.Pen): void {
  const { coins, lives } = world.get(world.only(Hero), Hero);
  pen.sprite("coin", 0.5, 0.4);
  pen.text(`${coins}`, 1.75, 0.5, { tint: 0x22203a });
  for (let i = 1; i <= lives; i++) pen.sprite("stand", pen.area.width - 0.5 - i, 0.4);
}

const SOUNDS = {
  jump: { notes: [330, 520], seconds: 0.05, wave: "square", volume: 0.3 },
  coin: { notes: [988, 1319], seconds: 0.05, wave: "triangle" },
  stomp: { notes: [220, 440], seconds: 0.06, wave: "square" },
  hurt: { notes: [200, 90], seconds: 0.12, wave: "sawtooth" },
  goal: { notes: [523, 659, 784, 1047], seconds: 0.12, wave: "triangle" },
} satisfies Record<string, q.Sound>;

export function feedback(world: q.World, effects: q.Effects): void {
  for (const { what, x, y } of world.events(Happened)) {
    const middle = { x: x + 0.5, y: y + 0.5 };
    effects.play(SOUNDS[what]);
    if (what === "coin" || what === "goal") effects.burst(middle, { tint: 0xffd94d });
    if (what === "stomp") effects.burst(middle, { tint: 0xb45fe0 });
    if (what === "stomp" || what === "hurt") effects.shake(what === "hurt" ? 0.5 : 0.15);
    if (what === "hurt") effects.flash(0xe8434f);
  }
}
