import type { Cabinet } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { leaderOf } from "./match.ts";
import { nameOf } from "./players.ts";
import { GROWTH, type SkLineDuelSettings, TICKS } from "./settings.ts";
import { linesOf } from "./state.ts";

/** SkLine Duel with its screens. */
export const cabinet: Cabinet<SkLineDuelSettings> = {
  ...card,
  legend: [
    ["normal", `${GROWTH.normal} longer. Or a shower of stones.`],
    ["bonus", `${GROWTH.bonus} longer.`],
    ["accelerate", "Faster for five seconds. Or slower."],
    ["myopia", `${GROWTH.myopia} longer, and short sight for three seconds.`],
    ["bomb", "Blows up, and cuts every tail in the blast."],
    ["invincibility", "Pass through anything for six seconds."],
    ["teleport", "A jump to somewhere else."],
    [
      "wreck",
      `The last line alive wins a round. After ${TICKS.round / 60} seconds, the longest does.`,
    ],
  ],
  choices: [
    { setting: "players", label: "Players", values: [2, 3, 4] },
    { setting: "rounds", label: "First to", values: [1, 3, 5, 99] },
  ],
  // Someone always loses, and may be the one at this screen.
  words: { youWin: "Match over", itemWon: "finished" },
  endDelay: 2,
  results({ world }) {
    const winner = leaderOf(world);
    return {
      Winner: winner ? nameOf(world, winner) : "Draw",
      ...Object.fromEntries(
        linesOf(world).map(({ player, wins }) => [nameOf(world, player), wins]),
      ),
    };
  },
};
