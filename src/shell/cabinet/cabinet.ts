import { unknownName } from "../../core/describe.ts";
import type { AnySettings, Game } from "../../host/game.ts";
import type { Actions } from "../../host/input/actions.ts";
import type { Run } from "../../time/run.ts";
import type { Command } from "./commands.ts";
import type { Exporter, Importer, ItemKind } from "./editor_types.ts";
import type { Gestures } from "./gestures.ts";
import type { Levels } from "./levels.ts";
import type { Words } from "./wording.ts";

export type ChoiceValue = string | number;

/** A setting that the title screen offers, and remembers. */
export interface Choice<Settings> {
  /** The setting that it changes. */
  readonly setting: keyof Settings & string;
  /** Its name on the title screen. */
  readonly label: string;
  /** What it can be, in order; or a function of the other settings that says. */
  readonly values: readonly ChoiceValue[] | ((settings: Settings) => readonly ChoiceValue[]);
}

/** What a game keeps from one run to the next. It is some of its settings, so that replays hold. */
export interface KeptProgress<Settings> {
  /**
   * The settings to keep, now that `run` has been won or lost. `kept` is the defaults with what is
   * kept so far, which may be newer than the run's own settings: add to it what the run has earned.
   */
  update(run: Run<Settings>, kept: Settings): Partial<Settings>;
  /** A line for the title screen, such as "120 gold". */
  summary?(kept: Settings): string;
}

/** What an arcade's first page shows of a game. */
export interface Card<Settings = AnySettings> {
  /** The game that it plays. If that has a `score`, the cabinet keeps a ranking. */
  readonly game: Game<Settings>;
  /** The default is the game's name. */
  readonly title?: string;
  /** A sentence or two that says what to do. */
  readonly blurb?: string;
  /** Whose game it is. */
  readonly credit?: string;
  /** Pairs of keys and what they do. The default is worked out from the game's actions. */
  readonly controls?: readonly (readonly [keys: string, does: string])[];
  /** Settings for the demo on the card, and behind the title screen. */
  readonly demoSettings?: Partial<Settings>;
}

/** A game with what its screens say. All but `game` is optional. */
export interface Cabinet<Settings = AnySettings> extends Card<Settings> {
  /** Shows the credit for a second before the title screen. */
  readonly splash?: boolean;
  /** Sprites and their meanings, for the help screen. */
  readonly legend?: readonly (readonly [sprite: string, meaning: string])[];
  /** Settings that the title screen offers. */
  readonly choices?: readonly Choice<Settings>[];
  /** Adds a level list, and progress through it. */
  readonly levels?: Levels<Settings>;
  /** Keeps some settings between runs, such as gold and unlocks. */
  readonly progress?: KeptProgress<Settings>;
  /** Things that players make and name, such as maps. The title screen offers one of each kind. */
  readonly kinds?: readonly ItemKind<Settings>[];
  /** Buttons beside the game, each with its keys. A key here replaces the shell's use of it. */
  readonly commands?: readonly Command<Settings>[];
  /** Other controls for some of the game's actions, in place of their own: to give a key to a command, say. */
  readonly actions?: Actions;
  /** Choosing, dragging, panning and zooming on the canvas. */
  readonly gestures?: Gestures<Settings>;
  /** Opens files of the game's own formats. */
  readonly importer?: Importer;
  /** Other formats that a replay or a save can be downloaded in. */
  readonly exporters?: readonly Exporter<Settings>[];
  /** What the game's `score` is called, in the ranking and the viewer. The default is "Score". */
  readonly scoreLabel?: string;
  /** If false, players cannot rewind, undo, or take over a replay. */
  readonly rewind?: boolean;
  /** If false, there is no library: no named saves and replays, and no editor. */
  readonly library?: boolean;
  /** Replaces some or all of the shell's words. */
  readonly words?: Words;
  /** Seconds between the game's end and its results. The default is 1. */
  readonly endDelay?: number;
  /** The results screen's figures, by label. The default is the score or the level's counts. */
  results?(run: Run<Settings>): Readonly<Record<string, string | number>>;
}

export function titleOf({ title, game }: Card): string {
  return title ?? game.name;
}

/** The cabinet as the shell plays it: its game has the cabinet's own `actions`. */
export function withOwnActions(cabinet: Cabinet): Cabinet {
  const { game, actions } = cabinet, known = Object.keys(game.actions);
  if (!actions) return cabinet;
  for (const name in actions) if (!known.includes(name)) throw unknownName("action", name, known);
  return { ...cabinet, game: { ...game, actions: { ...game.actions, ...actions } } };
}
