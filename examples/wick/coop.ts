// The rules that two players add. With one, none of them changes anything.
import * as q from "@quadrille/core";
import * as s from "./state.ts";

/** A friend who runs within `reach` for `ticks` relights a hero, with a `share` of full health. */
export const RELIGHT = { reach: 2.2, ticks: 90, share: 0.5, safe: 120 };
/** How many times as large the swarm is for two, and as tough the big foes are. */
const PAIR = { crowd: 1.6, health: 1.8 };
/** Only the heroes of a pair have it. */
export const Partner = q.defineComponent("Partner", { seat: "u8", warmth: "u16" });

export function checkSettings(settings: typeof s.SETTINGS): typeof s.SETTINGS {
  if (settings.players === 1 || settings.players === 2) return settings;
  throw new RangeError(`Wick is for 1 or 2 players, not ${settings.players}`);
}

export const seats = (players: number, parts: q.Part[]): q.Part[][] =>
  players === 1 ? [parts] : [1, 2].map((seat) => [...parts, Partner({ seat })]);
export const seatOf = (world: q.World, hero: q.Entity): number | undefined =>
  world.has(hero, Partner) ? world.get(hero, Partner).seat : undefined;
export const isPair = (world: q.World): boolean => world.count(Partner) > 0;
export const heldBy = (world: q.World, hero: q.Entity, kind: q.ComponentType): q.Entity[] =>
  [...world.each(kind)].filter((thing) => world.get(thing, q.Attachment).parent === hero);

export const isOut = (world: q.World, hero: q.Entity): boolean =>
  world.get(hero, s.Hero).wounds >= s.fullHealth(world);
export const alight = (world: q.World): q.Entity[] =>
  [...world.each(s.Hero)].filter((hero) => !isOut(world, hero));
export const eachHero = (rule: (world: q.World, hero: q.Entity) => void) => (world: q.World) =>
  alight(world).forEach((hero) => rule(world, hero));

/** Whom new foes gather round: each in turn. */
export const quarry = (world: q.World): q.Entity => alight(world).at(-(world.tick % 2))!;
export const crowd = (world: q.World, alone: number): number =>
  isPair(world) ? Math.min(s.NIGHT.most, alone * PAIR.crowd) : alone;
export const healthOf = (world: q.World, kind: s.FoeKind): number =>
  s.FOES[kind].health * (s.FOES[kind].weight > 1 && isPair(world) ? PAIR.health : 1);

/** A hero who is out lies still. The friend warms them only by moving, so an idle pair loses. */
export function relight(world: q.World): void {
  for (const hero of world.each(Partner)) {
    const at = world.get(hero, q.Position), { reach, ticks, share, safe } = RELIGHT;
    const out = isOut(world, hero), near = q.bodiesWithin(world, at, reach, s.LAYER.hero);
    const pace = near.filter((one) => !isOut(world, one)).map((one) => world.get(one, q.Velocity));
    const change = pace.length === 0 ? -1 : pace.some(({ x, y }) => x || y) ? 1 : 0;
    const warmth = out ? Math.max(0, world.get(hero, Partner).warmth + change) : 0;
    world.set(hero, Partner, { warmth });
    if (!out) continue;
    world.set(hero, q.Velocity, { x: 0, y: 0 });
    world.set(heldBy(world, hero, s.Sword)[0], s.Flame, { radius: 0 });
    for (const fly of heldBy(world, hero, s.Firefly)) world.despawn(fly);
    if (warmth < ticks) continue;
    const wounds = Math.floor(s.fullHealth(world) * (1 - share));
    world.set(hero, s.Hero, { wounds, safeTo: world.tick + safe });
    world.emit(s.Happened, { what: "relit", ...at });
  }
}

/** A door takes both, to one spot. */
export function stepApart(world: q.World): void {
  for (const hero of world.events(q.RoomEntered).length > 0 ? world.each(Partner) : []) {
    const step = world.get(hero, Partner).seat === 1 ? -0.5 : 0.5;
    world.set(hero, q.Position, { x: world.get(hero, q.Position).x + step });
  }
}
