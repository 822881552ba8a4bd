import { messageOf } from "../core/describe.ts";
import type { World } from "../core/world.ts";
import type { Checkpoint } from "./checkpoints.ts";
import { type Recording, writeRecording } from "./format/replay_file.ts";
import { MAX_EVENTS } from "./input_log.ts";
import { checkSettingsReopen, type Rules } from "./rules.ts";
import { MAX_TICKS, type Timeline } from "./timeline.ts";

export interface WriteOptions {
  /** Whether to hash the present, which is slow in a large world. */
  readonly exact?: boolean;
  /** Makes the file a save. */
  readonly saved?: Checkpoint;
  /** The last tick whose inputs are written. */
  readonly upTo?: number;
}

/** What is read here of a `Run`. */
interface WrittenRun<Settings> {
  readonly world: World;
  readonly seed: number;
  readonly settings: Settings;
  readonly timeline: Timeline;
  readonly tick: number;
  readonly length: number;
  seek(tick: number): unknown;
}

/** A run, with what it does not show to others. */
interface Source<Settings> {
  readonly run: WrittenRun<Settings>;
  readonly rules: Rules<Settings>;
  /** The tick whose systems threw. A replay made just before it includes it. */
  readonly failedTick: number;
  /** Starts another run, from a recording. */
  open(recording: Recording): WrittenRun<Settings>;
}

/** The runs whose settings are known to come back the same from a file. */
const reopening = new WeakSet<object>();

function recordingOf<S>(
  { run, rules, failedTick }: Source<S>,
  { exact, saved, upTo }: WriteOptions,
): Recording {
  const { seed, settings, tick, timeline, world } = run, { history } = timeline;
  const hashes = new Map(history.hashes);
  const length = upTo ??
    Math.min(history.length, !saved && failedTick === tick + 1 ? tick + 1 : tick);
  if (exact) hashes.set(tick, timeline.fingerprint(Infinity));
  const value = exact ? timeline.scoreText() : undefined;
  const score = value === undefined ? history.score : { tick, value };
  const rewound = history.rewound || Math.max(length, tick) < history.length;
  return {
    game: rules.name,
    version: world.version,
    revision: world.revision,
    seed,
    settings,
    unrecorded: Math.max(0, tick - history.length),
    history: { ...history, length, rewound, hashes, score, saved },
  };
}

/** Throws if the inputs alone are known not to lead to the present. */
function checkReplays<S>({ run, open }: Source<S>, recording: Recording): void {
  if (recording.unrecorded > 0) {
    throw new RangeError(
      `A replay holds at most ${MAX_EVENTS} inputs and ${MAX_TICKS} ticks, which it passed after tick ${run.length}: save it instead`,
    );
  }
  if (!run.timeline.doubtful) return;
  try {
    const again = open(recording);
    again.timeline.checkStart();
    again.seek(run.tick);
  } catch (cause) {
    const reasons = ["It came from a save whose history no longer replays", messageOf(cause)];
    throw new Error([...reasons, ...run.timeline.changes].join(". "), { cause });
  }
}

/** The text of a run's replay or save. It throws if that would not open. */
export function writeRun<S>(source: Source<S>, options: WriteOptions): string {
  const { run, rules } = source;
  try {
    if (run.timeline.halfPlayed) throw new Error("A system failed part of the way through a tick");
    if (!reopening.has(run)) checkSettingsReopen(rules, run.settings);
    reopening.add(run);
    const recording = recordingOf(source, options);
    if (!options.saved) checkReplays(source, recording);
    return writeRecording(recording);
  } catch (cause) {
    const verb = options.saved ? "saved" : "recorded";
    throw new Error(`The game cannot be ${verb}. ${messageOf(cause)}`, { cause });
  }
}
