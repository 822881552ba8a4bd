import {
  createRandom,
  type Frame,
  type Pen,
  Position,
  type Rect,
  Timer,
  type World,
} from "@quadrille/core";
import { CHARACTER_WIDTH, isNarrow } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { worthOf } from "./effects.ts";
import { COUNTDOWN, tailLength, ticksACount, total } from "./line.ts";
import { drawMap } from "./map.ts";
import { COLORS, outline } from "./scenery.ts";
import { type Screen, screenOf } from "./screen.ts";
import type { Kind, SkLineSettings } from "./settings.ts";
import { Effect, Head, Round } from "./state.ts";

/** The shelf has a tile for each of these. Slowing down shows on the bolt's. */
const TILES = [
  ["normal", "FRUIT"],
  ["bonus", "GEM"],
  ["accelerate", "BOLT"],
  ["myopia", "EYE"],
  ["bomb", "BOMB"],
  ["invincibility", "SHIELD"],
  ["teleport", "SWIRL"],
  ["stones", "STONES"],
] as const;

/** What a tile says while its effect runs. A `#` stands for the seconds left. */
const MESSAGES: Readonly<Record<Kind, string>> = {
  normal: "",
  bonus: "BONUS!",
  accelerate: "FAST #",
  decelerate: "SLOW #",
  myopia: "SIGHT #",
  bomb: "RUN!",
  invincibility: "SAFE #",
  stones: "DODGE!",
  teleport: "JUMPED",
};

/** Each word of the countdown shows for 7 tenths of a second, and shakes for this many. */
const SCRAMBLED_TENTHS = 5;

/** The total, and the sum that makes it. */
function drawTally(world: World, pen: Pen, room: Rect, frame: Frame<SkLineSettings>): void {
  const { settings } = frame, narrow = isNarrow(frame), y = narrow ? 1.375 : room.height / 2;
  const anchor = "middle", figure = total(world, settings).toFixed(1);
  pen.text("TOTAL", 0.5, y, { anchor, tint: PALETTE.mist });
  pen.text(figure, 5, y - 0.125, { anchor, size: narrow ? 2.5 : 8 / 3, tint: PALETTE.gold });
  const terms = [
    [`SCORE ${world.get(Round).points}`, PALETTE.paper],
    [" × ", PALETTE.mist],
    [`TAIL ${tailLength(world)}`, PALETTE.sky],
    [` × ${settings.difficulty / 10}`, PALETTE.mist],
  ] as const;
  const length = terms.reduce((sum, [text]) => sum + text.length * CHARACTER_WIDTH, 0);
  const size = narrow ? 1 : 4 / 3;
  let x = narrow ? 0.5 : room.width - 0.25 - length * size;
  for (const [text, tint] of terms) {
    pen.text(text, x, narrow ? 3.5 : y, { anchor, size, tint });
    x += text.length * CHARACTER_WIDTH * size;
  }
}

/** Every pickup, with what it would add to the total now. A tile is lit while its effect runs. */
function drawShelf(world: World, pen: Pen, room: Rect, frame: Frame<SkLineSettings>): void {
  const running = new Map<Kind, string>();
  for (const effect of world.each(Effect)) {
    const { kind } = world.get(effect, Effect);
    const seconds = Math.ceil(world.get(effect, Timer).left / world.rate);
    running.set(
      kind === "decelerate" ? "accelerate" : kind,
      MESSAGES[kind].replace("#", `${seconds}`),
    );
  }
  const gap = 0.375, columns = isNarrow(frame) ? 4 : 8, centred = { align: "center" } as const;
  const width = (room.width + gap) / columns - gap;
  const height = room.height * columns / TILES.length - gap;
  TILES.forEach(([kind, name], i) => {
    const x = i % columns * (width + gap), middle = x + width / 2, message = running.get(kind);
    const y = room.y + gap + Math.floor(i / columns) * (height + gap), top = y + height / 2 - 1.25;
    pen.rect({ x, y, width, height }, PALETTE.floorLight);
    if (message) {
      pen.rect({ x, y, width, height }, COLORS[kind], { alpha: 0.25 });
      outline(pen, { x, y, width, height }, 0.125, COLORS[kind]);
    }
    const worth = worthOf(world, frame.settings, kind);
    const text = kind === "stones" ? "" : `+${worth < 100 ? worth : Math.round(worth)}`;
    const left = middle - (text ? 1.25 + text.length * CHARACTER_WIDTH : 1) / 2;
    pen.sprite(kind === "stones" ? "stone" : kind, left, top);
    pen.text(text, left + 1.375, top, { tint: PALETTE.paper });
    const tint = message ? COLORS[kind] : PALETTE.mist;
    pen.text(message ?? name, middle, top + 1.5, { ...centred, tint });
  });
}

/** Each word is scrambled at first, and then stands still. */
function drawCountdown(world: World, pen: Pen, { view }: Screen): void {
  const { countdown } = world.get(Round);
  if (countdown === 0) return;
  const ticks = ticksACount(world), passed = COUNTDOWN.length * ticks - countdown;
  const random = createRandom(passed);
  const word = COUNTDOWN[Math.floor(passed / ticks)], age = passed % ticks * 7 / ticks;
  const jitter = (): number =>
    age < SCRAMBLED_TENTHS ? random.range(-1, 1) * (SCRAMBLED_TENTHS - age) / 16 : 0;
  const size = 4, left = (pen.area.width - word.length * size * CHARACTER_WIDTH) / 2;
  // It keeps to the half of the field that the head is not in.
  const { height } = world.field, low = world.get(world.only(Head), Position).y < height / 2;
  const top = view.y + (low ? view.height - size - 1 : 1.5);
  [...word].forEach((letter, i) => {
    const x = left + i * size * CHARACTER_WIDTH + jitter(), y = top + jitter();
    pen.text(letter, x + 0.25, y + 0.25, { size, tint: PALETTE.night });
    pen.text(letter, x, y, { size, tint: PALETTE.gold });
  });
}

export function drawHud(world: World, pen: Pen, frame: Frame<SkLineSettings>): void {
  const screen = screenOf(world, frame), { tally, map, shelf } = screen;
  // A field that is taller than the view would show through these.
  for (const band of map ? [tally, map, shelf] : []) pen.rect(band, PALETTE.night);
  drawTally(world, pen, tally, frame);
  if (map) drawMap(world, pen, screen, map);
  drawShelf(world, pen, shelf, frame);
  drawCountdown(world, pen, screen);
}
