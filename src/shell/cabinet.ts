import type { AnySettings, Game } from "../host/game.ts";
import type { Bitmap } from "../render/sheet.ts";
import type { Run } from "../time/run.ts";

/** A setting that the title screen offers, and remembers. */
export interface Choice<Settings> {
  /** The setting that it changes. */
  readonly setting: keyof Settings & string;
  /** Its name on the title screen. */
  readonly label: string;
  /** What it can be, in order. */
  readonly values: readonly (string | number)[];
}

/** One entry of the level list. */
export interface Level<Settings> {
  /** Its name in the list. */
  readonly title: string;
  /** The settings that play it. */
  readonly settings: Partial<Settings>;
  /** What progress is kept under. The default is the settings. */
  readonly key?: string;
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

/** A game's levels. */
export interface Levels<Settings> {
  /** The levels that come with it. */
  builtIn(): LevelSet<Settings>;
  /** Reads a file that the player dropped, picked or pasted, or throws to say why not. */
  read?(bytes: Uint8Array, fileName: string): LevelSet<Settings> | Promise<LevelSet<Settings>>;
  /** The counts of a won run, by label. The lowest of each is kept as the level's best. */
  counts?(run: Run<Settings>): Readonly<Record<string, number>>;
}

/** A game with what its screens say. All but `game` is optional. */
export interface Cabinet<Settings = AnySettings> {
  /** The game that it plays. If that has a `score`, the cabinet keeps a ranking. */
  readonly game: Game<Settings>;
  /** The default is the game's name. */
  readonly title?: string;
  /** A sentence or two that says what to do. */
  readonly blurb?: string;
  /** Whose game it is. */
  readonly credit?: string;
  /** Shows the credit for a second before the title screen. */
  readonly splash?: boolean;
  /** Pairs of keys and what they do. The default is worked out from the game's actions. */
  readonly controls?: readonly (readonly [keys: string, does: string])[];
  /** Sprites and their meanings, for the help screen. */
  readonly legend?: readonly (readonly [sprite: string, meaning: string])[];
  /** Settings that the title screen offers. */
  readonly choices?: readonly Choice<Settings>[];
  /** Adds a level list, and progress through it. */
  readonly levels?: Levels<Settings>;
  /** Settings for the demo behind the title screen. */
  readonly demoSettings?: Partial<Settings>;
  /** Seconds between the game's end and its results. The default is 1. */
  readonly endDelay?: number;
  /** The results screen's figures, by label. The default is the score or the level's counts. */
  results?(run: Run<Settings>): Readonly<Record<string, string | number>>;
}

export function titleOf({ title, game }: Cabinet): string {
  return title ?? game.name;
}

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

export function controlsOf({ controls, game }: Cabinet): NonNullable<Cabinet["controls"]> {
  return controls ?? Object.entries(game.actions).flatMap(([name, { keys = [] }]) => {
    const shown = keys.map((code) => KEY_NAMES[code] ?? code.replace(/^(Key|Digit)/, ""));
    return shown.length > 0 ? [[shown.join(" / "), name] as const] : [];
  });
}
