// The rules. Every position is a thing's middle.
import * as q from "@quadrille/core";
import { chapel, garden, LOOKS, pose } from "./art.ts";
import * as s from "./state.ts";
import { boonMenu, shopMenu } from "./words.ts";

const { BOONS, DASH, FLAMES, FOES, HERO, LAYER, LUNGE, NIGHT, SHOP, SWORD } = s;
const TURN = 2 * Math.PI, Ground = q.defineTerrain({ diagonals: true });
const foes = q.query(q.write(q.Velocity), s.Foe), lungers = q.query(q.write(s.Lunger), s.Foe);

const toward = (angle: number, far: number) => ({ x: far * q.cos(angle), y: far * q.sin(angle) });
export const heroAt = (world: q.World): q.Point => world.get(world.only(s.Hero), q.Position);
const tell = (world: q.World, what: string, at = heroAt(world)) =>
  world.emit(s.Happened, { what, ...at });
const flame = (
  kind: keyof typeof FLAMES,
  ticks = FLAMES[kind].ticks,
) => [s.Flame({ kind, radius: FLAMES[kind].radius }), q.Timer({ left: ticks }), ...LOOKS[kind]];
const circle = (size: number, layer: number, mask: number) => [
  q.Body({ width: size, height: size, layer, mask }),
  q.BodyShape({ circle: true, offsetX: -size / 2, offsetY: -size / 2 }),
];

const talks = [
  q.Body({ width: 2 }),
  q.Trigger({ width: 3, height: 2, mask: LAYER.hero }),
  q.TriggerShape({ offsetX: -0.5, offsetY: -0.5 }),
];
const objects = {
  snail: [...talks, ...LOOKS.snail],
  door: [s.Door(), q.Trigger({ width: 2, height: 0.25, mask: LAYER.hero })],
};
export const rooms = q.defineRooms({
  chapel: { level: chapel, place: { solid: "Walls", objects } },
  garden,
}, { keep: [s.Hero], place: { solid: "Walls" } });

const hero = [walk, swing, kindle], swarm = [hatch, chase, lunge];
const motion = [q.movement, q.separate, q.tweens, q.attachments, q.triggers, q.timers];
const outcomes = [burn, bite, gather, visit, levelUp, expire];
const play = q.pausable(...hero, ...swarm, ...motion, ...outcomes, pose, q.animation);
export const systems = [q.menus, choose, ...play, rooms.system, q.smoothCameras];

export function setup(world: q.World, { gold, ...ranks }: typeof s.SETTINGS): void {
  rooms.start(world);
  world.set(s.Purse, { gold });
  world.set(s.Ranks, ranks);
  world.set(q.YSort, { layers: [0] });
  const body = [...circle(HERO.size, LAYER.hero, LAYER.wall), q.Separable({ fixed: true })];
  const hero = world.spawn(
    s.Hero({ hurtAt: -999, dashAt: -999 }),
    q.Position.at(11, 8.5),
    q.Velocity(),
    ...body,
    ...LOOKS.hero,
  );
  const sword = world.spawn(s.Sword({ lean: SWORD.arc, swungAt: -999 }), ...flame("sword"));
  q.attach(world, sword, hero, { turnsSprite: true });
}

function walk(world: q.World): void {
  const hero = world.only(s.Hero), { dashAt } = world.get(hero, s.Hero);
  if (world.tick < dashAt + DASH.ticks) return;
  const { x, y } = q.moveVector(world.input);
  const dashes = (x || y) && world.input.age("dash") < 6 && world.tick >= dashAt + DASH.rest;
  const speed = dashes ? DASH.speed / q.length(x, y) : HERO.speed * (1 + s.bonus(world, "boots"));
  world.set(hero, q.Velocity, { x: x * speed, y: y * speed });
  if (!dashes) return;
  world.set(hero, s.Hero, { dashAt: world.tick });
  tell(world, "dash");
}

