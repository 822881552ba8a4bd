// Wick: a candle against two thousand bugs. Play it with `deno task dev examples/wick/mod.ts`.
import { defineGame } from "@quadrille/core";
import { drawMaps } from "@quadrille/core/maps";
import type { Cabinet } from "@quadrille/core/shell";
import { chapel, garden, sheet } from "./art.ts";
import { card } from "./card.ts";
import { actions } from "./controls.ts";
import { checkSettings } from "./coop.ts";
import { demo } from "./demo.ts";
import { clock, hud } from "./hud.ts";
import { camera, draw } from "./look.ts";
import { rooms, setup, systems } from "./rules.ts";
import { feedback, music } from "./sound.ts";
import { Bought, Hero, Night, Purse, SETTINGS } from "./state.ts";

export const game = defineGame<typeof SETTINGS>({
  name: card.name,
  field: rooms.field,
  settings: SETTINGS,
  checkSettings,
  actions,
  setup,
  systems,
  // For each hero, since one ranking holds the runs of one player and of two.
  score: (world) =>
    Math.floor(world.get(Night).kills * (world.status === "won" ? 2 : 1) / world.count(Hero)),
  background: chapel.background,
  sprites: [sheet, chapel.sheet, garden.sheet],
  tiles: drawMaps(chapel, garden),
  camera,
  draw,
  hud,
  feedback,
  music,
  demo,
});

const cabinet: Cabinet<typeof SETTINGS> = {
  game,
  title: card.title,
  blurb: card.blurb,
  controls: card.controls,
  choices: [{ setting: "players", label: "Players", values: [1, 2] }],
  legend: [
    ["art/ember", "Embers fill the blue bar. Each level brings a boon."],
    ["art/coin", "Gold is kept, win or lose. Old Tallow takes it."],
    ["art/heart", "Heals you."],
    ["art/glimOut", "With two players: circle close to a friend who is out, to relight them."],
    ["art/beetle", "Stands still, and then charges. So does the queen."],
  ],
  endDelay: 2,
  progress: {
    update({ world, settings }, { players: _, ...kept }) {
      const next = {
        ...kept,
        gold: Math.max(0, kept.gold + world.get(Purse).gold - settings.gold),
      };
      for (const ware of world.get(Bought).wares) next[ware]++;
      return next;
    },
    summary: ({ gold }) => `${gold} gold`,
  },
  results: ({ world, score }) => ({
    Time: clock(world.get(Night).age),
    Level: world.get(Purse).level + 1,
    Gold: world.get(Purse).gold,
    Score: score,
  }),
};
export default cabinet;
