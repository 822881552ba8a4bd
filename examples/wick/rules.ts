// The rules. The position of whatever moves is its middle.
import * as q from "@quadrille/core";
import { chapel, garden, LOOKS, pose, toss } from "./art.ts";
import { aimOf, dashAge } from "./controls.ts";
import * as coop from "./coop.ts";
import * as s from "./state.ts";
import { boonMenu, shopMenu } from "./words.ts";

const { DASH, FIRE, FLAMES, FOES, HERO, LAYER, LOOT, LUNGE, NIGHT, SHOP, SWORD, bonus } = s;
const door = [s.Door(), q.Trigger({ width: 2, height: 0.25, mask: LAYER.hero })];
const counter = [q.Trigger({ width: 3, height: 2 }), q.TriggerShape({ offsetX: -1, offsetY: -1 })];
const objects = { door, snail: [q.Body(), ...counter, ...LOOKS.snail] };
const levels = { chapel: { level: chapel, place: { solid: "Walls", objects } }, garden };
export const rooms = q.defineRooms(levels, { hero: s.Hero, place: { solid: "Walls" } });

const { alight, eachHero, quarry, relight } = coop;
const player = [walk, swing, orbit, kindle].map(eachHero), swarm = [hatch, chase, lunge];
const motion = [q.movement, q.separate, q.tweens, q.attachments, q.triggers, q.timers];
const outcomes = [burn, eachHero(bite), eachHero(attract), gather, relight, visit, levelUp, expire];
const play = q.pausable(...player, ...swarm, ...motion, ...outcomes, pose, q.animation);
export const systems = [q.menus, choose, ...play, rooms.system, coop.stepApart, q.smoothCameras];

const TURN = 2 * Math.PI, Ground = q.defineTerrain({ diagonals: true });
const foes = q.query(q.write(q.Velocity), s.Foe), lungers = q.query(q.write(s.Lunger), s.Foe);
const waysToHero = (world: q.World) => Ground(world).distancesTo(alight(world));
const toward = (angle: number, far: number) => ({ x: far * q.cos(angle), y: far * q.sin(angle) });
const tell = (world: q.World, what: string, about: q.Entity) =>
  world.emit(s.Happened, { what, ...world.get(about, q.Position) });
const circle = (at: q.Point, size: number, layer: number, mask: number) =>
  [q.Position.at(at.x, at.y), ...q.centeredCircle(q.Body, size / 2, { layer, mask })] as const;

function light(world: q.World, hero: q.Entity, kind: keyof typeof FLAMES, ...more: q.Part[]) {
  const { radius, ticks } = FLAMES[kind], own = [q.Timer({ left: ticks }), ...LOOKS[kind], ...more];
  return world.spawn(s.Flame({ kind, radius }), q.Position(world.get(hero, q.Position)), ...own);
}

export function setup(world: q.World, { players, gold, ...ranks }: typeof s.SETTINGS): void {
  rooms.start(world);
  world.set(s.Purse, { gold });
  world.set(s.Ranks, ranks);
  const start = chapel.objects.find((object) => object.class === "start")!;
  const body = [...circle(start, HERO.size, LAYER.hero, LAYER.wall), q.Separable({ fixed: true })];
  for (const seat of coop.seats(players, LOOKS.hero)) {
    const hero = world.spawn(s.Hero({ dashAt: -DASH.rest }), q.Velocity(), ...body, ...seat);
    const sword = light(world, hero, "sword", s.Sword({ lean: SWORD.arc, swungAt: -SWORD.rest }));
    q.attach(world, sword, hero, { turnsSprite: true });
  }
}

function walk(world: q.World, hero: q.Entity): void {
  const { dashAt, safeTo } = world.get(hero, s.Hero), { tick, input } = world;
  if (tick < dashAt + DASH.ticks) return;
  const seat = coop.seatOf(world, hero), { x, y } = q.moveVector(input, seat);
  const dashes = (x || y) && dashAge(input, seat) < DASH.buffer && tick >= dashAt + DASH.rest;
  const speed = dashes ? DASH.speed / q.length(x, y) : HERO.speed * (1 + bonus(world, "boots"));
  world.set(hero, q.Velocity, { x: x * speed, y: y * speed });
  if (!dashes) return;
  world.set(hero, s.Hero, { dashAt: tick, safeTo: Math.max(safeTo, tick + DASH.safe) });
  tell(world, "dash", hero);
}