/** The sword swings by itself, at where the player aims or else at the nearest foe. */
function swing(world: q.World): void {
  const sword = world.only(s.Sword), { lean, swungAt, aim: old } = world.get(sword, s.Sword);
  const at = heroAt(world), foe = q.nearestBody(world, at, { mask: LAYER.foe, within: HERO.sight });
  const prey = foe && world.get(foe, q.Position), reach = SWORD.reach + s.bonus(world, "reach");
  const way = q.aimVector(world.input, at) ?? (prey && { x: prey.x - at.x, y: prey.y - at.y });
  const aim = way ? q.atan2(way.y, way.x) : old;
  world.set(sword, s.Sword, { aim });
  world.set(sword, q.Attachment, { x: reach / 2, angle: aim + lean });
  world.set(sword, s.Flame, { radius: world.tick <= swungAt + SWORD.ticks ? reach / 2 : 0 });
  if (!foe || world.tick < swungAt + SWORD.rest - s.bonus(world, "haste")) return;
  world.set(sword, s.Sword, { swungAt: world.tick });
  q.tween(world, sword, s.Sword, { lean: -lean }, { ticks: SWORD.ticks, ease: "inOutSine" });
  tell(world, "swing");
  for (let count = s.bonus(world, "sparks"), i = 0; i < count; i++) {
    const rotation = aim + (i - (count - 1) / 2) / 7;
    const spark = world.spawn(
      q.Position(at),
      q.Velocity(toward(rotation, 0.32)),
      ...flame("spark"),
    );
    world.set(spark, q.Sprite, { rotation });
  }
}

/** The boons that need no aim: fireflies, flares, and a trail of fire, which a dash leaves too. */
function kindle(world: q.World): void {
  const hero = world.only(s.Hero), at = q.Position(heroAt(world)), { tick } = world;
  const [flies, trail, flares] = (["fireflies", "trail", "flares"] as const).map((boon) =>
    s.bonus(world, boon)
  );
  if (world.count(s.Firefly) < flies) {
    q.attach(world, world.spawn(s.Firefly(), ...flame("firefly")), hero);
  }
  [...world.each(s.Firefly)].forEach((fly, i) =>
    world.set(fly, q.Attachment, {
      x: 2.4 + q.sin(tick / 30) / 2,
      angle: tick / 16 % TURN + TURN * i / flies,
    })
  );
  const isDashing = tick < world.get(hero, s.Hero).dashAt + DASH.ticks;
  if (isDashing ? tick % 2 : trail && tick % 8 === 0) {
    world.spawn(at, ...flame("fire", FLAMES.fire.ticks + trail));
  }
  if (!flares || tick % s.FLARE_EVERY) return;
  q.tween(world, world.spawn(at, ...flame("flare")), s.Flame, { radius: 3.2 + flares }, {
    ticks: FLAMES.flare.ticks,
    ease: "outCubic",
  });
  tell(world, "flare");
}

/** Tries to put foes on a circle. Where there is no way to the hero, none comes. */
function ring(
  world: q.World,
  kind: keyof typeof FOES,
  count: number,
  far: number,
  at = heroAt(world),
) {
  const { size, weight } = FOES[kind], ways = Ground(world).distancesTo(world.only(s.Hero));
  for (let i = 0, first = TURN * world.random.float(); i < count; i++) {
    const { x, y } = toward(first + TURN * i / count, far), place = { x: at.x + x, y: at.y + y };
    if (ways.distance(place) === Infinity) continue;
    const body = circle(
      size,
      LAYER.foe,
      LAYER.foe | LAYER.hero | (kind === "queen" ? 0 : LAYER.wall),
    );
    const foe = world.spawn(
      s.Foe({ kind }),
      q.Position(place),
      q.Velocity(),
      q.Separable({ weight }),
      ...body,
      ...LOOKS[kind],
    );
    if (weight > 1) world.add(foe, s.Lunger());
  }
}

