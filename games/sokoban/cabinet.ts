import type { Cabinet, LevelSet, TextFile } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { PALETTE } from "../shared/palette.ts";
import { thumbnail } from "../shared/thumbnail.ts";
import { commands } from "./commands.ts";
import { editor } from "./editor.ts";
import type { Collection } from "./files/collection.ts";
import { writeCollection } from "./files/write.ts";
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

async function read({ name, text }: TextFile): Promise<Collection> {
  return (await import("./files/read.ts")).readLevels(text, name);
}

function levelSet({ title, credit, levels }: Collection): LevelSet<SokobanSettings> {
  return {
    title,
    credit,
    levels: levels.map(({ title, author, comment, rows, solutions, error }, i) => ({
      title: title && !/^\d+$/.test(title) ? title : `Level ${title ?? i + 1}`,
      note: [author && `By ${author}`, comment].filter(Boolean).join("\n"),
      key: rows.join("\n"),
      settings: {
        board: rows.join("\n"),
        solution: solutions.find(({ label }) => !/^save/i.test(label))?.moves ?? "",
      },
      error,
      thumbnail: () => thumbnail(rows, COLORS, (letter) => letter === "." ? DOT : BLOCK),
    })),
  };
}

/** Sokoban with its screens. */
export const cabinet: Cabinet<SokobanSettings> = {
  ...card,
  legend: [
    ["keeperDown", "You. You can push one box at a time."],
    ["box", "A box. In a corner it is stuck for good."],
    ["goal", "A goal that needs a box."],
    ["boxHome", "A box on its goal."],
  ],
  commands,
  levels: {
    builtIn: () => levelSet(builtInLevels()),
    read: async (file) => levelSet(await read(file)),
    editor,
    exporters: [
      {
        label: "XSB",
        write: async (file) => ({
          name: `${file.name}.xsb`,
          text: writeCollection(await read(file), false),
        }),
      },
      {
        label: "SOK with solutions",
        write: async (file) => ({
          name: `${file.name}.sok`,
          text: writeCollection(await read(file), true),
        }),
      },
    ],
    counts({ world }) {
      const { moves, pushes } = world.get(Counts);
      return { Moves: moves, Pushes: pushes };
    },
  },
};
