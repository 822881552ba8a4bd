import type { Run } from "../../time/run.ts";
import type { Level, LevelSet, Solution } from "./levels.ts";
import type { Task, TextFile } from "./editor_types.ts";

/** What a command can do. */
export interface CommandContext<Settings> {
  /** The run on the screen. */
  readonly run: Run<Settings>;
  /** What was pasted or dropped, if that is what set the command off. */
  readonly file?: TextFile;
  /** The level that the run is of, if it is one of a set. */
  readonly level?: Level<Settings>;
  /** That level's set. */
  readonly set?: LevelSet<Settings>;
  /** The player's best solutions of a level, if the cabinet has `levels.solution`. */
  solutionsOf(level: Level<Settings>): Promise<readonly Solution[]>;
  /** Lets `move` seek the player's run, as Undo does, where that is allowed. */
  travel(move: (run: Run<Settings>) => void): void;
  /** Puts text on the clipboard, and says so. If the browser refuses, it shows the text to copy by hand. */
  copy(text: string): Promise<void>;
  /** Taps actions as the player would. */
  tap(...actions: readonly string[]): void;
  /** Starts a new run, with some of this one's settings replaced. */
  start(settings?: Partial<Settings>): void;
  /** Goes on with a run that `resume` opened, as if its file had been imported. */
  continueWith(run: Run<Settings>): Promise<void>;
  /** Opens the pause menu. Nothing of that pause is recorded. */
  pause(): void;
  /** Shows another run in the viewer, from the tick that it is at. */
  watch(run: Run<Settings>): void;
  /** Shows a notice. So does an error that a command throws. */
  say(text: string): void;
  /** Asks for some text; `undefined` if the player cancels. */
  ask(title: string, label: string): Promise<string | undefined>;
  /** Asks which of several; `undefined` if the player cancels. */
  pick(title: string, options: readonly string[]): Promise<string | undefined>;
  /** Asks for a file; `undefined` if the player cancels. */
  pickFile(): Promise<TextFile | undefined>;
  /** Gives the player a file. */
  download(file: TextFile): void;
  /** Runs a long job behind a panel with its progress and a Cancel button. */
  busy<T>(title: string, work: (task: Task) => Promise<T>): Promise<T>;
  /** Opens the help screen, or leaves for the title screen. */
  show(screen: "help" | "title"): void;
}

/**
 * What a command is to the shell. One that pauses, restarts or saves is used wherever the shell
 * offers that, in place of its own way. A count-in follows a `"resume"`, which ends the game's own
 * pause. A game in which a `"hint"` has moved is marked as helped.
 */
export type CommandRole = "pause" | "resume" | "restart" | "save" | "hint";

/** The pictures that a command can have. */
export type CommandIcon =
  | "play"
  | "pause"
  | "restart"
  | "previous"
  | "next"
  | "plus"
  | "minus"
  | "zoom"
  | "hint"
  | "help"
  | "list"
  | "pencil"
  | "copy"
  | "save"
  | "open"
  | "close";

/** A button beside the game. */
export interface Command<Settings> {
  /** The button's text. */
  readonly label: string;
  /** A `KeyboardEvent.code`, perhaps after `Ctrl+`, that does the same. */
  readonly key?: string;
  /** Its picture. In the toolbar, all with `"play"` or `"pause"` share a button: the first enabled. */
  readonly icon?: CommandIcon;
  /**
   * Where its button is: in a row above the game, which is the default; in the toolbar, which takes
   * an `icon`; in the toolbar's menu, as are icons that do not fit; or nowhere, leaving only its key.
   */
  readonly place?: "row" | "toolbar" | "menu" | "none";
  /** Without one, the key P implies `"pause"`, and R `"restart"`. */
  readonly role?: CommandRole;
  /** The default is whenever the game is still on. */
  enabled?(run: Run<Settings>): boolean;
  /** Lets a pasted text or a dropped file set it off. Outside a game, the chosen level starts first. */
  accepts?(file: TextFile): boolean;
  /** Does it. */
  perform(context: CommandContext<Settings>): void | Promise<void>;
}

export function isEnabled<S>(command: Command<S>, run: Run<S>): boolean {
  return command.enabled?.(run) ?? run.status === "playing";
}

function placeOf<S>({ place = "row", icon }: Command<S>): Command<S>["place"] {
  return place === "toolbar" && !icon ? "menu" : place;
}

/** The commands that have a button in a place now. */
export function commandsAt<S>(
  { commands = [] }: { readonly commands?: readonly Command<S>[] },
  place: Command<S>["place"],
  run: Run<S>,
): Command<S>[] {
  const all = commands.filter((command) => placeOf(command) === place);
  if (place !== "toolbar") return all;
  const sharing = all.filter(({ icon }) => icon === "play" || icon === "pause");
  const shown = sharing.find((command) => isEnabled(command, run)) ?? sharing[0];
  return all.filter((command) => command === sharing[0] || !sharing.includes(command))
    .map((command) => command === sharing[0] ? shown : command);
}

const ROLES_OF_KEYS: Readonly<Record<string, CommandRole>> = { KeyP: "pause", KeyR: "restart" };

/** The cabinet's own command for a role, if it has one. */
export function commandFor<S>(
  { commands = [] }: { readonly commands?: readonly Command<S>[] },
  wanted: CommandRole,
): Command<S> | undefined {
  return commands.find(({ role }) => role === wanted) ??
    commands.find(({ role, key = "" }) => !role && ROLES_OF_KEYS[key] === wanted);
}
