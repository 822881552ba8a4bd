import { hashParts, joinParts } from "../core/hash.ts";
import type { Snapshot } from "../core/snapshot.ts";
import { STATE } from "../core/state.ts";
import type { World } from "../core/world.ts";
import { type Checkpoint, Checkpoints } from "./checkpoints.ts";
import type { InputLog, Turn } from "./input_log.ts";

/** The most ticks that are recorded: 92 hours at 60 a second. */
export const MAX_TICKS = 20_000_000;

const HASH_INTERVAL = 64;
/** Hashing takes longer in a larger world, so each this many entities add one interval between hashes. */
const ENTITIES_AN_INTERVAL = 250;
/** Enough to notice a divergence, and half the size in a file. */
const SHORT_HASH = 8;
const ABSENT = "-";
const SCORE = "(score)";

/** What a timeline is made of, and what a file holds of it. */
export interface History {
  readonly log: InputLog;
  /** The last recorded tick. */
  length: number;
  /** Whether some of it was ever taken back. */
  rewound: boolean;
  /** For some ticks: the start of the world's hash, then a colon and a mark for each of `parts`. */
  readonly hashes: Map<number, string>;
  /** The components and other pieces of state that have been hashed, in the order first seen. */
  readonly parts: string[];
  /** The game's score at one tick, as text. The hash leaves out defaults, which a score can show. */
  score?: { readonly tick: number; readonly value: string };
  readonly saved?: Checkpoint;
}

/** Where two playings of a game came apart, in words. `lastAgreed` is -1 if they never agreed. */
export function whereTheyDiffer(
  tick: number,
  lastAgreed: number,
  components: readonly string[],
): string {
  const parts = components.length > 0 ? ` in ${components.join(", ")}` : "";
  return `at tick ${tick}${parts}${
    lastAgreed < 0 ? "" : `, and last agreed at tick ${lastAgreed}`
  }`;
}

/** A replay no longer gives the states that were recorded with it. */
export class DivergenceError extends Error {
  override readonly name = "DivergenceError";

  /** `tick` is the first check that failed, and `lastAgreed` the last that passed, or -1. */
  constructor(
    readonly tick: number,
    readonly lastAgreed: number,
    readonly components: readonly string[],
  ) {
    super(
      `The replay diverges ${whereTheyDiffer(tick, lastAgreed, components)}: ` +
        "the rules have changed since it was recorded, or are not pure",
    );
  }
}

/** One world's place in a history of inputs. Replay, undo, rewind and saves are all this. */
export class Timeline {
  /** Unlike the world's own tick, this goes on counting through a restart. */
  tick = 0;
  checkpoints: Checkpoints;
  /** Whether a tick failed past the end of the recording, where its first half cannot be undone. */
  halfPlayed = false;
  /** The save's tick, once a seek has shown that the history before it no longer replays. */
  earliest = 0;
  #nextHash = 0;
  /** What has changed since the save was written, which may keep its history from replaying. */
  changes: readonly string[] = [];
  /** The ticks whose hash or score came from a file, and has yet to be checked. */
  readonly #unchecked: Set<number>;
  #lastAgreed = -1;
  /** Set if the game no longer starts as it did for the save that was opened. */
  #otherStart: readonly string[] | undefined;
  /** The save that was opened, while it is still part of the history. */
  #saved: Checkpoint | undefined;
  readonly #take = (): Snapshot => this.world.snapshot();

  constructor(
    private readonly world: World,
    readonly history: History,
    private readonly runSystems: (inputs: Exclude<Turn, "restart">) => void,
    /** The present score, as `History.score` holds it. */
    readonly scoreText: () => string | undefined,
  ) {
    const { hashes, score, length } = history;
    this.checkpoints = new Checkpoints(world.snapshot());
    this.#unchecked = new Set([...hashes.keys(), ...score ? [score.tick] : []]);
    if (hashes.size === 0 && length === 0) this.#noteHash();
  }

  /** For a history from a file, before all else. A replay that starts otherwise throws, but a save opens. */
  checkStart(): void {
    if (this.history.saved) this.#otherStart = this.#differences();
    else this.#check();
  }

  /** Whether there is reason to think that the history no longer leads to the present. */
  get doubtful(): boolean {
    return this.#savedTick >= 0 && (!!this.#otherStart || this.changes.length > 0);
  }

  /** Goes to a save's snapshot, whether or not the history still leads there. */
  openSave(saved: Checkpoint, changes: readonly string[]): void {
    this.#restore(this.#saved = saved);
    this.changes = changes;
    if (saved.tick <= this.history.length) {
      this.checkpoints = new Checkpoints(this.checkpoints.start, saved);
    }
  }

