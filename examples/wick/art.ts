// The maps and the sheet, and what each kind of thing looks like.
import * as q from "@quadrille/core";
import { loadMap } from "@quadrille/core/maps";
import { heldBy, isOut, seatOf } from "./coop.ts";
import { DASH, Flame, FOES, Happened, Hero, LAYER, Sword } from "./state.ts";

export const [sheet, chapel, garden] = await Promise.all([
  q.loadSheet(new URL("./assets/art.json", import.meta.url)),
  loadMap(new URL("./assets/chapel.tmx", import.meta.url)),
  loadMap(new URL("./assets/garden.tmx", import.meta.url)),
]);

/** The art's pixels to a cell. */
const PIXELS = 16;
/** Sprite layers. Those of the maps' floors are below all of these, and treetops are on 1. */
export const DEPTH = { floor: -1, crowd: 0, air: 2, flames: 3, light: 4, bars: 5 };

const pictures = sheet();

/** A looping sprite at its own size, with its middle `lift` cells above the entity's position. */
function look(tag: string, layer: number, lift = 0, effect?: q.EffectStyle): q.Part[] {
  const { name, durations } = sheet.clip(tag), picture = pictures[`${name}.0`];
  const width = picture.width / PIXELS, height = picture.height / PIXELS;
  return [
    q.Sprite(name, { width, height, offsetX: -width / 2, offsetY: -height / 2 - lift, layer }),
    q.Animation({ every: Math.round(durations[0] * 60 / 1000) }),
    ...effect ? [q.SpriteEffect(effect)] : [],
  ];
}

export const LOOKS = {
  hero: [...look("idle", DEPTH.air, 0.3, { flashColor: 0xff3b4e }), q.SmoothCamera({ lag: 7 })],
  snail: [
    q.Sprite("art/snail", { width: 2, height: 2, offsetX: -0.5, offsetY: -1 }),
    q.Animation({ every: 25 }),
  ],
  mite: look("mite", DEPTH.crowd, 0, {}),
  moth: look("moth", DEPTH.crowd, 0.125, {}),
  beetle: look("beetle", DEPTH.crowd, 0.125, {}),
  queen: look("queen", DEPTH.air, 0.25, { flashColor: 0xffb0c8 }),
  sword: look("sword", DEPTH.air),
  firefly: look("firefly", DEPTH.flames),
  spark: look("spark", DEPTH.flames),
  fire: look("fire", DEPTH.floor),
  flare: [],
  puff: look("puff", DEPTH.air),
  ember: look("ember", DEPTH.floor, 1),
  coin: look("coin", DEPTH.floor, 1),
  heart: look("heart", DEPTH.floor, 1),
};

/** Shows new loot, which falls and bounces. */
export function toss(world: q.World, loot: q.Entity, kind: "ember" | "coin" | "heart"): void {
  world.add(loot, ...LOOKS[kind]);
  q.tween(world, loot, q.Sprite, { offsetY: -0.3 }, { ticks: 30, ease: "outBounce" });
}

/** Each hero's clips: Wick's, and then Glim's. */
const CLIPS = [
  { idle: "idle", run: "run", out: "out" },
  { idle: "glimIdle", run: "glimRun", out: "glimOut" },
];

/** Its place in lists such as `CLIPS`. */
export const indexOf = (world: q.World, hero: q.Entity): number => (seatOf(world, hero) ?? 1) - 1;

export function clipOf(world: q.World, hero: q.Entity): string {
  const { x, y } = world.get(hero, q.Velocity);
  return CLIPS[indexOf(world, hero)][isOut(world, hero) ? "out" : x || y ? "run" : "idle"];
}

/** The hero that something happened to, at a place in this tick. */
export function heroNear(world: q.World, at: q.Point): q.Entity {
  return q.nearestBody(world, at, { mask: LAYER.hero })!;
}

function poseHero(world: q.World, hero: q.Entity): void {
  const { x } = world.get(hero, q.Velocity);
  const isDashing = world.tick < world.get(hero, Hero).dashAt + DASH.ticks;
  q.animateClip(world, hero, sheet.clip(clipOf(world, hero)));
  world.set(hero, q.Sprite, { rotation: isDashing ? 1.5 * x : 0, ...x ? { flipX: x < 0 } : {} });

  // At rest the sword is held close. In a swing it stretches to its whole reach.
  const [sword] = heldBy(world, hero, Sword), middle = world.get(sword, q.Attachment).x;
  const width = world.get(sword, Flame).radius ? 2 * middle - 0.2 : 1.4;
  const offsetX = 0.2 - middle, alpha = isOut(world, hero) ? 0 : 1;
  world.set(sword, q.Sprite, { width, offsetX, originX: -offsetX / width, alpha });
}

/** A system that poses the heroes, and leaves a puff where a foe fell. It decides nothing. */
export function pose(world: q.World): void {
  if (world.tick === 1) world.set(q.YSort, { layers: [DEPTH.crowd] });
  for (const hero of world.each(Hero)) poseHero(world, hero);
  for (const { what, ...at } of world.events(Happened)) {
    if (what in FOES) world.spawn(q.Position(at), q.Timer.after(15), ...LOOKS.puff);
    if (what !== "hurt") continue;
    const hero = heroNear(world, at);
    q.tween(world, hero, q.SpriteEffect, { flash: 0 }, { ticks: 20, from: { flash: 1 } });
  }
}
