// The camera, and what is painted on the field. All of it reads the world, and changes nothing.
import * as q from "@quadrille/core";
import type { MapLevel } from "@quadrille/core/maps";
import { chapel, DEPTH, garden, indexOf } from "./art.ts";
import { healthOf, heldBy, isOut, isPair, Partner, RELIGHT, seatOf } from "./coop.ts";
import { rooms } from "./rules.ts";
import * as s from "./state.ts";

export const COLORS = {
  ink: 0x17122a,
  wax: 0xfff6e0,
  flame: 0xffa93b,
  gold: 0xffe878,
  blood: 0xd8405a,
  ember: 0x8ff0f0,
  dusk: 0x474b73,
};
/** Wick's colours, and then Glim's. */
export const HUES = [
  { bar: COLORS.blood, light: 0xff8a30, mark: COLORS.flame },
  { bar: 0x3f9a3a, light: 0x80d030, mark: 0xc8f560 },
];

/** The shorter side has 16 or a few more of the HUD's cells, so words are as large either way up. */
const SCREEN = { width: 16, height: 16, fill: true };

/** How many cells are in view, whatever the screen's shape. */
const VIEW = { chapel: 400, garden: 520 };

/** How near the screen's edge two heroes get before the view draws back, in the HUD's cells. */
const EDGE = 4;

/** The heroes of those who are at this screen: online that is one, and otherwise all. */
export function ownHeroes(world: q.World): q.Entity[] {
  const local = q.localPlayer(world);
  return [...world.each(s.Hero)].filter((hero) => !local || (seatOf(world, hero) ?? 1) === local);
}

export function camera(world: q.World, frame: q.Frame<unknown>): q.Camera {
  const heroes = ownHeroes(world), { width, height } = q.follow(world, frame, heroes[0], SCREEN);
  const near = Math.sqrt(width * height / VIEW[rooms.current(world)]);
  // The margin keeps a hero in a corner out from under the HUD.
  const bounds = { x: -3, y: -3, width: world.field.width + 6, height: world.field.height + 6 };
  const views = (zoom: number): q.Camera[] =>
    heroes.map((hero) => q.follow(world, frame, hero, { width, height, zoom, bounds }));
  if (heroes.length === 1) return views(near)[0];

  // It draws back as two move apart, and lies halfway between the views that each would have.
  const [a, b] = heroes.map((hero) => frame.placeOf(hero));
  const gap = { x: Math.abs(a.x - b.x), y: Math.abs(a.y - b.y) };
  const zoom = Math.min(near, (width - 2 * EDGE) / gap.x, (height - 2 * EDGE) / gap.y);
  const [first, second] = views(zoom);
  const start = (axis: "x" | "y", shown: number): number => {
    const least = Math.max(a[axis], b[axis]) + (EDGE - 1) / zoom - shown;
    const most = Math.min(a[axis], b[axis]) - (EDGE - 1) / zoom;
    return Math.max(least, Math.min(most, (first[axis] + second[axis]) / 2));
  };
  return { x: start("x", width / zoom), y: start("y", height / zoom), width, height, zoom };
}

/** A sprite `size` cells across, about a point. */
function around(
  pen: q.Pen,
  name: string,
  at: q.Point,
  size: number,
  style: Parameters<q.Pen["sprite"]>[3],
): void {
  pen.sprite(name, at.x - size / 2, at.y - size / 2, { width: size, height: size, ...style });
}

function glow(pen: q.Pen, at: q.Point, size: number, tint: number, alpha: number): void {
  around(pen, "art/glow", at, size, {
    tint,
    alpha,
    smooth: true,
    blend: "add",
    layer: DEPTH.light,
  });
}

export function bar(pen: q.Pen, box: q.Rect, share: number, tint: number, rim = 1 / 16): void {
  const { x, y, width, height } = box, style = { layer: DEPTH.bars };
  const filled = { ...box, width: width * Math.max(0, Math.min(1, share)) };
  pen.rect(
    { x: x - rim, y: y - rim, width: width + 2 * rim, height: height + 2 * rim },
    COLORS.ink,
    style,
  );
  pen.rect(box, COLORS.dusk, style);
  pen.rect(filled, tint, style);
  pen.rect({ ...filled, height: height / 3 }, 0xffffff, { ...style, alpha: 0.35 });
}

function drawLights(pen: q.Pen, level: MapLevel, time: number): void {
  for (const { class: kind, x, y, width, properties } of level.objects) {
    if (kind !== "light") continue;
    const at = { x: x + width / 2, y: y + width / 2 };
    glow(pen, at, width, Number(properties.tint), 0.42 + 0.05 * q.sin(time / 7 + x * y));
  }
}

