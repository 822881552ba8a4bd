// Pictures and sounds. All of it reads the world, and none of it changes anything.
import { type Effects, type Pen, textSheet, type World } from "@quadrille/core";
import { cellsOf, dropped, type Kind, KINDS, type Placement } from "./pieces.ts";
import { Bag, HEIGHT, levelOf, Locked, Piece, Tally, Turned, Well, WIDTH } from "./rules.ts";

/** The well, a margin of one cell around it, and the panel to its right. */
export const FIELD = { width: WIDTH + 8, height: HEIGHT + 2 };
const PANEL = WIDTH + 2;

const TINTS: Record<Kind, number> = {
  I: 0x4ddcff,
  J: 0x5a7dff,
  L: 0xff9f45,
  O: 0xffd94d,
  S: 0x5fdc74,
  T: 0xc678ff,
  Z: 0xff5a6e,
};

/** One grey block, tinted for each kind. */
export const sheet = textSheet(`
  m = d8d8d8
  d = 8c8c8c
  [block]
  #######m
  #mmmmmmd
  #m##mmmd
  #m#mmmmd
  #mmmmmmd
  #mmmmmmd
  #mmmmmmd
  mddddddd
`);

function drawPiece(pen: Pen, piece: Placement, alpha = 1): void {
  for (const { x, y } of cellsOf(piece)) {
    if (y >= 0) pen.sprite("block", x + 1, y + 1, { tint: TINTS[piece.kind], alpha });
  }
}

export function draw(world: World, pen: Pen): void {
  const well = Well(world), piece = world.get(Piece);
  pen.rect({ x: 0.75, y: 0.75, width: WIDTH + 0.5, height: HEIGHT + 0.5 }, 0x454c7a);
  for (let x = 0; x < WIDTH; x++) {
    pen.rect({ x: x + 1, y: 1, width: 1, height: HEIGHT }, x % 2 ? 0x0d0f1f : 0x111428);
  }
  for (const kind of KINDS) {
    for (const { x, y } of well.cells(kind)) {
      pen.sprite("block", x + 1, y + 1, { tint: TINTS[kind] });
    }
  }
  drawPiece(pen, dropped(well.rows, piece), 0.25);
  drawPiece(pen, piece);

  pen.rect({ x: PANEL, y: 2, width: 5, height: 4 }, 0x0d0f1f);
  const [kind] = world.get(Bag).kinds;
  const x = PANEL + (kind === "I" ? -0.5 : kind === "O" ? 0.5 : 0);
  drawPiece(pen, { kind, turn: 0, x, y: kind === "I" ? 1.5 : 2 });
}

export function hud(world: World, pen: Pen): void {
  const { points, rows } = world.get(Tally), caption = { size: 0.75, tint: 0x8f98d0 };
  pen.text("NEXT", PANEL, 1, caption);
  Object.entries({ SCORE: points, ROWS: rows, LEVEL: levelOf(world) }).forEach(
    ([name, value], i) => {
      pen.text(name, PANEL, 8 + 3 * i, caption);
      pen.text(`${value}`, PANEL, 9 + 3 * i);
    },
  );
}

export function feedback(world: World, effects: Effects): void {
  if (world.events(Turned).length > 0) effects.play({ notes: [520], seconds: 0.03, volume: 0.3 });
  for (const { rows, points } of world.events(Locked)) {
    effects.play({ notes: [110], seconds: 0.06, wave: "triangle" });
    if (rows.length === 0) continue;
    const notes = [523, 659, 784, 1047, 1319].slice(0, rows.length + 1);
    effects.play({ notes, seconds: 0.07, wave: "square", volume: 0.4 });
    effects.shake(0.08 * rows.length);
    effects.label({ x: 1 + WIDTH / 2, y: rows[0] }, `+${points}`);
    for (const y of rows) {
      for (let x = 1; x <= WIDTH; x++) effects.burst({ x: x + 0.5, y: y + 1.5 }, { count: 4 });
    }
  }
  if (world.status === "lost") effects.play({ notes: [330, 247, 165, 110], wave: "sawtooth" });
}
