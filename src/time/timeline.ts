import { hashParts, joinParts } from "../core/hash.ts";
import type { Snapshot } from "../core/snapshot.ts";
import { STATE } from "../core/state.ts";
import type { World } from "../core/world.ts";
import { type Checkpoint, Checkpoints } from "./checkpoints.ts";
import type { InputLog, Turn } from "./input_log.ts";

/** The most ticks that are recorded: 92 hours at 60 a second. */
export const MAX_TICKS = 20_000_000;

const HASH_INTERVAL = 64;
/** Hashing takes longer in a larger world, so it is done less often: once more for each this many. */
const ENTITIES_AN_INTERVAL = 250;
/** Enough to notice a divergence, and half the size in a file. */
const SHORT_HASH = 8;
const ABSENT = "-";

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
  readonly saved?: Checkpoint;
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
      `The replay diverges at tick ${tick}${
        components.length > 0 ? ` in ${components.join(", ")}` : ""
      }${lastAgreed < 0 ? "" : `, and last agreed at tick ${lastAgreed}`}: ` +
        "the rules have changed since it was recorded, or are not pure",
    );
  }
}

/** One world's place in a history of inputs. Replay, undo, rewind and saves are all this. */
export class Timeline {
  /** Unlike the world's own tick, this goes on counting through a restart. */
  tick = 0;
  readonly checkpoints: Checkpoints;
  #nextHash = 0;
  /** The last tick whose hash was checked, so that seeking does not check it again. */
  #checked = -1;
  readonly #take = (): Snapshot => this.world.snapshot();

  constructor(
    private readonly world: World,
    readonly history: History,
    private readonly runSystems: (inputs: Exclude<Turn, "restart">) => void,
  ) {
    this.checkpoints = new Checkpoints(world.snapshot(), history.saved);
    this.#check();
    if (history.length === 0) this.#noteHash();
  }

  /** Plays a new tick, in place of any that were recorded after this one. */
  play(turn: Turn): void {
    const { history, tick } = this;
    if (tick < history.length) this.#cut();
    // Once the log is full the game goes on, but the recording ends.
    if (tick === history.length && tick < MAX_TICKS && history.log.record(tick + 1, turn)) {
      history.length++;
    }
    this.#apply(turn, tick + 1);
    if (this.tick === history.length && this.tick >= this.#nextHash) this.#noteHash();
  }

  /** Plays the next recorded tick. `target` is where that is heading. */
  replayOne(target: number = this.tick + 1): void {
    const turn = this.history.log.turnAt(this.tick + 1);
    // Live play never goes on past the end, so a file that does must not score for it.
    if (this.world.status !== "playing" && turn !== "restart") {
      throw new DivergenceError(this.tick + 1, this.#checked, []);
    }
    this.#apply(turn, target);
    this.#check();
  }

  seek(target: number): void {
    const from = this.checkpoints.before(target);
    if (target < this.tick || from.tick > this.tick) this.#restore(from);
    while (this.tick < target) this.replayOne(target);
  }

  /** The present, as `hashes` holds it, with `digits` of the hash. */
  fingerprint(digits: number): string {
    const { parts } = this.history, hashes = hashParts(this.world[STATE]);
    parts.push(...[...hashes.keys()].filter((name) => !parts.includes(name)));
    // One character each is enough to say where to look, 35 times in 36.
    const marks = parts.map((name) =>
      hashes.has(name) ? (parseInt(hashes.get(name)!.slice(0, 8), 16) % 36).toString(36) : ABSENT
    );
    return `${joinParts(hashes).slice(0, digits)}:${marks.join("")}`;
  }

  #restore({ tick, snapshot }: Checkpoint): void {
    this.world.restore(snapshot);
    this.tick = tick;
  }

  #change(turn: Turn): void {
    if (turn === "restart") this.world.restore(this.checkpoints.start);
    else this.runSystems(turn);
  }

  #apply(turn: Turn, target: number): void {
    try {
      this.#change(turn);
    } catch (error) {
      this.#undoHalfTick();
      throw error;
    }
    if (++this.tick <= this.history.length) this.checkpoints.offer(this.tick, target, this.#take);
  }

  /** Returns to the last good tick. If impure rules fail on the way there too, it stops sooner. */
  #undoHalfTick(): void {
    const good = this.tick, from = this.checkpoints.before(good);
    if (good > this.history.length) return;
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
    this.#checked = Math.min(this.#checked, tick);
    this.#nextHash = Math.min(this.#nextHash, tick + HASH_INTERVAL);
  }

  #noteHash(): void {
    const intervals = Math.ceil(this.world[STATE].registry.idLimit / ENTITIES_AN_INTERVAL);
    this.history.hashes.set(this.tick, this.fingerprint(SHORT_HASH));
    this.#checked = this.tick;
    this.#nextHash = this.tick + HASH_INTERVAL * intervals;
  }

  #check(): void {
    const { tick, history: { hashes } } = this, expected = tick > this.#checked && hashes.get(tick);
    if (!expected) return;
    const [hash, marks = ""] = expected.split(":");
    if (!this.world.hash().startsWith(hash)) {
      const now = this.fingerprint(0).slice(1);
      const differing = marks
        ? this.history.parts.filter((_, i) => now[i] !== (marks[i] ?? ABSENT))
        : [];
      throw new DivergenceError(tick, this.#checked, differing);
    }
    this.#checked = tick;
  }
}
