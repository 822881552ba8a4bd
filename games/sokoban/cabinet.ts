import type { Cabinet, LevelSet } from "@quadrille/core/shell";
import { PALETTE } from "../palette.ts";
import { thumbnail } from "../thumbnail.ts";
import type { Collection } from "./files/collection.ts";
import game from "./game.ts";
import { Counts } from "./rules.ts";
import { builtInLevels, type SokobanSettings } from "./settings.ts";

const COLORS: Readonly<Record<string, number>> = {
  "#": 0x7982b0,
  "$": 0xd9974a,
  "*": PALETTE.green,
  ".": PALETTE.gold,
  "@": PALETTE.sky,
  "+": PALETTE.sky,
};

const DOT = ["...", ".#.", "..."];
const BLOCK = ["###", "###", "###"];

function levelSet({ title, credit, levels }: Collection): LevelSet<SokobanSettings> {
  return {
    title,
    credit,
    levels: levels.map(({ title, author, comment, rows, error }, i) => ({
      title: title && !/^\d+$/.test(title) ? title : `Level ${title ?? i + 1}`,
      note: [author && `By ${author}`, comment].filter(Boolean).join("\n"),
      key: rows.join("\n"),
      settings: { board: rows.join("\n") },
      error,
      thumbnail: () => thumbnail(rows, COLORS, (letter) => letter === "." ? DOT : BLOCK),
    })),
  };
}

/** Sokoban with its screens. */
export const cabinet: Cabinet<SokobanSettings> = {
  game,
  title: "Sokoban",
  blurb:
    "Push every crate onto a mark. You cannot pull, so think first. Bring your own level files, too.",
  credit: "After push-box by fancifulnarrator; Sokoban is by Hiroyuki Imabayashi.",
  controls: [["Arrows / WASD", "walk and push"]],
  legend: [
    ["keeperDown", "You. You can push one crate at a time."],
    ["box", "A crate. In a corner it is stuck for good."],
    ["goal", "A mark that needs a crate."],
    ["boxHome", "A crate on its mark."],
  ],
  demoSettings: { level: 5 },
  levels: {
    builtIn: () => levelSet(builtInLevels()),
    read: async (bytes, name) =>
      levelSet((await import("./files/read.ts")).readLevels(bytes, name)),
    counts({ world }) {
      const { moves, pushes } = world.get(Counts);
      return { Moves: moves, Pushes: pushes };
    },
  },
};
