// What is drawn over the field: bars, the clock, dialogue and menus.
import * as q from "@quadrille/core";
import { clipOf, indexOf } from "./art.ts";
import { healthOf, isOut, isPair, seatOf } from "./coop.ts";
import { bar, camera, COLORS, HUES, ownHeroes } from "./look.ts";
import { rooms } from "./rules.ts";
import * as s from "./state.ts";
import { HEROES, LINES, SPEAKERS, VICTORY, wentOut } from "./words.ts";

const MARGIN = 0.4, THUMBS = 5.5, SMALL = 0.5, LETTERS_A_TICK = 1.2;
const PANEL = { sprite: "art/panel", border: 4, pixelsPerCell: 12 };
/** Over the bars. */
const layer = 10;
const ICON = { width: 0.8, height: 0.8, layer };

/** Text with a shadow, so that it can be read over the swarm. */
function write(pen: q.Pen, text: string, x: number, y: number, style: q.TextStyle = {}): void {
  const { size = SMALL } = style;
  pen.text(text, x + size / 8, y + size / 8, { ...style, size, layer, tint: COLORS.ink });
  pen.text(text, x, y, { tint: COLORS.wax, ...style, size, layer });
}

export const clock = (ticks: number): string =>
  `${Math.floor(ticks / 3600)}:${String(Math.floor(ticks / 60) % 60).padStart(2, "0")}`;

/** A row for each hero. Returns where the rows end. */
function drawHealth(world: q.World, pen: q.Pen): number {
  const heroes = [...world.each(s.Hero)];
  for (const hero of heroes) {
    const index = indexOf(world, hero), y = 1 + index;
    const share = 1 - world.get(hero, s.Hero).wounds / s.fullHealth(world);
    bar(pen, { x: 1.2, y, width: 3.6, height: 0.45 }, share, HUES[index].bar);
    if (!isPair(world)) {
      pen.sprite("art/heart", MARGIN - 0.1, 0.85, ICON);
      continue;
    }
    const face = { width: 2 / 3, height: 1, layer };
    pen.sprite(`art/${clipOf(world, hero)}`, MARGIN, y - 0.35, face);
    const isYou = seatOf(world, hero) === q.localPlayer(world);
    write(pen, isYou ? "You" : HEROES[index], 1.35, y + 0.05, { size: 0.375 });
  }
  return 0.7 + heroes.length;
}

function drawStatus(world: q.World, pen: q.Pen): void {
  const { width } = pen.area, { gold, embers, level } = world.get(s.Purse);
  const { age, kills } = world.get(s.Night), right = width - MARGIN;
  const below = drawHealth(world, pen);
  pen.sprite("art/coin", right - 0.7, 0.85, ICON);
  write(pen, `${gold}`, right - 0.8, 1, { align: "right", tint: COLORS.gold });
  Object.entries(world.get(s.Ranks)).filter(([, rank]) => rank > 0).forEach(([boon, rank], i) => {
    const x = MARGIN + i % 5, y = below + Math.floor(i / 5) * 1.1;
    pen.sprite(`art/${boon}`, x - 0.1, y, { layer });
    write(pen, `${rank}`, x + 0.6, y + 0.6, { size: 0.375 });
  });
  if (age === 0) return;

  const top = { x: MARGIN, y: 0.3, width: width - 2 * MARGIN - 2.2, height: 0.3 };
  bar(pen, top, embers / s.embersNeeded(level), COLORS.ember);
  write(pen, `Lv ${level + 1}`, right, 0.25, { align: "right", tint: COLORS.ember });
  pen.sprite("art/mite", right - 0.8, 1.55, { layer });
  write(pen, `${kills}`, right - 0.8, 1.85, { align: "right" });
  if (age < s.NIGHT.queen) {
    write(pen, clock(s.NIGHT.queen - age + 59), width / 2, 0.95, { size: 0.75, align: "center" });
  }
}

/** An arrow at the edge of the screen, while something is out of sight. */
function pointTo(
  world: q.World,
  pen: q.Pen,
  frame: q.Frame<unknown>,
  what: q.Entity,
  tint: number,
) {
  const { zoom = 1, ...view } = camera(world, frame), at = frame.placeOf(what);
  const x = (at.x - view.x) * zoom, y = (at.y - view.y) * zoom, { width, height } = pen.area;
  if (x > 0 && y > 0 && x < width && y < height) return;
  const within = (value: number, most: number): number => Math.max(0, Math.min(most - 1, value));
  const rotation = q.atan2(y - height / 2, x - width / 2);
  pen.sprite("art/arrow", within(x, width), within(y, height), { rotation, tint, layer });
}

