import {
  DIRECTIONS,
  neighbour,
  OFFSETS,
  opposite,
  type Pen,
  type Point,
  type SpriteSheet,
  textSheet,
  type World,
} from "@quadrille/core";
import art from "../../assets/snake.txt" with { type: "text" };
import { PALETTE } from "../shared/palette.ts";
import { bodyOf, foodsOf, nextWay, obstaclesIn } from "./rules.ts";
import { Head } from "./state.ts";

export const sheet: SpriteSheet = textSheet(art, "snake.txt");

/** The colours of the foods worth 1, 2 and 3. */
export const FOOD_COLORS: readonly number[] = [PALETTE.sky, PALETTE.pink, PALETTE.gold];

export const WIN_BANNER: readonly string[] = ["YOU WIN!", "THE BOARD IS FULL"];

/** The sprite of a snake's head, and the colours of its two stripes. */
export interface Skin {
  readonly head: string;
  readonly stripes: readonly [number, number];
}

const GREEN: Skin = { head: "head", stripes: [PALETTE.green, 0x45c474] };
const DEAD: Skin = { head: "headDown", stripes: [PALETTE.red, 0xd93a52] };
const INSET = 1 / 8;

/** Joins each cell only to the one before it and the one after it, so that coils side by side stay apart. */
export function drawSnake(world: World, pen: Pen, alive: Skin = GREEN): void {
  const body = bodyOf(world), dead = world.status === "lost", skin = dead ? DEAD : alive;
  const tintOf = (i: number): number => skin.stripes[(body.length - 1 - i) % 2];
  const block = ({ x, y }: Point, shift: Point, tint: number): void => {
    const side = 1 - 2 * INSET;
    const place = { x: x + INSET * (1 + shift.x), y: y + INSET * (1 + shift.y) };
    pen.rect({ ...place, width: side, height: side }, tint);
  };
  body.slice(0, -1).forEach((cell, i) => {
    const ahead = body[i + 1];
    const way = DIRECTIONS.find((way) => {
      const next = neighbour(world, cell, way);
      return next?.x === ahead.x && next.y === ahead.y;
    })!;
    block(cell, { x: 0, y: 0 }, tintOf(i));
    block(cell, OFFSETS[way], tintOf(i));
    block(ahead, OFFSETS[opposite(way)], tintOf(i + 1));
  });
  const { x, y } = body.at(-1)!;
  const facing = dead ? world.get(world.only(Head), Head).heading : nextWay(world);
  const rotation = DIRECTIONS.indexOf(facing) * Math.PI / 2;
  pen.sprite(skin.head, x, y, { rotation });
}

/** `@` is the head, `o` the body, `#` an obstacle, and a digit a food's value. */
export function boardText(world: World): string {
  const { width, height } = world.field, body = bodyOf(world);
  const rows = Array.from({ length: height }, () => Array<string>(width).fill("."));
  for (const { x, y } of obstaclesIn(world)) rows[y][x] = "#";
  for (const { x, y, value } of foodsOf(world)) rows[y][x] = `${value}`;
  body.forEach(({ x, y }, i) => rows[y][x] = i === body.length - 1 ? "@" : "o");
  return rows.map((row) => row.join("")).join("\n");
}
