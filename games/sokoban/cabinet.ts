import type { Cabinet, TextFile } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { commands } from "./commands.ts";
import { editor } from "./editor.ts";
import type { Collection } from "./files/collection.ts";
import { levelSet } from "./files/level_set.ts";
import { writeCollection } from "./files/write.ts";
import { movesOf } from "./history.ts";
import { gestures } from "./pointer/gestures.ts";
import { Counts } from "./rules.ts";
import { builtInLevels, type SokobanSettings } from "./settings.ts";

async function read({ name, text }: TextFile): Promise<Collection> {
  return (await import("./files/read.ts")).readLevels(text, name);
}

/** Sokoban with its screens. */
export const cabinet: Cabinet<SokobanSettings> = {
  ...card,
  controls: [...card.controls!, ["X / V", "undo, redo push"], ["H", "hint"], ["C", "copy"]],
  legend: [
    ["keeperDown", "You. You can push one box at a time."],
    ["box", "A box. In a corner it is stuck for good."],
    ["goal", "A goal that needs a box."],
    ["boxHome", "A box on its goal."],
    ["reach", "Click or drag a box, and these mark where you can push it."],
  ],
  commands,
  gestures,
  // The gestures walk to a tapped square themselves.
  actions: { goTo: {} },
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
    solution: movesOf,
    keyOf: ({ board }) => board,
  },
};