/** The sword swings by itself, where the player aims or else at the nearest foe. */
function swing(world: q.World, hero: q.Entity): void {
  const [sword] = coop.heldBy(world, hero, s.Sword), at = world.get(hero, q.Position);
  const { lean, swungAt, aim: old } = world.get(sword, s.Sword), seat = coop.seatOf(world, hero);
  const foe = q.nearestBody(world, at, { mask: LAYER.foe, within: HERO.sight });
  const prey = foe && world.get(foe, q.Position), reach = SWORD.reach + bonus(world, "reach");
  const way = aimOf(world.input, at, seat) ?? (prey && { x: prey.x - at.x, y: prey.y - at.y });
  const aim = way ? q.atan2(way.y, way.x) : old;
  world.set(sword, s.Sword, { aim });
  world.set(sword, q.Attachment, { x: reach / 2, angle: aim + lean });
  world.set(sword, s.Flame, { radius: world.tick <= swungAt + SWORD.ticks ? reach / 2 : 0 });
  if (!foe || world.tick < swungAt + SWORD.rest - bonus(world, "haste")) return;
  world.set(sword, s.Sword, { swungAt: world.tick });
  q.tween(world, sword, s.Sword, { lean: -lean }, { ticks: SWORD.ticks, ease: "inOutSine" });
  tell(world, "swing", hero);
  for (let count = bonus(world, "sparks"), i = 0; i < count; i++) {
    const rotation = aim + (i - (count - 1) / 2) * SWORD.fan, way = toward(rotation, SWORD.throw);
    world.set(light(world, hero, "spark", q.Velocity(way)), q.Sprite, { rotation });
  }
}

function orbit(world: q.World, hero: q.Entity): void {
  const flies = coop.heldBy(world, hero, s.Firefly);
  const count = bonus(world, "fireflies"), gap = TURN / count, turn = world.tick * FIRE.spin % TURN;
  flies.forEach((fly, i) => world.set(fly, q.Attachment, { x: FIRE.orbit, angle: turn + i * gap }));
  if (flies.length < count) q.attach(world, light(world, hero, "firefly", s.Firefly()), hero);
}

/** A dash leaves fire. With the boons, so does a walk, and now and then the hero flares. */
function kindle(world: q.World, hero: q.Entity): void {
  const { tick } = world, trail = bonus(world, "trail");
  const dashes = tick < world.get(hero, s.Hero).dashAt + DASH.ticks;
  const drips = dashes ? tick % 2 === 0 : trail > 0 && tick % FIRE.drip === 0;
  if (drips) light(world, hero, "fire", q.Timer.after(FLAMES.fire.ticks + trail));
  if (!bonus(world, "flares") || tick % FIRE.flare) return;
  const radius = FIRE.blast + bonus(world, "flares"), { ticks } = FLAMES.flare;
  q.tween(world, light(world, hero, "flare"), s.Flame, { radius }, { ticks, ease: "outCubic" });
  tell(world, "flare", hero);
}

/** Puts foes on a circle, wherever there is a way from it to a hero and none is much nearer. */
function ring(world: q.World, kind: s.FoeKind, count: number, far: number, by = quarry(world)) {
  const { size, weight } = FOES[kind], ways = waysToHero(world), at = world.get(by, q.Position);
  const mask = LAYER.foe | LAYER.hero | (kind === "queen" ? 0 : LAYER.wall);
  for (let i = 0, first = TURN * world.random.float(); i < count; i++) {
    const { x, y } = toward(first + TURN * i / count, far), place = { x: at.x + x, y: at.y + y };
    if (ways.distance(place) === Infinity || ways.distance(place) < far - 3) continue;
    const body = [...circle(place, size, LAYER.foe, mask), q.Separable({ weight }), q.Velocity()];
    world.spawn(s.Foe({ kind }), ...body, ...LOOKS[kind], ...weight > 1 ? [s.Lunger()] : []);
  }
}

