// How a game describes what its players make, and the files that they bring.
import type { Edge } from "../../core/field.ts";
import type { Run } from "../../time/run.ts";
import type { RankingEntry } from "./ranking_entry.ts";

/** What the grid editor edits: a letter for each cell, and the walls that are open. */
export interface Grid {
  /** All of one length. */
  readonly rows: readonly string[];
  /** The edges that wrap. */
  readonly open: readonly Edge[];
}

/** Something wrong with a grid, and the cell (from 0) to mark, if there is one. */
export interface Problem {
  /** What the player is told. */
  readonly message: string;
  /** The cell's column. */
  readonly x?: number;
  /** The cell's row. */
  readonly y?: number;
}

/** One tile of an editor's palette. */
export interface Brush {
  /** What it is in a grid's rows. */
  readonly letter: string;
  /** Its name. */
  readonly label: string;
  /** The game's sprites that show it, from the bottom up. */
  readonly sprites: readonly string[];
  /** The letters of two brushes that make this one together. Either, painted over the other, keeps it. */
  readonly parts?: string;
}

/** A long job that can be cancelled, and can say how it is going. */
export interface Task {
  /** Aborts when the player cancels. */
  readonly signal: AbortSignal;
  /** Shows how far it has got. */
  progress(text: string): void;
}

/** Drives the grid editor. */
export interface GridEditor<Settings> {
  /** The first is the empty cell. */
  readonly palette: readonly Brush[];
  /** What a new one starts as. */
  readonly blank: Grid;
  /** The least and the most cells on a side. */
  readonly sides: readonly [min: number, max: number];
  /** Whether the four walls can be opened. */
  readonly walls?: boolean;
  /** From the stored text to a grid. */
  read(text: string): Grid | Promise<Grid>;
  /** From a grid with no problems to the text to store. */
  write(grid: Grid, name: string): string;
  /** The settings that test-play a grid with no problems. */
  settings(grid: Grid): Partial<Settings>;
  /** The grid of a level, from its settings. With this, any level can be edited as a copy. */
  gridOf?(settings: Partial<Settings>): Grid;
  /** Called after every change. */
  problems(grid: Grid): readonly Problem[];
  /** Sprites to show faintly, for what play will add: where a snake starts, say. */
  ghosts?(grid: Grid): readonly { x: number; y: number; sprite: string }[];
  /** Adjusts the grid before a cell is painted: to take away the old player, say. */
  beforePaint?(grid: Grid, letter: string): Grid;
  /** Adds a line for typed commands. `run` throws to say what is wrong with one. */
  readonly typed?: {
    readonly help: string;
    run(grid: Grid, line: string): Grid | "finish" | "quit";
  };
  /** Adds a button that asks a slow question about the grid, and shows the answer. */
  readonly check?: { readonly label: string; run(grid: Grid, task: Task): Promise<string> };
}

/** Drives a form of numbers. */
export interface FormEditor {
  /** In the order of the values. */
  readonly fields: readonly { label: string; min?: number; max?: number; step?: number }[];
  /** One of the game's sprites and a note, to show beside the field at an index. */
  readonly legend?: readonly { field: number; sprite: string; note: string }[];
  /** From the stored text to the fields' values. */
  read(text: string): readonly number[];
  /** From values with no problems to the text to store. */
  write(values: readonly number[]): string;
  /** Called after every change. */
  problems(values: readonly number[]): readonly string[];
}

/** A kind of thing that players make. Each is kept as text, and exported as that text. */
export interface ItemKind<Settings> {
  /** Identifies it in the library, so keep it stable. `save`, `replay` and `levels` are taken. */
  readonly kind: string;
  /** Its name on screen. */
  readonly label: string;
  /** The ones that come with the game, by name. The first is the default. */
  readonly builtIn: Readonly<Record<string, string>>;
  /** The settings that playing with one gives. */
  settings(text: string, name: string): Partial<Settings>;
  /** The name of its exported file. */
  fileName(name: string): string;
  /** Without one, they can only be imported. */
  readonly editor?: GridEditor<Settings> | FormEditor;
}

/** A file that a player brought, decoded. */
export interface TextFile {
  /** With its extension. */
  readonly name: string;
  /** With its own line ends. */
  readonly text: string;
}

/** What an importer can do with the game's library. */
export interface ImportTarget {
  /** Keeps an item, under another name if that one is taken. `replay` and `save` are kinds too. */
  add(kind: string, name: string, text: string): Promise<void>;
  /** The text of an item: one of this import's, or else the library's, or else a built-in one. */
  find(kind: string, name: string): string | undefined;
  /** Picks an item of a kind by its name, or a value for one of the cabinet's choices. */
  choose(kindOrSetting: string, value: string | number): Promise<void>;
  /** Adds scores to the ranking, marked as imported. */
  rank(entries: readonly Pick<RankingEntry, "time" | "score">[]): Promise<void>;
}

/** Opens files of a game's own formats. */
export interface Importer {
  /** 0 if the file is not this game's. Of files that come together, the lower are opened first. */
  order(file: TextFile): number | Promise<number>;
  /** Throws to say what is wrong with the file. What it added before then is kept. */
  open(file: TextFile, library: ImportTarget): Promise<void>;
}

/** Writes a run in a format of the game's own. */
export interface Exporter<Settings> {
  /** The button's text. */
  readonly label: string;
  /** The files to download, for a run at its last tick. It throws if the format cannot hold the run. */
  write(run: Run<Settings>, name: string): readonly TextFile[] | Promise<readonly TextFile[]>;
}
