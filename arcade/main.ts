import { arcade } from "@quadrille/core/shell";
import { cabinet as hitbricks } from "../games/hitbricks/cabinet.ts";
import { cabinet as skline } from "../games/skline/cabinet.ts";
import { cabinet as qtsnake } from "../games/snake/qtsnake_cabinet.ts";
import { cabinet as snakefop } from "../games/snake/snakefop_cabinet.ts";
import { cabinet as sokoban } from "../games/sokoban/cabinet.ts";

/** Exported, so that the browser's console and the browser tests can reach the running game. */
export const page = arcade(document.querySelector("main")!, {
  title: "Quadrille",
  tagline: "Small games on a grid. Pick one, and play with keys, a gamepad or your thumbs.",
  cabinets: [skline, sokoban, hitbricks, snakefop, qtsnake],
});
