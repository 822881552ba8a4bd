import { describe, unknownName } from "../core/describe.ts";
import type { FieldOptions } from "../core/field.ts";
import type { InputEvent } from "../core/input.ts";
import { STATE } from "../core/state.ts";
import { type System, World, type WorldOptions } from "../core/world.ts";
import { toJson } from "./format/json.ts";
import type { SavedGame } from "./migration.ts";

/** An input event, or an action's name for a press and release at once. */
export type Move = InputEvent | string;

/** What decides a game: with its settings, a seed and inputs, these give one result. */
export interface Rules<Settings> {
  /** Identifies the game in stored data, so keep it stable: letters, digits, `-` and `_`. */
  readonly name: string;
  /** A whole number, 1 by default. Raise it when a rule changes. Old replays play with their own in `world.version`. */
  readonly version?: number;
  /** The default settings, as JSON data. A run may replace any of the top-level ones. */
  readonly settings?: Settings;
  /** Returns the settings to play with, filled in if need be, or throws to say what is wrong. */
  checkSettings?(settings: Settings): Settings;
  /** Edits a save or a replay as it is opened, to follow what the game has renamed or reshaped. */
  migrate?(saved: SavedGame): void;
  /** The playing field, or a function that gives it for the settings and the version of the rules. */
  readonly field: FieldOptions | ((settings: Settings, version: number) => FieldOptions);
  /** Ticks a second at the start. The default is 60. */
  readonly rate?: number;
  /** If true, a tick happens only when an action is pressed, and `rate` paces the animation. */
  readonly turnBased?: boolean;
  /** The player's actions, by name. */
  readonly actions?: Readonly<Record<string, object>>;
  /** Fills the new world, before the first tick. */
  setup?(world: World, settings: Settings): void;
  /** Run in this order on every tick. */
  readonly systems: readonly System<Settings>[];
  /** Replaces the standard `run.text()`. */
  text?(world: World, settings: Settings): string;
  /** What a run is worth in a ranking. Higher is better. */
  score?(world: World, settings: Settings): number;
  /** A computer player's moves for the next tick. It must not change the world, or use its `random`. */
  demo?(world: World, settings: Settings): readonly Move[];
}

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return value ? "an object" : "null";
  return typeof value === "string" ? "text" : `a ${typeof value}`;
}

/** The defaults with `chosen` laid over them: checked, copied and frozen. */
export function resolveSettings<S>(rules: Rules<S>, chosen: Partial<S> = {}): S {
  // Every way to start a game comes here first.
  QUADRILLE_DEV: if (!rules?.field) {
    throw new TypeError("This is not a game: pass what defineGame returns, or a cabinet's game");
  }
  if (kindOf(chosen) !== "an object") {
    throw new TypeError(`Settings must be an object, not ${describe(chosen)}`);
  }
  const merged: Record<string, unknown> = { ...rules.settings };
  for (const [name, value] of Object.entries(chosen)) {
    if (!Object.hasOwn(merged, name)) {
      throw unknownName(`${rules.name} setting`, name, Object.keys(merged));
    }
    if (value === undefined) continue;
    // Files of format 1 have null for an infinite number, and were played with it.
    const wasInfinite = value === null && (merged[name] === Infinity || merged[name] === -Infinity);
    if (merged[name] != null && !wasInfinite && kindOf(value) !== kindOf(merged[name])) {
      throw new TypeError(
        `The setting ${name} must be ${kindOf(merged[name])}, not ${describe(value)}`,
      );
    }
    merged[name] = value;
  }
  // Through JSON, so that a run sees just what a file could hold.
  const json = toJson(rules.checkSettings?.(merged as S) ?? merged, "settings");
  return JSON.parse(json, (_, value) => value === 0 ? 0 : Object.freeze(value));
}

/** A file's settings, less those that the game no longer has. */
export function knownSettings<S>(rules: Rules<S>, stored: object): Partial<S> {
  return Object.fromEntries(
    Object.entries(stored).filter(([name]) => Object.hasOwn(rules.settings ?? {}, name)),
  ) as Partial<S>;
}

/** Throws unless a file with these settings would open with the same. */
export function checkSettingsReopen<S>(rules: Rules<S>, settings: S): void {
  const sorted = (value: unknown): string =>
    JSON.stringify(
      value,
      (_, each) =>
        kindOf(each) === "an object"
          ? Object.entries(each).sort(([a], [b]) => a < b ? -1 : 1)
          : each,
    );
  const again = resolveSettings(rules, knownSettings(rules, settings as object));
  for (const name in settings) {
    if (sorted(settings[name]) === sorted(again[name])) continue;
    throw new Error(`checkSettings changes the setting ${name} again each time that it is called`);
  }
}

/** An empty world for a game. */
export function createWorld<S>(
  rules: Rules<S>,
  settings: S,
  options: Omit<WorldOptions, "field">,
): World {
  const { field, rate, actions = {} } = rules;
  return new World({
    field: typeof field === "function" ? field(settings, options.version ?? 1) : field,
    actions: Object.keys(actions),
    rate,
    ...options,
  });
}

/** Fills a new world. The singletons that `setup` reads count as used, as a system's do. */
export function setUp<S>(rules: Rules<S>, world: World, settings: S): void {
  rules.setup?.(world, settings);
  for (const store of world[STATE].registry.stores) store.use();
}

export function eventsOf(moves: readonly Move[]): InputEvent[] {
  return moves.flatMap((move): InputEvent[] =>
    typeof move === "string"
      ? [{ action: move, type: "press" }, { action: move, type: "release" }]
      : [move]
  );
}