/** Where each of a pair is, and a call for help. */
function drawPair(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  for (const hero of world.each(s.Hero)) {
    const index = indexOf(world, hero), tint = HUES[index].mark, { width, height } = pen.area;
    pointTo(world, pen, frame, hero, tint);
    if (!isOut(world, hero) || world.status !== "playing") continue;
    const call = wentOut(HEROES[index], HEROES[1 - index]);
    write(pen, call, width / 2, height > width ? 5.2 : 2.6, { align: "center" });
  }
}

function drawQueen(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  const queen = s.queenOf(world), { width } = pen.area;
  if (!queen) return;
  const long = Math.min(12, width - 10.5),
    share = 1 - world.get(queen, s.Foe).wounds / healthOf(world, "queen");
  bar(pen, { x: (width - long) / 2, y: 1, width: long, height: 0.45 }, share, 0xa565d8);
  write(pen, SPEAKERS.queen, width / 2, 1.7, { align: "center", size: 0.375 });
  pointTo(world, pen, frame, queen, 0xff80ff);
}

function drawDialogue(world: q.World, pen: q.Pen, { watching }: q.Frame<unknown>): void {
  const room = rooms.current(world), now = room === "chapel" ? world.tick : world.get(s.Night).age;
  const line = LINES[room].find(({ from, ticks }) => now >= from && now < from + ticks);
  if (!line || q.currentMenu(world)) return;
  const width = Math.min(20, pen.area.width - 2 * MARGIN), x = (pen.area.width - width) / 2;
  // Wrapped whole, so that no word jumps to the next line as it is spelled out.
  const style = { size: SMALL },
    text = q.wrapText(isPair(world) && line.pair || line.text, width - 3.2, style);
  const height = Math.max(2.6, q.measureText(text, style).height + 1.6);
  // On an upright screen the thumbs would cover it.
  const below = pen.area.height > pen.area.width && !watching ? THUMBS : MARGIN;
  const y = pen.area.height - height - below;
  q.nineSlice(pen, PANEL.sprite, { x, y, width, height }, { ...PANEL, layer, alpha: 0.85 });
  const face = { width: 2, height: 2, frame: now >> 4, layer };
  pen.sprite(`art/${line.speaker}`, x + 0.4, y + height / 2 - 1, face);
  write(pen, SPEAKERS[line.speaker], x + 2.7, y + 0.4, { tint: COLORS.flame });
  write(pen, text.slice(0, (now - line.from) * LETTERS_A_TICK), x + 2.7, y + 1.15);
}

function drawVictory(pen: q.Pen): void {
  const width = 14.5, middle = pen.area.width / 2, y = pen.area.height * 0.7;
  q.nineSlice(pen, PANEL.sprite, { x: middle - width / 2, y, width, height: 3 }, {
    ...PANEL,
    layer,
  });
  write(pen, VICTORY.title, middle, y + 0.6, { size: 1, align: "center", tint: COLORS.gold });
  write(pen, VICTORY.text, middle, y + 1.95, { align: "center" });
}

/** The screen's edges are dark, red while health is low, and golden after a win. */
function edgeColor(world: q.World): number {
  if (world.status === "won") return COLORS.gold;
  const isLow = (hero: q.Entity) => world.get(hero, s.Hero).wounds > 0.7 * s.fullHealth(world);
  return ownHeroes(world).some(isLow) ? 0x70102a : 0x080618;
}

export function hud(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  const { width, height } = pen.area, tint = edgeColor(world);
  pen.sprite("art/gloom", 0, 0, { width, height, tint, alpha: 0.8, smooth: true });
  drawStatus(world, pen);
  drawQueen(world, pen, frame);
  if (isPair(world)) drawPair(world, pen, frame);
  if (world.status === "won") drawVictory(pen);
  else drawDialogue(world, pen, frame);
  q.drawMenu(world, pen, { panel: PANEL, color: COLORS.wax, accent: COLORS.gold });
  q.drawFade(world, pen);
}