/** The swarm is topped up to a size that grows through the night. */
function hatch(world: q.World): void {
  if (rooms.current(world) !== "garden") return;
  const age = world.get(s.Night).age + 1, late = Math.min(1, age / NIGHT.full);
  world.set(s.Night, { age });
  const wanted = Math.min(NIGHT.first, age >> 5) + (NIGHT.most - NIGHT.first) * late * late * late;
  for (let missing = coop.crowd(world, wanted) - world.count(s.Foe); missing > 0; missing--) {
    const kind = world.random.weighted({ mite: 80, moth: 30 * late, beetle: 0.5 + late });
    ring(world, kind, 1, NIGHT.far + 3 * world.random.float());
  }
  if (age % NIGHT.swarms === 0) ring(world, "moth", coop.crowd(world, age / 40), NIGHT.far);
  if (age >= NIGHT.queen && !s.queenOf(world)) ring(world, "queen", 1, NIGHT.far / 2);
}

function chase(world: q.World): void {
  const ways = waysToHero(world), { tick } = world;
  world.forEach(foes, (foe, velocity, { kind, steerAt }) => {
    if (tick >= steerAt) ({ x: velocity.x, y: velocity.y } = ways.velocity(foe, FOES[kind].speed));
  });
}

/** Big foes stand for a moment, and then charge. The queen scatters moths as she does. */
function lunge(world: q.World): void {
  world.forEach(lungers, (foe, lunger, { kind }) => {
    const left = LUNGE.every - 1 - lunger.age++ % LUNGE.every;
    if (left < LUNGE.warning) world.set(foe, q.Velocity, { x: 0, y: 0 });
    if (left > 0) return;
    world.set(foe, q.Velocity, waysToHero(world).velocity(foe, FOES[kind].speed * LUNGE.boost));
    world.set(foe, s.Foe, { steerAt: world.tick + LUNGE.ticks });
    if (kind === "queen") ring(world, "moth", LUNGE.brood, 2.5, foe);
  });
}

function burn(world: q.World): void {
  for (const flame of world.tick % FIRE.pulse ? [] : world.each(s.Flame)) {
    const { kind, radius } = world.get(flame, s.Flame), at = world.get(flame, q.Position);
    if (radius === 0) continue;
    for (const foe of q.bodiesWithin(world, at, radius, LAYER.foe)) hit(world, foe, FLAMES[kind]);
  }
}

function hit(world: q.World, foe: q.Entity, { damage, push }: typeof FLAMES.sword): void {
  const { kind, wounds } = world.get(foe, s.Foe), dealt = damage * (1 + bonus(world, "edge"));
  if (wounds + dealt >= coop.healthOf(world, kind)) return slay(world, foe, kind);
  world.set(foe, s.Foe, { wounds: wounds + dealt });
  q.tween(world, foe, q.SpriteEffect, { flash: 0 }, { ticks: 6, from: { flash: 0.8 } });
  if (!push || world.has(foe, s.Lunger)) return;
  const { x, y } = waysToHero(world).velocity(foe, push), steerAt = world.tick + FIRE.stun;
  world.add(foe, q.Velocity.of(-x, -y), s.Foe({ kind, wounds: wounds + dealt, steerAt }));
}

function slay(world: q.World, foe: q.Entity, kind: s.FoeKind): void {
  const at = world.get(foe, q.Position), chance = FOES[kind].drops / (30 + world.count(s.Foe));
  tell(world, kind, foe);
  world.despawn(foe);
  world.set(s.Night, { kills: world.get(s.Night).kills + 1 });
  if (kind === "queen") world.end("won");
  if (world.random.float() >= chance) return;
  const drop = world.random.weighted(LOOT.odds), body = circle(at, 0.5, LAYER.loot, 0);
  toss(world, world.spawn(s.Loot({ kind: drop }), q.Timer.after(LOOT.ticks), ...body), drop);
}

