import { arcade, type LazyCabinet } from "@quadrille/core/arcade";
import type { Cabinet, Card } from "@quadrille/core/shell";
import { card as hitbricks } from "../games/hitbricks/card.ts";
import { card as skline } from "../games/skline/card.ts";
import { card as qtsnake } from "../games/snake/qtsnake_card.ts";
import { card as snakefop } from "../games/snake/snakefop_card.ts";
import { card as sokoban } from "../games/sokoban/card.ts";

function lazy(card: Card, load: () => Promise<{ cabinet: Cabinet }>): LazyCabinet {
  return { ...card, load: async () => (await load()).cabinet };
}

/** Exported, so that the browser's console and the browser tests can reach the running game. */
export const page = arcade(document.querySelector("main")!, {
  title: "Quadrille",
  tagline: "Small games on a grid. Pick one, and play with keys, a gamepad or your thumbs.",
  cabinets: [
    lazy(skline, () => import("../games/skline/cabinet.ts")),
    lazy(sokoban, () => import("../games/sokoban/cabinet.ts")),
    lazy(hitbricks, () => import("../games/hitbricks/cabinet.ts")),
    lazy(snakefop, () => import("../games/snake/snakefop_cabinet.ts")),
    lazy(qtsnake, () => import("../games/snake/qtsnake_cabinet.ts")),
  ],
  pages: [{
    name: "stress",
    title: "Stress test",
    open: async (element, signal) => (await import("./stress_page.tsx")).open(element, signal),
  }],
});
