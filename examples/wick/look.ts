// The camera, and what is painted on the field. All of it reads the world, and changes nothing.
import * as q from "@quadrille/core";
import type { MapLevel } from "@quadrille/core/maps";
import { chapel, DEPTH, garden } from "./art.ts";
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

/** How many cells are in view, whatever the screen's shape. */
const VIEW = { chapel: 400, garden: 520 };

export function camera(world: q.World, frame: q.Frame<unknown>): q.Camera {
  // The shorter side has 16 of the HUD's cells, so its words are as large either way up.
  const width = 16 * Math.max(1, frame.aspect), height = width / frame.aspect;
  const zoom = Math.sqrt(width * height / VIEW[rooms.current(world)]);
  // The margin keeps a hero in a corner out from under the HUD.
  const bounds = { x: -3, y: -3, width: world.field.width + 6, height: world.field.height + 6 };
  return q.follow(world, frame, world.only(s.Hero), { width, height, zoom, bounds });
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
  const sword = world.only(s.Sword), { aim, lean, swungAt } = world.get(sword, s.Sword);
  const age = world.tick - swungAt, hero = frame.placeOf(world.only(s.Hero));
  if (age < 2 || age > 13) return;
  // Early in a swing the blade has yet to cross the aim.
  const flipY = age < s.SWORD.ticks / 2 ? lean > 0 : lean < 0;
  const size = 4 * world.get(sword, q.Attachment).x + 0.4;
  const style = { frame: Math.floor((age - 2) / 3), rotation: aim, flipY, layer: DEPTH.flames };
  around(pen, "art/slash", hero, size, { ...style, alpha: 0.8 });
}

function drawBigFoes(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  for (const foe of world.each(s.Lunger)) {
    const { kind, wounds } = world.get(foe, s.Foe), { size, health } = s.FOES[kind];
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
      1 - wounds / health,
      COLORS.blood,
    );
  }
}

export function draw(world: q.World, pen: q.Pen, frame: q.Frame<unknown>): void {
  const hero = world.only(s.Hero), { wounds, dashAt } = world.get(hero, s.Hero);
  const at = frame.placeOf(hero), time = world.tick + frame.progress;
  const isInside = rooms.current(world) === "chapel";
  drawLights(pen, isInside ? chapel : garden, time);
  glow(pen, { x: at.x, y: at.y - 0.5 }, 13, 0xff8a30, 0.3 + 0.02 * q.sin(time / 5));
  drawFlames(world, pen, frame);
  drawBigFoes(world, pen, frame);

  for (const door of world.each(s.Door)) {
    const { x, y } = world.get(door, q.Position),
      tip = { x: x + 1, y: y + 0.8 + q.sin(time / 9) / 6 };
    around(pen, "art/arrow", tip, 11 / 16, { rotation: -Math.PI / 2, layer: DEPTH.floor });
  }
  if (isInside) return;
  const under = { x: at.x - 0.5, y: at.y + 0.55, width: 1, height: 0.125 };
  bar(pen, under, 1 - wounds / s.fullHealth(world), COLORS.blood);
  const rested = (world.tick - dashAt) / s.DASH.rest;
  if (rested < 1) bar(pen, { ...under, y: under.y + 0.1875, height: 1 / 16 }, rested, COLORS.wax);
}
