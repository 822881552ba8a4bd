// All that is said.
import type { MenuOptions } from "@quadrille/core";
import { type Boon, NIGHT } from "./state.ts";

/** Each boon's name, what its first rank does, and what the later ones do. */
const BOONS: Record<Boon, [label: string, first: string, later?: string]> = {
  reach: ["Long blade", "A wider sweep, which draws in loot too."],
  edge: ["Whetstone", "Sword and flames all hit harder."],
  haste: ["Quick wrist", "Swing more often."],
  boots: ["Winged boots", "Run faster, and gather from afar."],
  wax: ["Fresh wax", "Heal in full, and grow thicker."],
  fireflies: ["Fireflies", "Two friends circle and guard you.", "Two more join the ring."],
  sparks: ["Sparks", "Each swing throws piercing sparks.", "Two more sparks in the fan."],
  flares: ["Flare", "A ring of fire hurls the swarm back.", "The ring spreads further."],
  trail: ["Hot drips", "The ground burns where you walk.", "It burns for longer."],
};

export function boonMenu(ids: Boon[], ranks: Record<Boon, number>, isPair: boolean): MenuOptions {
  const items = ids.map((id) => {
    const [name, first, later = first] = BOONS[id], rank = ranks[id];
    const label = rank ? `${name} ${rank + 1}` : name;
    return { id, label, description: rank ? later : first, icon: `art/${id}` };
  });
  if (!isPair) return { name: "boon", title: "You burn brighter!", items, delay: 20 };
  // Two pairs of hands are hitting keys, so it waits longer.
  return { name: "boon", title: "You both burn brighter!", items, delay: 45 };
}

interface Offer {
  readonly id: Boon;
  /** `Infinity` when it is sold out. */
  readonly price: number;
}

export function shopMenu(offers: readonly Offer[], gold: number): MenuOptions {
  return {
    name: "shop",
    title: `You have ${gold} gold`,
    text: "What I sell you is yours for every night to come.",
    items: offers.map(({ id, price }) => ({
      id,
      label: `${BOONS[id][0]}: ${price < Infinity ? price : "sold out"}`,
      description: id === "wax" ? "More health." : BOONS[id][1],
      icon: `art/${id}`,
      disabled: price > gold,
    })),
    cancel: "Goodbye",
  };
}

export interface Line {
  /** The tick of the room's own time at which it starts, and how many it lasts. */
  readonly from: number;
  readonly ticks: number;
  readonly speaker: "snail" | "queen";
  readonly text: string;
  /** What is said instead to two. */
  readonly pair?: string;
}

export const HEROES = ["Wick", "Glim"];
export const wentOut = (fallen: string, friend: string): string =>
  `${fallen} is out! Circle close, ${friend}.`;

export const VICTORY = { title: "Dawn breaks!", text: "The Moth Queen is slain." };

export const SPEAKERS = { snail: "Old Tallow", queen: "The Moth Queen" };

const snail = (from: number, text: string, ticks = 330): Line => ({
  from,
  ticks,
  speaker: "snail",
  text,
});

export const LINES: Record<"chapel" | "garden", readonly Line[]> = {
  chapel: [
    {
      ...snail(
        20,
        "Wick, you are the last candle alight! The Moth Queen comes at midnight, and all the garden is crawling to your flame.",
        480,
      ),
      pair:
        "Wick and Glim, you are the last candles alight! The Moth Queen comes at midnight. If one of you goes out, the other must circle close to fan the flame.",
    },
    snail(
      500,
      "Go out by the door and put her to the sword. If you have gold, come and see me first.",
      Infinity,
    ),
  ],
  garden: [
    snail(
      20,
      "Your sword swings by itself: just aim, and dash out of trouble. Blue embers make you stronger.",
      400,
    ),
    snail(NIGHT.swarms, "Wings! They come from every side at once.", 240),
    snail(NIGHT.full - 2700, "I have never seen so many. Cut a hole, and stay in it!", 270),
    {
      from: NIGHT.queen,
      ticks: 300,
      speaker: "queen",
      text: "Such a pretty little light. Hold still while I put it out.",
    },
  ],
};
