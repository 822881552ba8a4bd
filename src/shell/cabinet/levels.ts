// How a game describes its levels.
import type { Bitmap } from "../../render/art/sheet.ts";
import type { Run } from "../../time/run.ts";
import type { GridEditor, TextFile } from "./editor_types.ts";

/** One entry of the level list. */
export interface Level<Settings> {
  /** Its name in the list. */
  readonly title: string;
  /** The settings that play it. */
  readonly settings: Partial<Settings>;
  /** What progress is kept under. The default is the settings. */
  readonly key?: string;
  /** A key that it had in an earlier version of the game. Progress under that counts too. */
  readonly formerKey?: string;
  /** Its author, or a note. */
  readonly note?: string;
  /** Why it cannot be played. */
  readonly error?: string;
  /** A small picture, made only when the level is listed. */
  thumbnail?(): Bitmap;
}

/** Levels that belong together. */
export interface LevelSet<Settings> {
  /** The set's name. */
  readonly title: string;
  /** Who made it, and on what terms. */
  readonly credit?: string;
  /** In the order that they are played. */
  readonly levels: readonly Level<Settings>[];
}

/** One of the player's best wins of a level. */
export interface Solution {
  /** What the cabinet's `levels.solution` wrote. */
  readonly text: string;
  /** What its `levels.counts` gave. */
  readonly counts: Readonly<Record<string, number>>;
  /** When it was won, in milliseconds since 1970. */
  readonly time: number;
}

/** A game's levels. */
export interface Levels<Settings> {
  /** The levels that come with it. */
  builtIn(): LevelSet<Settings>;
  /** Reads a file that the player dropped, picked or pasted, or throws to say why not. */
  read?(file: TextFile): LevelSet<Settings> | Promise<LevelSet<Settings>>;
  /** Other formats that a level file in the library can be exported in. */
  readonly exporters?: readonly {
    label: string;
    write(file: TextFile): TextFile | Promise<TextFile>;
  }[];
  /** Lets players draw levels. What it writes must be a file that `read` opens. */
  readonly editor?: GridEditor<Settings>;
  /** The counts of a won run, by label. The lowest of each is kept as the level's best. */
  counts?(run: Run<Settings>): Readonly<Record<string, number>>;
  /** A won run as text, such as its moves. The best by each count is kept, for commands to read. */
  solution?(run: Run<Settings>): string;
  /** The key of the level that some settings play. Without it, a run is matched by all of a level's settings. */
  keyOf?(settings: Settings): string;
}