function hatch(world: q.World): void {
  if (rooms.current(world) !== "garden") return;
  const age = world.get(s.Night).age + 1, depth = Math.min(1, age / NIGHT.full);
  world.set(s.Night, { age });
  const wanted = Math.round(NIGHT.first + (NIGHT.most - NIGHT.first) * depth * depth * depth);
  for (let tries = Math.min(12, wanted - world.count(s.Foe)); tries > 0; tries--) {
    const kind = world.random.weighted({ mite: 80, moth: 30 * depth, beetle: 1.5 * depth });
    ring(world, kind, 1, NIGHT.far + 3 * world.random.float());
  }
  if (age % NIGHT.swarms === 0 && age < NIGHT.queen) ring(world, "moth", age / 50, NIGHT.far);
  if (age >= NIGHT.queen && !queenOf(world)) ring(world, "queen", 1, NIGHT.far / 2);
}

export const queenOf = (world: q.World): q.Entity | undefined =>
  [...world.each(s.Lunger)].find((foe) => world.get(foe, s.Foe).kind === "queen");

function chase(world: q.World): void {
  const ways = Ground(world).distancesTo(world.only(s.Hero));
  world.forEach(foes, (foe, velocity, { kind, steerAt }) => {
    if (world.tick < steerAt) return;
    ({ x: velocity.x, y: velocity.y } = ways.velocity(foe, FOES[kind].speed));
  });
}

/** Big foes stand for a moment, and then charge. The queen scatters moths as she does. */
function lunge(world: q.World): void {
  world.forEach(lungers, (foe, lunger, { kind }) => {
    const left = LUNGE.every - 1 - lunger.age++ % LUNGE.every;
    if (left > LUNGE.warning) return;
    const { x, y } = world.get(foe, q.Velocity), boost = left > 0 ? 0 : LUNGE.boost;
    world.set(foe, q.Velocity, { x: x * boost, y: y * boost });
    if (left > 0) return;
    world.set(foe, s.Foe, { steerAt: world.tick + LUNGE.ticks });
    if (kind === "queen") ring(world, "moth", 24, 2.5, world.get(foe, q.Position));
  });
}

function burn(world: q.World): void {
  if (world.tick % s.PULSE) return;
  const ways = Ground(world).distancesTo(world.only(s.Hero)), might = 1 + s.bonus(world, "edge");
  for (const each of world.each(s.Flame, q.Position)) {
    const { kind, radius } = world.get(each, s.Flame), { damage, push } = FLAMES[kind];
    for (
      const foe of radius
        ? q.bodiesWithin(world, world.get(each, q.Position), radius, LAYER.foe)
        : []
    ) {
      const { kind, wounds } = world.get(foe, s.Foe), { x, y } = ways.velocity(foe, push);
      if (wounds + damage * might >= FOES[kind].health) {
        slay(world, foe, kind);
        continue;
      }
      world.set(foe, s.Foe, { wounds: wounds + damage * might });
      q.tween(world, foe, q.SpriteEffect, { flash: 0 }, { ticks: 6, from: { flash: 0.9 } });
      if (!push || world.has(foe, s.Lunger)) continue;
      world.add(foe, q.Velocity.of(-x, -y));
      world.set(foe, s.Foe, { steerAt: world.tick + 8 });
    }
  }
}

function slay(world: q.World, foe: q.Entity, kind: keyof typeof FOES): void {
  const at = world.get(foe, q.Position), chance = FOES[kind].drops * 60 / (45 + world.count(s.Foe));
  world.despawn(foe);
  world.spawn(q.Position(at), q.Timer.after(15), ...LOOKS.puff);
  world.set(s.Night, { kills: world.get(s.Night).kills + 1 });
  tell(world, kind, at);
  if (kind === "queen") world.end("won");
  if (world.random.float() > chance) return;
  const drop = world.random.weighted({ ember: 85, coin: 13, heart: 2 });
  const loot = world.spawn(
    s.Loot({ kind: drop }),
    q.Position(at),
    q.Timer.after(s.LOOT_TICKS),
    ...circle(0.5, LAYER.loot, 0),
    ...LOOKS[drop],
  );
  q.tween(world, loot, q.Sprite, { offsetY: -0.3 }, { ticks: 30, ease: "outBounce" });
}

