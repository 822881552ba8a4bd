// The two formats of the Waffle Nano push-box game: the compact string and the numeric grid.
import { OFFSETS } from "@quadrille/core";
import { countOf } from "../../shared/text_file.ts";
import { MAX_SIDE } from "../board.ts";
import { checkedLevel, type Level, refusal, type Source } from "./collection.ts";
import { checkLevelCount } from "./limits.ts";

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
  checkLevelCount(lines.filter(Boolean).length, fileName);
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
  const grids: RegExpExecArray[] = [];
  for (const grid of text.matchAll(/\[\s*\[[^]*?(\][\s,]*\]|$)/g)) {
    checkLevelCount(grids.push(grid), fileName);
  }
  let line = 1, read = 0;
  return grids.map(({ 0: grid, 1: ending, index }, i) => {
    const start = line += countOf(text.slice(read, read = index), "\n");
    return levelFrom({ fileName, number: i + 1, lineOf: () => start }, () => {
      if (!ending) throw new Error("its list of rows is never closed");
      return gridCells(grid);
    });
  });
}

function gridCells(grid: string): string[][] {
  const rows: string[][] = [];
  for (const [, row] of grid.matchAll(/\[([^[\]]*)\]/g)) {
    const numbers = row.split(/[\s,]+/, MAX_SIDE + 3).filter(Boolean);
    if (Math.max(numbers.length, rows.length + 1) > MAX_SIDE) {
      throw new Error(`it is over ${MAX_SIDE} squares on a side`);
    }
    const stray = numbers.find((number) => !/^[0-7]$/.test(number));
    if (stray) {
      throw new Error(
        `row ${rows.length + 1} holds ${
          JSON.stringify(stray.slice(0, 12))
        }, not a number from 0 to 7`,
      );
    }
    rows.push(numbers.map((number) => GRID_NUMBERS[+number]));
  }
  return rows;
}
