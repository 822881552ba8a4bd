// The two formats of the Waffle Nano push-box game: the compact string and the numeric grid.
import { OFFSETS } from "@quadrille/core";
import { checkedLevel, type Level, refusal, type Source } from "./collection.ts";

const OUTSIDE = "~";
export const COMPACT_LETTERS: Readonly<Record<string, string>> = {
  A: "#",
  B: " ",
  C: "$",
  D: ".",
  E: "*",
  F: "@",
  G: "+",
};
const GRID_NUMBERS = `${OUTSIDE}# .$@*+`;

/** In these formats the outside stops the player as a wall does, so it becomes one where it must. */
function wallIn(cells: readonly (readonly string[])[]): string[] {
  const at = (x: number, y: number): string => cells[y]?.[x] ?? OUTSIDE;
  const width = cells.reduce((widest, row) => Math.max(widest, row.length), 0);
  const rows = Array.from(
    { length: cells.length + 2 },
    (_, row) =>
      Array.from({ length: width + 2 }, (_, column) => {
        const x = column - 1, y = row - 1;
        if (at(x, y) !== OUTSIDE) return at(x, y);
        return Object.values(OFFSETS).some((way) =>
            !`${OUTSIDE}#`.includes(at(x + way.x, y + way.y))
          )
          ? "#"
          : " ";
      }).join(""),
  );
  const indent = Math.min(...rows.map((row) => row.search(/\S/)).filter((index) => index >= 0));
  return rows.map((row) => row.slice(indent));
}

function levelFrom(source: Source, read: () => string[][]): Level {
  const blank = { title: null, rows: [], solutions: [] };
  try {
    return checkedLevel({ ...blank, rows: wallIn(read()) }, source);
  } catch (error) {
    return { ...blank, error: refusal(source, 0, (error as Error).message) };
  }
}

export function isCompact(text: string): boolean {
  return /^\s*["']?\d{4}[A-G]\d\d[A-Z]/i.test(text);
}

function compactCells(text: string): string[][] {
  const cells: string[][] = Array.from({ length: 10 }, () => new Array(10).fill(OUTSIDE));
  if (!/^\d\d/.test(text)) throw new Error("it must start with the player's row and column");
  for (let at = 2; at < text.length; at += 3) {
    const tile = text.slice(at, at + 3),
      [, row, column, letter] = tile.match(/^(\d)(\d)([A-G])$/i) ?? [];
    if (!letter) {
      throw new Error(
        `character ${at + 1} starts ${
          JSON.stringify(tile)
        }, not two digits and a letter from A to G`,
      );
    }
    if (cells[+row][+column] !== OUTSIDE) {
      throw new Error(`row ${row}, column ${column} is listed twice`);
    }
    cells[+row][+column] = COMPACT_LETTERS[letter.toUpperCase()];
  }
  if (!"@+".includes(cells[+text[0]][+text[1]])) {
    throw new Error(
      `it starts by placing the player at row ${text[0]}, column ${
        text[1]
      }, but no F or G is there`,
    );
  }
  return cells;
}

/** One level to a line. */
export function readCompact(lines: readonly string[], fileName: string): Level[] {
  return lines.map((line, index) => ({ text: line.replace(/[\s"',]/g, ""), line: index + 1 }))
    .filter(({ text }) => text)
    .map(({ text, line }, i) =>
      levelFrom({ fileName, number: i + 1, lineOf: () => line }, () => compactCells(text))
    );
}

export function isGrid(text: string): boolean {
  return /^\s*(\w+\s*=\s*)?\[\s*\[\s*\d/.test(text);
}

/** Each outer list is a level. */
export function readGrids(lines: readonly string[], fileName: string): Level[] {
  const text = lines.join("\n");
  let line = 1, read = 0;
  return [...text.matchAll(/\[\s*\[[^]*?(\][\s,]*\]|$)/g)].map(({ 0: grid, index }, i) => {
    const start = line += text.slice(read, read = index).split("\n").length - 1;
    return levelFrom({ fileName, number: i + 1, lineOf: () => start }, () => {
      if (!/\][\s,]*\]$/.test(grid)) throw new Error("its list of rows is never closed");
      return [...grid.matchAll(/\[([^[\]]*)\]/g)].map(([, row], y) =>
        row.split(/[\s,]+/).filter(Boolean).map((number) => {
          if (/^[0-7]$/.test(number)) return GRID_NUMBERS[+number];
          throw new Error(
            `row ${y + 1} holds ${JSON.stringify(number.slice(0, 12))}, not a number from 0 to 7`,
          );
        })
      );
    });
  });
}