function drawFlames(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  for (const entity of world.each(s.Flame, q.Position)) {
    const { kind, radius } = world.get(entity, s.Flame), at = frame.placeOf(entity);
    if (kind === "flare") {
      const alpha = Math.min(1, world.get(entity, q.Timer).left / 7);
      around(pen, "art/flare", at, 2 * radius + 0.5, { alpha, layer: DEPTH.flames });
    } else if (kind !== "sword") glow(pen, at, 2, COLORS.flame, 0.14);
  }
}

function drawSlash(world: q.World, pen: q.Pen, hero: q.Entity, at: q.Point): void {
  const [sword] = heldBy(world, hero, s.Sword), { aim, lean, swungAt } = world.get(sword, s.Sword);
  const age = world.tick - swungAt;
  if (age < 2 || age > 13) return;
  // Early in a swing the blade has yet to cross the aim.
  const flipY = age < s.SWORD.ticks / 2 ? lean > 0 : lean < 0;
  const size = 4 * world.get(sword, q.Attachment).x + 0.4;
  const style = { frame: Math.floor((age - 2) / 3), rotation: aim, flipY, layer: DEPTH.flames };
  around(pen, "art/slash", at, size, { ...style, alpha: 0.8 });
}

function drawBigFoes(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  for (const foe of world.each(s.Lunger)) {
    const { kind, wounds } = world.get(foe, s.Foe), { size } = s.FOES[kind];
    const at = frame.placeOf(foe), { every, warning } = s.LUNGE;
    if (world.get(foe, s.Lunger).age % every >= every - warning) {
      glow(pen, at, 3 * size, 0xff2040, 0.6);
      const style = { size: 0.5 + size / 4, tint: COLORS.gold, layer: DEPTH.bars };
      pen.text("!", at.x, at.y - size, { ...style, align: "center", anchor: "bottom" });
    }
    if (wounds === 0 || kind === "queen") continue;
    bar(
      pen,
      { x: at.x - 0.5, y: at.y - 1, width: 1, height: 0.125 },
      1 - wounds / healthOf(world, kind),
      COLORS.blood,
    );
  }
}

/** A ring that shows where the friend must run, and lights up as the hero warms. */
function drawRelighting(world: q.World, pen: q.Pen, hero: q.Entity, at: q.Point): void {
  const { mark } = HUES[indexOf(world, hero)], DOTS = 24;
  const lit = DOTS * world.get(hero, Partner).warmth / RELIGHT.ticks;
  glow(pen, at, 6, mark, 0.3 + 0.1 * q.sin(world.tick / 6));
  for (let i = 0; i < DOTS; i++) {
    const angle = 2 * Math.PI * i / DOTS, size = i < lit ? 0.35 : 0.2;
    const x = at.x + RELIGHT.reach * q.sin(angle), y = at.y - RELIGHT.reach * q.cos(angle);
    const dot = { x: x - size / 2, y: y - size / 2, width: size, height: size };
    pen.rect(dot, i < lit ? COLORS.wax : mark, { layer: DEPTH.bars });
  }
}

function drawHero(world: q.World, pen: q.Pen, frame: q.Frame<unknown>, hero: q.Entity): void {
  const { wounds, dashAt } = world.get(hero, s.Hero), hues = HUES[indexOf(world, hero)];
  const at = frame.placeOf(hero), time = world.tick + frame.progress;
  const needsHelp = isPair(world) && isOut(world, hero) && world.status === "playing";
  if (needsHelp) return drawRelighting(world, pen, hero, at);
  if (isOut(world, hero)) return;
  // Two lights add up, and would wash out the picture.
  const brightness = (isPair(world) ? 0.22 : 0.3) + 0.02 * q.sin(time / 5);
  glow(pen, { x: at.x, y: at.y - 0.5 }, 13, hues.light, brightness);
  drawSlash(world, pen, hero, at);
  if (rooms.current(world) === "chapel") return;
  const under = { x: at.x - 0.5, y: at.y + 0.55, width: 1, height: 0.125 };
  bar(pen, under, 1 - wounds / s.fullHealth(world), hues.bar);
  const rested = (world.tick - dashAt) / s.DASH.rest;
  if (rested < 1) bar(pen, { ...under, y: under.y + 0.1875, height: 1 / 16 }, rested, COLORS.wax);
}

export function draw(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  const time = world.tick + frame.progress;
  drawLights(pen, rooms.current(world) === "chapel" ? chapel : garden, time);
  drawFlames(world, pen, frame);
  drawBigFoes(world, pen, frame);
  for (const hero of world.each(s.Hero)) drawHero(world, pen, frame, hero);

  for (const door of world.each(s.Door)) {
    const { x, y } = world.get(door, q.Position),
      tip = { x: x + 1, y: y + 0.8 + q.sin(time / 9) / 6 };
    around(pen, "art/arrow", tip, 11 / 16, { rotation: -Math.PI / 2, layer: DEPTH.floor });
  }
}
