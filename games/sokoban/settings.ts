import builtInText from "../../assets/sokoban_levels.sok" with { type: "text" };
import { readBoard, tidy } from "./board.ts";
import type { Collection } from "./files/collection.ts";
import { readTextCollection } from "./files/text_collection.ts";

/** Sokoban's settings. */
export interface SokobanSettings {
  /** The built-in level to play, from 1, if there is no `board`. */
  readonly level: number;
  /** A board in plain XSB, with `\n` between its rows. */
  readonly board: string;
  /** LURD moves for the demo player to follow. */
  readonly solution: string;
  /** If true, solving does not end the game. A stored solution may pass through the goal and go on. */
  readonly endless: boolean;
}

/** The levels that come with the game, each with a solution. */
export function builtInLevels(): Collection {
  return readTextCollection(builtInText.split("\n"), "built-in levels");
}

/** Fills in a built-in level's board, so that the settings alone say what was played. */
export function checkSettings(settings: SokobanSettings): SokobanSettings {
  if (!settings.board) {
    const { levels } = builtInLevels(), level = levels[settings.level - 1];
    if (!level) {
      throw new RangeError(`The level must be from 1 to ${levels.length}, not ${settings.level}`);
    }
    return { ...settings, board: level.rows.join("\n"), solution: level.solutions[0].moves };
  }
  const rows = tidy(settings.board.split("\n")), { problem } = readBoard(rows);
  if (problem) {
    throw new Error(`The board cannot be played: ${problem.reason} (row ${problem.row + 1})`);
  }
  return { ...settings, board: rows.join("\n") };
}
