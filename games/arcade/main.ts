import { arcade, type LazyCabinet } from "@quadrille/core/arcade";
import type { Cabinet, Card } from "@quadrille/core/shell";
import { card as wick } from "../../examples/wick/card.ts";
import { card as hitbricks } from "../hitbricks/card.ts";
import { card as skline } from "../skline/card.ts";
import { card as duel } from "../skline/duel/card.ts";
import { card as qtsnake } from "../snake/qtsnake/card.ts";
import { card as snakefop } from "../snake/snakefop/card.ts";
import { card as sokoban } from "../sokoban/card.ts";

function lazy(card: Card, load: () => Promise<{ cabinet: Cabinet }>): LazyCabinet {
  return { ...card, load: async () => (await load()).cabinet };
}

/** Exported, so that the browser's console and the browser tests can reach the running game. */
export const page = arcade(document.querySelector("main")!, {
  title: "Quadrille",
  tagline: "Small games on a grid. Pick one, and play with keys, a gamepad or your thumbs.",
  cabinets: [
    lazy(skline, () => import("../skline/cabinet.ts")),
    lazy(duel, () => import("../skline/duel/cabinet.ts")),
    lazy(sokoban, () => import("../sokoban/cabinet.ts")),
    lazy(hitbricks, () => import("../hitbricks/cabinet.ts")),
    lazy(snakefop, () => import("../snake/snakefop/cabinet.ts")),
    lazy(qtsnake, () => import("../snake/qtsnake/cabinet.ts")),
  ],
  posters: [{ ...wick, load: async () => (await import("../../examples/wick/mod.ts")).default }],
  pages: [{
    name: "stress",
    title: "Stress test",
    open: async (element, signal) => (await import("./stress_page.tsx")).open(element, signal),
  }],
});
