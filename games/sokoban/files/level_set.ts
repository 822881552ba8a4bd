// Between a file's levels and the shell's.
import type { Level as ListedLevel, LevelSet } from "@quadrille/core/shell";
import { PALETTE } from "../../shared/palette.ts";
import { thumbnail } from "../../shared/thumbnail.ts";
import type { SokobanSettings } from "../settings.ts";
import type { Collection, Level } from "./collection.ts";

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

const sources = new WeakMap<ListedLevel<SokobanSettings>, Level>();

/** A listed level as its file has it, with its notes and all its solutions. */
export function sourceOf(level: ListedLevel<SokobanSettings>): Level {
  const { board = "", solution } = level.settings;
  // A cabinet that is built on this one may list levels of its own.
  return sources.get(level) ?? {
    title: level.title,
    rows: board.split("\n"),
    solutions: solution ? [{ label: "Solution", moves: solution }] : [],
  };
}

function listed(source: Level, index: number): ListedLevel<SokobanSettings> {
  const { title, author, comment, rows, formerRows, solutions, error } = source;
  const level = {
    title: title && !/^\d+$/.test(title) ? title : `Level ${title ?? index + 1}`,
    note: [author && `By ${author}`, comment].filter(Boolean).join("\n"),
    key: rows.join("\n"),
    formerKey: formerRows?.join("\n"),
    settings: {
      board: rows.join("\n"),
      solution: solutions.find(({ label }) => !/^save/i.test(label))?.moves ?? "",
    },
    error,
    thumbnail: () => thumbnail(rows, COLORS, (letter) => letter === "." ? DOT : BLOCK),
  };
  sources.set(level, source);
  return level;
}

export function levelSet({ title, credit, levels }: Collection): LevelSet<SokobanSettings> {
  return { title, credit, levels: levels.map(listed) };
}
