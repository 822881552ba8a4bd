// What is drawn the same alone and in a duel.
import {
  Body,
  createRandom,
  type Pen,
  Position,
  type Rect,
  type SpriteSheet,
  type Style,
  textSheet,
  Timer,
  type World,
} from "@quadrille/core";
import art from "../../assets/skline.txt" with { type: "text" };
import { PALETTE } from "../shared/palette.ts";
import { around, REACHES } from "./bombs.ts";
import type { Kind } from "./settings.ts";
import { Blast, Fuse } from "./state.ts";

export const sheet: SpriteSheet = textSheet(art, "skline.txt");

export const COLORS: Readonly<Record<Kind, number>> = {
  normal: 0xff9500,
  bonus: 0x00e0d1,
  accelerate: 0x00eba4,
  decelerate: 0x00eba4,
  myopia: 0x10eb00,
  bomb: 0xfbff00,
  invincibility: 0xff8800,
  stones: 0xff9500,
  teleport: 0xd8f500,
};

/** Draws a line of a thickness just inside a rectangle. */
export function outline(
  pen: Pen,
  { x, y, width, height }: Rect,
  thickness: number,
  color: number,
  style?: Partial<Style>,
): void {
  const side = { y: y + thickness, width: thickness, height: height - 2 * thickness };
  pen.rect({ x, y, width, height: thickness }, color, style);
  pen.rect({ x, y: y + height - thickness, width, height: thickness }, color, style);
  pen.rect({ x, ...side }, color, style);
  pen.rect({ x: x + width - thickness, ...side }, color, style);
}

export function drawField({ field: { width, height } }: World, pen: Pen): void {
  pen.rect({ x: 0, y: 0, width, height }, PALETTE.floor, { layer: -2 });
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      if (x < 0 || y < 0 || x === width || y === height) pen.sprite("border", x, y, { layer: -1 });
      else if ((x + y) % 2) pen.sprite("square", x, y, { tint: PALETTE.floorLight, layer: -1 });
    }
  }
}

/** A lit bomb marks the cells that it will surely hit, and more faintly those that it may. */
export function drawBombs(world: World, pen: Pen): void {
  const tenths = (ticks: number): number => Math.floor(ticks * 10 / world.rate);
  for (const fuse of world.each(Fuse)) {
    const at = world.get(fuse, Position), lit = tenths(world.get(fuse, Timer).left) % 2 === 1;
    for (const reach of REACHES) {
      const area = around(world, at, reach, reach);
      pen.rect(area, PALETTE.red, { alpha: 0.18, layer: -1 });
      outline(pen, area, 0.125, PALETTE.red, { alpha: 1 / reach, layer: 5 });
    }
    pen.sprite(lit ? "fuse" : "bomb", at.x, at.y, { layer: 5 });
  }
  for (const blast of world.each(Blast)) {
    const { x, y } = world.get(blast, Position), { width, height } = world.get(blast, Body);
    pen.rect({ x, y, width, height }, PALETTE.red, { alpha: 0.45, layer: 5 });
    const random = createRandom(tenths(world.tick)), area = width * height;
    const cells = random.shuffle(Array.from({ length: area }, (_, cell) => cell));
    for (const cell of cells.slice(0, random.range(3, Math.max(3, Math.floor(area / 2) - 1)))) {
      pen.sprite("spark", x + cell % width, y + Math.floor(cell / width), { layer: 5 });
    }
  }
}
