import {
  cellOf,
  createRandom,
  type Frame,
  type Pen,
  Position,
  Segment,
  Sprite,
  Timer,
  type World,
} from "@quadrille/core";
import { CHARACTER_WIDTH, isNarrow } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { COUNTDOWN, isRunning, tailLength, ticksACount } from "./line.ts";
import { COLORS } from "./scenery.ts";
import type { Kind, SkLineSettings } from "./settings.ts";
import { Effect, Head, Pickup, Round, Stone } from "./state.ts";

/** The screen on a phone held upright, in cells. */
export const NARROW = { width: 22, hudRows: 12 } as const;

/** A `#` stands for the seconds left. */
const MESSAGES: Readonly<Record<Kind, string>> = {
  normal: "",
  bonus: "BONUS",
  accelerate: "FASTER #s",
  decelerate: "SLOWER #s",
  myopia: "SHORT SIGHT #s",
  bomb: "BOMB!",
  invincibility: "INVINCIBLE #s",
  stones: "STONES!",
  teleport: "TELEPORTED",
};

/** Each word of the countdown shows for 7 tenths of a second, and shakes for this many. */
const SCRAMBLED_TENTHS = 5;

/** The running effects, flowing from line to line. */
function drawEffects(world: World, pen: Pen, top: number): void {
  let x = 1, y = top;
  for (const effect of world.each(Effect)) {
    const { kind } = world.get(effect, Effect);
    const seconds = Math.ceil(world.get(effect, Timer).left / world.rate);
    const text = MESSAGES[kind].replace("#", `${seconds}`), width = text.length * CHARACTER_WIDTH;
    if (x + width > pen.area.width) [x, y] = [1, y + 1.25];
    pen.text(text, x, y, { tint: COLORS[kind] });
    x += width + 1.5;
  }
}

/** The whole field in small, since a narrow screen shows only part of it. */
function drawMap(world: World, pen: Pen, top: number, rows: number): void {
  const { width, height } = world.field,
    scale = Math.min((NARROW.width - 2) / width, rows / height);
  const left = (NARROW.width - width * scale) / 2;
  pen.rect({ x: left, y: top, width: width * scale, height: height * scale }, PALETTE.floorLight);
  if (isRunning(world, "myopia")) return;
  const kinds = [[Segment, PALETTE.sky], [Stone, PALETTE.slate], [Pickup, PALETTE.gold], [
    Head,
    PALETTE.paper,
  ]] as const;
  for (const [kind, color] of kinds) {
    for (const entity of world.each(kind, Position, Sprite)) {
      const { x, y } = cellOf(world.get(entity, Position));
      pen.rect({ x: left + x * scale, y: top + y * scale, width: scale, height: scale }, color);
    }
  }
}

/** Each word is scrambled at first, and then stands still. */
function drawCountdown(world: World, pen: Pen): void {
  const { countdown } = world.get(Round);
  if (countdown === 0) return;
  const ticks = ticksACount(world),
    passed = COUNTDOWN.length * ticks - countdown,
    random = createRandom(passed);
  const word = COUNTDOWN[Math.floor(passed / ticks)], age = passed % ticks * 7 / ticks;
  const jitter = (): number =>
    age < SCRAMBLED_TENTHS ? random.range(-1, 1) * (SCRAMBLED_TENTHS - age) / 16 : 0;
  const size = 4, left = (pen.area.width - word.length * size * CHARACTER_WIDTH) / 2;
  // It keeps to the half of the field that the head is not in.
  const { height } = world.field, low = world.get(world.only(Head), Position).y < height / 2;
  const top = 1 + (low ? height - size : 0.5);
  [...word].forEach((letter, i) => {
    const x = left + i * size * CHARACTER_WIDTH + jitter(), y = top + jitter();
    pen.text(letter, x + 0.25, y + 0.25, { size, tint: PALETTE.night });
    pen.text(letter, x, y, { size, tint: PALETTE.gold });
  });
}

export function drawHud(world: World, pen: Pen, frame: Frame<SkLineSettings>): void {
  const top = world.field.height + 2.5, right = pen.area.width - 1, narrow = isNarrow(frame);
  pen.text(`SCORE ${world.get(Round).points}`, 1, top, { tint: PALETTE.paper });
  const tail = `TAIL ${tailLength(world)}`;
  if (narrow) pen.text(tail, right, top, { tint: PALETTE.sky, align: "right" });
  else {
    pen.text(tail, 10, top, { tint: PALETTE.sky });
    pen.text(`DIFFICULTY ${frame.settings.difficulty}`, right, top, {
      tint: PALETTE.mist,
      align: "right",
    });
  }
  if (narrow) drawMap(world, pen, top + 1.5, 6);
  drawEffects(world, pen, top + (narrow ? 8 : 1.25));
  drawCountdown(world, pen);
}
