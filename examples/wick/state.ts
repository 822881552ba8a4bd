// The numbers to tune, and what the world holds. Lengths are in cells, and times in ticks.
import * as q from "@quadrille/core";

export const LAYER = { wall: 1, hero: 2, foe: 4, loot: 8 };
export const HERO = { size: 0.7, speed: 0.085, health: 100, mercy: 36, sight: 8 };
export const DASH = { speed: 0.3, ticks: 12, safe: 24, rest: 80, buffer: 6 };
export const SWORD = { reach: 2.3, arc: 1.3, ticks: 9, rest: 34, throw: 0.32, fan: 0.14 };
/** Flames burn what they touch once in each `pulse`, and it reels for `stun`. */
export const FIRE = { pulse: 3, stun: 8, orbit: 2.4, spin: 0.06, drip: 8, flare: 210, blast: 3.2 };
export const NIGHT = { first: 30, most: 2000, full: 12_600, queen: 14_400, swarms: 2400, far: 19 };
export const LUNGE = { every: 200, warning: 40, boost: 4.5, ticks: 36, brood: 24 };
export const LOOT = { odds: { ember: 84, coin: 13, heart: 3 }, ticks: 1500, magnet: 2.5, heal: 20 };
export const SHOP = { wares: ["wax", "edge", "boots", "fireflies"], price: 30, most: 3 } as const;
/** What each rank of a boon adds. All but wax stop at the top rank. */
const SKILLS = { reach: 0.45, edge: 0.35, haste: 4, boots: 0.12, wax: 25 };
export const BOONS = { ...SKILLS, fireflies: 2, sparks: 2, flares: 0.9, trail: 40 }, TOP_RANK = 5;
/** The chance of loot is `drops` over the size of the crowd. */
export const FOES = {
  mite: { size: 0.6, speed: 0.035, health: 8, bite: 7, weight: 1, drops: 55 },
  moth: { size: 0.55, speed: 0.058, health: 5, bite: 5, weight: 1, drops: 35 },
  beetle: { size: 1, speed: 0.036, health: 110, bite: 16, weight: 12, drops: 600 },
  queen: { size: 2.4, speed: 0.04, health: 24_000, bite: 14, weight: 500, drops: 0 },
};
export const FLAMES = {
  sword: { radius: 0, damage: 10, push: 0.16, ticks: 0 },
  firefly: { radius: 0.5, damage: 4, push: 0.08, ticks: 0 },
  spark: { radius: 0.35, damage: 6, push: 0.04, ticks: 27 },
  flare: { radius: 0.5, damage: 4, push: 0.2, ticks: 18 },
  fire: { radius: 0.7, damage: 3, push: 0, ticks: 60 },
};
/** All but `players` is kept between runs: gold, and the ranks that it has bought. */
export const SETTINGS = { players: 1, gold: 0, wax: 0, edge: 0, boots: 0, fireflies: 0 };
export type Boon = keyof typeof BOONS;
export type FoeKind = keyof typeof FOES;

export const keys = <T extends object>(table: T) => Object.keys(table) as [keyof T & string];
const ranks = Object.fromEntries(keys(BOONS).map((boon) => [boon, "u8"])) as Record<Boon, "u8">;
export const Ranks = q.defineSingleton("Ranks", ranks);
export const Night = q.defineSingleton("Night", { age: "u32", kills: "u32" });
export const Purse = q.defineSingleton("Purse", { gold: "u32", embers: "u32", level: "u8" });
export const Bought = q.defineSingleton("Bought", { wares: { list: SHOP.wares } });
export const Hero = q.defineComponent("Hero", { wounds: "u16", safeTo: "u32", dashAt: "i32" });
export const Sword = q.defineComponent("Sword", { aim: "f32", lean: "f32", swungAt: "i32" });
export const Foe = q.defineComponent("Foe", { kind: keys(FOES), wounds: "f32", steerAt: "u32" });
export const Flame = q.defineComponent("Flame", { kind: keys(FLAMES), radius: "cells" });
export const Loot = q.defineComponent("Loot", { kind: keys(LOOT.odds) });
export const Lunger = q.defineComponent("Lunger", { age: "u32" });
export const Firefly = q.defineComponent("Firefly"), Door = q.defineComponent("Door");
export const Happened = q.defineEvent("Happened", { what: "text", x: "cells", y: "cells" });

export const bonus = (world: q.World, boon: Boon): number => world.get(Ranks)[boon] * BOONS[boon];
export const fullHealth = (world: q.World): number => HERO.health + bonus(world, "wax");
export const embersNeeded = (level: number): number => 5 + 3 * level + (level * level >> 2);
export const priceOf = (rank: number) => rank < SHOP.most ? SHOP.price * (rank + 1) : Infinity;
export const queenOf = (world: q.World): q.Entity | undefined =>
  [...world.each(Lunger)].find((foe) => world.get(foe, Foe).kind === "queen");
