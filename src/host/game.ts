import type { World } from "../core/world.ts";
import type { FullLook, Look } from "../render/look.ts";
import type { Rules } from "../time/rules.ts";
import type { Actions } from "./input/actions.ts";
import type { Effects } from "./effects.ts";
import type { Track } from "./sound/track.ts";

/** All that an author says about a game. Only `name`, `field` and `systems` are required. */
export interface GameOptions<Settings> extends Rules<Settings>, Look<Settings> {
  /** The player's actions, and the controls that work them. */
  readonly actions?: Actions;
  /** Turns a tick's events into sound and particles. It runs only in live play, and must not write. */
  feedback?(world: World, effects: Effects, settings: Settings): void;
  /** The track that should be playing now, or nothing for silence. It must not write. */
  music?(world: World, settings: Settings): Track | false | null | undefined;
  /** Each sprite's character in `run.text()`. The default is the first of its name. */
  readonly glyphs?: Readonly<Record<string, string>>;
}

/** What `defineGame` returns. It holds no state, so any number of runs can share it. */
export interface Game<Settings = AnySettings>
  extends Omit<GameOptions<Settings>, keyof Look<Settings>>, FullLook<Settings> {
  readonly actions: Actions;
  text(world: World, settings: Settings): string;
}

/** Stands for the settings of a game that could be any. */
// deno-lint-ignore no-explicit-any
export type AnySettings = any;

/** Whether a value came from `defineGame`. */
export function isGame(value: unknown): value is Game {
  return typeof (value as Game | undefined)?.drawSprites === "function";
}