function bite(world: q.World, hero: q.Entity): void {
  const { wounds, safeTo } = world.get(hero, s.Hero), at = world.get(hero, q.Position);
  const biters = q.bodiesWithin(world, at, HERO.size / 2 + 0.05, LAYER.foe);
  if (biters.length === 0 || world.tick < safeTo) return;
  const worst = Math.max(...biters.map((foe) => FOES[world.get(foe, s.Foe).kind].bite));
  world.set(hero, s.Hero, { wounds: wounds + worst, safeTo: world.tick + HERO.mercy });
  tell(world, "hurt", hero);
  if (alight(world).length === 0) world.end("lost");
}

/** Loot in range is tied to the hero, and reeled in. It counts when it arrives. */
function attract(world: q.World, hero: q.Entity): void {
  const at = world.get(hero, q.Position), magnet = LOOT.magnet * (1 + 3 * bonus(world, "boots"));
  for (const loot of q.bodiesWithin(world, at, magnet + bonus(world, "reach"), LAYER.loot)) {
    const { x, y } = world.get(loot, q.Position);
    for (const component of [q.Body, q.Timer]) world.remove(loot, component);
    q.attach(world, loot, hero, { x: x - at.x, y: y - at.y });
    q.tween(world, loot, q.Attachment, { x: 0, y: 0 }, { ticks: 22, ease: "inBack", name: "loot" });
  }
}

function gather(world: q.World): void {
  for (const { entity } of world.events(q.TweenEnd).filter(({ name }) => name === "loot")) {
    const { kind } = world.get(entity, s.Loot), { gold, embers } = world.get(s.Purse);
    const hero = world.get(entity, q.Attachment).parent, { wounds } = world.get(hero, s.Hero);
    if (kind === "heart") world.set(hero, s.Hero, { wounds: Math.max(0, wounds - LOOT.heal) });
    else world.set(s.Purse, kind === "coin" ? { gold: gold + 1 } : { embers: embers + 1 });
    tell(world, kind, hero);
    world.despawn(entity);
  }
}

function visit(world: q.World): void {
  for (const { trigger, entity } of world.events(q.TriggerEnter)) {
    if (world.has(trigger, s.Door)) rooms.go(world, "garden", { at: "start" });
    else if (world.has(entity, s.Hero)) openShop(world);
  }
}

function openShop(world: q.World): void {
  const ranks = world.get(s.Ranks), { gold } = world.get(s.Purse);
  q.openMenu(world, shopMenu(SHOP.wares.map((id) => ({ id, price: s.priceOf(ranks[id]) })), gold));
}

function levelUp(world: q.World): void {
  const { embers, level } = world.get(s.Purse), ranks = world.get(s.Ranks);
  if (embers < s.embersNeeded(level) || world.status !== "playing") return;
  world.set(s.Purse, { embers: embers - s.embersNeeded(level), level: level + 1 });
  const open = s.keys(s.BOONS).filter((id) => ranks[id] < s.TOP_RANK || id === "wax");
  q.openMenu(world, boonMenu(world.random.shuffle(open).slice(0, 3), ranks, coop.isPair(world)));
  tell(world, "level", quarry(world));
}

function choose(world: q.World): void {
  for (const { menu, id, index } of world.events(q.MenuChosen)) {
    const rank = world.get(s.Ranks)[id as s.Boon];
    world.set(s.Ranks, { [id]: rank + 1 });
    for (const one of id === "wax" ? world.each(s.Hero) : []) world.set(one, s.Hero, { wounds: 0 });
    if (menu !== "shop") continue;
    world.set(s.Purse, { gold: world.get(s.Purse).gold - s.priceOf(rank) });
    world.set(s.Bought, { wares: [...world.get(s.Bought).wares, SHOP.wares[index]] });
    openShop(world);
  }
}

function expire(world: q.World): void {
  for (const { entity } of world.events(q.Alarm)) world.despawn(entity);
}