  /** Plays a new tick, in place of any that were recorded after this one. */
  play(turn: Turn): void {
    const { history, tick } = this;
    if (tick < history.length || tick < this.#savedTick) this.#cut();
    // Once the log is full the game goes on, but the recording ends.
    if (tick === history.length && tick < MAX_TICKS && history.log.addTurn(tick + 1, turn)) {
      history.length++;
    }
    this.#apply(turn);
    this.#offer(this.tick);
    if (this.tick === history.length && this.tick >= this.#nextHash) this.#noteHash();
  }

  /** Forgets the ticks after a checkpoint, which were guesses: that is no rewind. */
  takeBack(checkpoint: Checkpoint): void {
    const { history } = this, { rewound } = history;
    this.#restore(checkpoint);
    if (this.tick < history.length) this.#cut();
    history.rewound = rewound;
  }

  /** Plays the next recorded tick. `target` is where that is heading. */
  replayOne(target: number = this.tick + 1): void {
    const turn = this.history.log.turnAt(this.tick + 1);
    // Live play stops when the game ends, so a file with later ticks is refused.
    if (this.world.status !== "playing" && turn !== "restart") {
      throw this.#divergence(this.tick + 1, []);
    }
    this.#apply(turn);
    this.#check();
    this.#offer(target);
  }

  seek(target: number): void {
    // A save's history may no longer replay, and trying it must not cost the game in progress.
    const present = target < this.#savedTick && this.tick >= this.#savedTick &&
      { tick: this.tick, snapshot: this.#take() };
    const from = this.#before(target);
    try {
      if (this.#otherStart && target < this.#savedTick) throw this.#divergence(0, this.#otherStart);
      if (target < this.tick || from.tick > this.tick) this.#restore(from);
      while (this.tick < target) this.replayOne(target);
    } catch (error) {
      if (present) {
        this.#restore(present);
        this.earliest = this.#savedTick;
      }
      throw error;
    }
  }

  /** The present, as `hashes` holds it, with `digits` of the hash. */
  fingerprint(digits: number): string {
    const { parts } = this.history, hashes = hashParts(this.world[STATE]);
    parts.push(...[...hashes.keys()].filter((name) => !parts.includes(name)));
    // One character for each part shows which part differs, 35 times in 36.
    const marks = parts.map((name) =>
      hashes.has(name) ? (parseInt(hashes.get(name)!.slice(0, 8), 16) % 36).toString(36) : ABSENT
    );
    return `${joinParts(hashes).slice(0, digits)}:${marks.join("")}`;
  }

  get #savedTick(): number {
    return this.#saved?.tick ?? -1;
  }

  #before(tick: number): Checkpoint {
    // If a checkpoint has the save's tick, the save wins: later ticks were played from its state.
    const found = this.checkpoints.before(tick);
    return found.tick === this.#savedTick ? this.#saved! : found;
  }

  #restore({ tick, snapshot }: Checkpoint): void {
    this.world.restore(snapshot);
    this.tick = tick;
    this.halfPlayed = false;
  }

  #change(turn: Turn): void {
    if (turn === "restart") this.world.restore(this.checkpoints.start);
    else this.runSystems(turn);
  }

  #apply(turn: Turn): void {
    try {
      this.#change(turn);
    } catch (error) {
      this.#undoHalfTick();
      throw error;
    }
    this.tick++;
    this.halfPlayed = false;
  }

  #offer(target: number): void {
    if (this.tick <= this.history.length) this.checkpoints.offer(this.tick, target, this.#take);
  }

  /** Returns to the last good tick. If impure rules fail on the way there too, it stops sooner. */
  #undoHalfTick(): void {
    const good = this.tick, from = this.#before(good);
    this.halfPlayed = good > this.history.length;
    if (this.halfPlayed) return;
    this.#restore(from);
    try {
      for (; this.tick < good; this.tick++) this.#change(this.history.log.turnAt(this.tick + 1));
    } catch {
      this.#restore(from);
    }
  }

  #cut(): void {
    const { history, tick } = this;
    history.log.size = history.log.countUpTo(tick);
    history.length = tick;
    history.rewound = true;
    for (const other of history.hashes.keys()) if (other > tick) history.hashes.delete(other);
    this.checkpoints.dropAfter(tick);
    for (const other of this.#unchecked) if (other > tick) this.#unchecked.delete(other);
    if (history.score && history.score.tick > tick) history.score = undefined;
    if (this.#savedTick > tick) [this.#saved, this.earliest] = [undefined, 0];
    this.#nextHash = Math.min(this.#nextHash, tick + HASH_INTERVAL);
  }

  #noteHash(): void {
    const intervals = Math.ceil(this.world[STATE].registry.idLimit / ENTITIES_AN_INTERVAL);
    this.history.hashes.set(this.tick, this.fingerprint(SHORT_HASH));
    this.#nextHash = this.tick + HASH_INTERVAL * intervals;
  }

  #check(): void {
    const differing = this.#differences();
    if (differing) throw this.#divergence(this.tick, differing);
  }

  /** The parts that are not as the file has them at this tick, or nothing if it agrees. */
  #differences(): string[] | undefined {
    const { tick, history: { hashes, parts, score } } = this;
    if (!this.#unchecked.has(tick)) return;
    const [hash, marks = ""] = (hashes.get(tick) ?? "").split(":");
    if (!this.world.hash().startsWith(hash)) {
      const now = this.fingerprint(0).slice(1);
      return marks ? parts.filter((_, i) => now[i] !== (marks[i] ?? ABSENT)) : [];
    }
    if (score?.tick === tick && score.value !== this.scoreText()) return [SCORE];
    this.#unchecked.delete(tick);
    this.#lastAgreed = tick;
  }

  #divergence(tick: number, parts: readonly string[]): DivergenceError {
    const error = new DivergenceError(tick, this.#lastAgreed < tick ? this.#lastAgreed : -1, parts);
    const notes = parts[0] === SCORE && tick === this.tick
      ? [`The score was ${this.history.score?.value}, and is now ${this.scoreText()}`]
      : [];
    error.message = [error.message, ...notes, ...this.changes].join(". ");
    return error;
  }
}
