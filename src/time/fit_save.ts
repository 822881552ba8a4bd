// Sets a save beside today's code as it is opened, so that no data is lost or thrown in mid-game.
import type { Definition } from "../core/component.ts";
import { describe, messageOf } from "../core/describe.ts";
import { holdsValues, migrate } from "../core/migrate.ts";
import type { StoreCopy } from "../core/store_copy.ts";
import type { World } from "../core/world.ts";
import { standIn, wholeOf, WholeSnapshot } from "../core/whole_snapshot.ts";
import type { Checkpoint } from "./checkpoints.ts";
import { claimedBy, declaredData, likelyDefinitions } from "./game_definitions.ts";
import type { Recording } from "./format/replay_file.ts";
import type { Rules } from "./rules.ts";
import { Run } from "./run.ts";

/** How far a trial goes on past the save, for data that came from outside the rules. */
const TICKS_BEYOND = 64;

function holdsData({ kind, presentation, fields }: Definition, copy: StoreCopy): boolean {
  if (presentation) return false;
  return kind === "component" || [...fields.values()].some((field) => holdsValues(copy, field));
}

function fits(copy: StoreCopy, from: Definition, to: Definition): boolean {
  try {
    migrate(copy, from, to);
    return true;
  } catch {
    return false;
  }
}

/** Plays the recording in a scratch world until it has used all of `names`. */
function trial<S>(
  rules: Rules<S>,
  { seed, settings, version, revision, history, unrecorded }: Recording,
  names: readonly string[],
): { world: World; complete: boolean } {
  const run = new Run({ ...rules, version }, { seed, revision, settings: settings as Partial<S> });
  const { world } = run, last = Math.min(history.length, history.saved!.tick + TICKS_BEYOND);
  const allClaimed = (): boolean => names.every((name) => claimedBy(world, name));
  try {
    for (let tick = 1; tick <= last + TICKS_BEYOND && !allClaimed(); tick++) {
      const turn = history.log.turnAt(tick);
      if (turn === "restart") run.reset();
      else run.send(...turn).step();
    }
    if (!allClaimed()) rules.score?.(world, run.settings);
    return { world, complete: unrecorded === 0 };
  } catch {
    return { world, complete: false };
  }
}

function changedDefaults(from: Definition, to: Definition): string[] {
  return [...to.fields.values()].flatMap(({ name, decode, initial }) => {
    const old = from.fields.get(name), now = decode(initial), then = old?.decode(old.initial);
    if (!old || to.presentation || JSON.stringify(then) === JSON.stringify(now)) return [];
    return [`The default of ${to.name}.${name} was ${describe(then)}, and is now ${describe(now)}`];
  });
}

/**
 * The recording's save, fitted to the game, and the changes that may spoil its history. `run` has
 * had only its setup. It throws, naming all that holds data and is unknown or no longer fits.
 */
export function fitSave<S>(
  rules: Rules<S>,
  run: Run<S>,
  recording: Recording,
  fileName: string,
): { saved: Checkpoint; changes: string[] } {
  const { tick, snapshot } = recording.history.saved!, data = wholeOf(snapshot);
  const stores = new Map<Definition, StoreCopy>(), unclear = new Map<Definition, StoreCopy>();
  const problems: string[] = [];
  const changes = recording.migrated ? ["The game's migrate has changed the saved data"] : [];

  function carry(copy: StoreCopy, from: Definition, to: Definition): void {
    try {
      // It stays a stand-in, in case the game turns out to use a namesake.
      stores.set(standIn(to), migrate(copy, from, to));
      changes.push(...changedDefaults(from, to));
    } catch (error) {
      if (holdsData(from, copy)) problems.push(messageOf(error));
    }
  }

  for (const [from, copy] of data.stores) {
    if (!copy.has.includes(1)) continue;
    const claimed = claimedBy(run.world, from.name), likely = likelyDefinitions(rules, from.name);
    const allFit = !claimed && likely.every((to) => fits(copy, from, to));
    // Among namesakes the choice can wait, if it makes no odds to the values or to the hash.
    const alike = allFit && likely.every((to) => changedDefaults(from, to).length === 0);
    if (claimed || (allFit && likely.length === 1)) carry(copy, from, claimed ?? likely[0]);
    else if (alike && (likely.length > 0 || !holdsData(from, copy))) stores.set(from, copy);
    else unclear.set(from, copy);
  }

  if (unclear.size > 0) {
    const { world, complete } = trial(
      rules,
      recording,
      [...unclear.keys()].map(({ name }) => name),
    );
    for (const [from, copy] of unclear) {
      // A trial that was cut short does not show that the game has dropped a name.
      const to = claimedBy(world, from.name) ??
        (complete ? undefined : declaredData(from.name).find((each) => fits(copy, from, each)));
      if (to) carry(copy, from, to);
      else if (holdsData(from, copy)) {
        problems.push(`${from.name} holds data, but the game has no such ${from.kind} now`);
      }
    }
  }

  for (const [action, { held, axis, point }] of data.actions) {
    if ((held || axis || point) && !Object.hasOwn(rules.actions ?? {}, action)) {
      problems.push(
        `The action ${describe(action)} is in use, but the game has no such action now`,
      );
    }
  }
  if (problems.length > 0) {
    throw new Error(
      `${fileName} does not fit this ${rules.name}. ${
        problems.join(". ")
      }. The game's migrate option can carry it over`,
    );
  }
  return {
    saved: { tick, snapshot: new WholeSnapshot(snapshot.tick, { ...data, stores }) },
    changes,
  };
}