function bite(world: q.World): void {
  const hero = world.only(s.Hero), { wounds, hurtAt, dashAt } = world.get(hero, s.Hero);
  if (world.tick < Math.max(hurtAt + HERO.mercy, dashAt + 2 * DASH.ticks)) return;
  const biters = q.bodiesWithin(world, heroAt(world), HERO.size / 2 + 0.05, LAYER.foe);
  if (biters.length === 0) return;
  const worst = Math.max(...biters.map((foe) => FOES[world.get(foe, s.Foe).kind].bite));
  world.set(hero, s.Hero, { wounds: wounds + worst, hurtAt: world.tick });
  q.tween(world, hero, q.SpriteEffect, { flash: 0 }, { ticks: 20, from: { flash: 1 } });
  tell(world, "hurt");
  if (wounds + worst >= s.fullHealth(world)) world.end("lost");
}

/** Loot in range is tied to the hero and reeled in. It counts when it arrives. */
function gather(world: q.World): void {
  const hero = world.only(s.Hero), at = heroAt(world);
  for (const { entity, name } of world.events(q.TweenEnd)) {
    if (name !== "loot") continue;
    const { kind } = world.get(entity, s.Loot), { gold, embers } = world.get(s.Purse);
    if (kind === "heart") heal(world, s.HEART);
    else world.set(s.Purse, kind === "coin" ? { gold: gold + 1 } : { embers: embers + 1 });
    tell(world, kind);
    world.despawn(entity);
  }
  const magnet = HERO.magnet * (1 + 2 * s.bonus(world, "boots")) + s.bonus(world, "reach");
  for (const loot of q.bodiesWithin(world, at, magnet, LAYER.loot)) {
    const { x, y } = world.get(loot, q.Position);
    for (const component of [q.Body, q.Timer]) world.remove(loot, component);
    q.attach(world, loot, hero, { x: x - at.x, y: y - at.y });
    q.tween(world, loot, q.Attachment, { x: 0, y: 0 }, { ticks: 22, ease: "inBack", name: "loot" });
  }
}

function heal(world: q.World, amount: number): void {
  const hero = world.only(s.Hero);
  world.set(hero, s.Hero, { wounds: Math.max(0, world.get(hero, s.Hero).wounds - amount) });
}

function visit(world: q.World): void {
  for (const { trigger } of world.events(q.TriggerEnter)) {
    if (world.has(trigger, s.Door)) rooms.go(world, "garden", { at: "start" });
    else openShop(world);
  }
}

const priceOf = (rank: number): number => rank < SHOP.most ? SHOP.price * (rank + 1) : Infinity;

function openShop(world: q.World): void {
  const ranks = world.get(s.Ranks), { gold } = world.get(s.Purse);
  const offer = (id: s.Boon, price: number) => ({ id, price, disabled: price > gold });
  q.openMenu(world, shopMenu(SHOP.wares.map((id) => offer(id, priceOf(ranks[id]))), gold));
}

function levelUp(world: q.World): void {
  const { embers, level } = world.get(s.Purse), ranks = world.get(s.Ranks);
  if (embers < s.embersNeeded(level)) return;
  world.set(s.Purse, { embers: embers - s.embersNeeded(level), level: level + 1 });
  const open = s.keys(BOONS).filter((id) => ranks[id] < s.TOP_RANK || id === "wax");
  q.openMenu(world, boonMenu(world.random.shuffle(open).slice(0, 3), ranks));
  tell(world, "level");
}

function choose(world: q.World): void {
  for (const { menu, id } of world.events(q.MenuChosen)) {
    const rank = world.get(s.Ranks)[id as s.Boon];
    world.set(s.Ranks, { [id]: rank + 1 });
    if (id === "wax") heal(world, Infinity);
    if (menu !== "shop") continue;
    world.set(s.Purse, { gold: world.get(s.Purse).gold - priceOf(rank) });
    world.set(s.Bought, { wares: [...world.get(s.Bought).wares, id as "wax"] });
    openShop(world);
  }
}

function expire(world: q.World): void {
  for (const { entity } of world.events(q.Alarm)) world.despawn(entity);
}
