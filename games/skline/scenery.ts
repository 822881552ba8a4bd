// What is drawn the same alone and in a duel.
import {
  Body,
  createRandom,
  type Direction,
  DIRECTIONS,
  type Pen,
  type Point,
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
import { guiseOf } from "./pickups.ts";
import type { Kind } from "./settings.ts";
import { Blast, Fuse, Pickup } from "./state.ts";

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

/** How far to turn a sprite that is drawn facing up. */
export function rotationOf(direction: Direction): number {
  return DIRECTIONS.indexOf(direction) * Math.PI / 2;
}

/** Draws a border just inside a rectangle. */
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

/** `floor` is the colour of the dark squares. */
export function drawField({ field: { width, height } }: World, pen: Pen, floor: number): void {
  const light = { tint: floor + 0x06070c, layer: -3 }, border = { layer: -1 };
  pen.rect({ x: 0, y: 0, width, height }, floor, { layer: -4 });
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      if (x < 0 || y < 0 || x === width || y === height) pen.sprite("border", x, y, border);
      else if ((x + y) % 2) pen.sprite("square", x, y, light);
    }
  }
}

/** Lights the floor around a point, cell by cell, as far as `radius`. */
export function drawGlow(world: World, pen: Pen, at: Point, tint: number, radius: number): void {
  const style = { tint, alpha: 0, layer: -2 }, { width, height } = world.field;
  for (let y = Math.max(0, Math.ceil(at.y - radius)); y < Math.min(height, at.y + radius); y++) {
    for (let x = Math.max(0, Math.ceil(at.x - radius)); x < Math.min(width, at.x + radius); x++) {
      const near = 1 - Math.hypot(x - at.x, y - at.y) / radius;
      style.alpha = 0.4 * near * near;
      if (near > 0.1) pen.sprite("square", x, y, style);
    }
  }
}

/** Each pickup glows, in the colour of what it passes for. */
export function drawPickups(world: World, pen: Pen): void {
  for (const pickup of world.each(Pickup, Position)) {
    const { kind } = world.get(pickup, Pickup);
    drawGlow(world, pen, world.get(pickup, Position), COLORS[guiseOf(kind)], 3);
  }
}

/** Joins two neighbouring points of a line. `thickness` is in cells. */
export function drawJoint(
  pen: Pen,
  [a, b]: readonly [Point, Point],
  thickness: number,
  color: number,
  style?: Partial<Style>,
): void {
  const inset = (1 - thickness) / 2;
  const x = Math.min(a.x, b.x) + inset, y = Math.min(a.y, b.y) + inset;
  const width = Math.abs(a.x - b.x) + thickness, height = Math.abs(a.y - b.y) + thickness;
  pen.rect({ x, y, width, height }, color, style);
}

export function areNeighbours(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1;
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
    pen.sprite("square", at.x, at.y, { tint: PALETTE.night, layer: 5 });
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
