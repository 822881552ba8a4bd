import { checkInteger } from "../core/describe.ts";
import { hashParts } from "../core/hash.ts";
import type { InputEvent } from "../core/input.ts";
import { takeSnapshot } from "../core/snapshot.ts";
import { STATE, type Status } from "../core/state.ts";
import type { World } from "../core/world.ts";
import type { Checkpoint } from "./checkpoints.ts";
import { watchDefinitions } from "./game_definitions.ts";
import { InputLog, type Turn } from "./input_log.ts";
import { Observers, type RunObserver } from "./observers.ts";
import type { Recording } from "./format/replay_file.ts";
import { createWorld, eventsOf, type Move, resolveSettings, type Rules, setUp } from "./rules.ts";
import { Timeline } from "./timeline.ts";
import { type WriteOptions, writeRun } from "./write_run.ts";

/** What a run starts from. */
export interface RunOptions<Settings> {
  /** A whole number from 0 to 2³² - 1. */
  readonly seed?: number;
  /** Replaces some of the game's default settings. */
  readonly settings?: Partial<Settings>;
  /** Plays by an older revision of the built-in systems, to keep results that were pinned with it. */
  readonly revision?: number;
  /** Fails a system that writes a column without declaring it. It costs a scan per system. */
  readonly checkWrites?: boolean;
  /**
   * Fails a tick in which a system reads an event before it is emitted. It is on in `simulate` and
   * under `dev`, and off in front of players.
   */
  readonly checkOrder?: boolean;
}

/** Up to this many entities, writing a fresh snapshot fits well within a frame. */
const QUICK_SNAPSHOT = 2000;

/** One playing of a game, recorded as it goes. */
export class Run<Settings> {
  /** The game's state. What is changed here between ticks is not recorded. */
  readonly world: World;
  /** The seed that it started from. */
  readonly seed: number;
  /** The settings that it started from, defaults included. */
  readonly settings: Settings;
  /** @internal For src/time alone. */
  readonly timeline: Timeline;
  readonly #rules: Rules<Settings>;
  readonly #observers = new Observers();
  #pending: InputEvent[] = [];
  /** The tick whose systems threw, or -1. */
  #failedTick = -1;
  readonly #noteDefinitions: () => void;

  /** @internal With a `recording`, call `timeline.checkStart` next. */
  constructor(rules: Rules<Settings>, options: RunOptions<Settings> = {}, recording?: Recording) {
    const { seed = 0, settings } = recording ?? options;
    this.#rules = rules;
    this.seed = seed;
    this.settings = resolveSettings(rules, settings as Partial<Settings> | undefined);
    this.world = createWorld(rules, this.settings, {
      seed,
      version: recording?.version ?? rules.version,
      revision: recording?.revision ?? options.revision,
      checkWrites: options.checkWrites,
      checkOrder: options.checkOrder ?? false,
    });
    setUp(rules, this.world, this.settings);
    const log = new InputLog(Object.keys(rules.actions ?? {}));
    const history = recording?.history ??
      { log, length: 0, rewound: false, hashes: new Map(), parts: [] };
    this.#noteDefinitions = watchDefinitions(rules, this.world);
    this.timeline = new Timeline(this.world, history, (inputs) => {
      this.world.step(rules.systems, inputs, this.settings);
      this.#noteDefinitions();
    }, () => this.#scoreText());
  }

  /** Where the run is: how many ticks lead up to now. */
  get tick(): number {
    return this.timeline.tick;
  }

  /** How many ticks are recorded. After a seek back, it is more than `tick`. */
  get length(): number {
    return this.timeline.history.length;
  }

  /** Whether play ever went on from an earlier tick. */
  get rewound(): boolean {
    return this.timeline.history.rewound;
  }

  /** Whether the game is still on. */
  get status(): Status {
    return this.world.status;
  }

  /** What the game's `score` makes of the run so far, or 0 if it has none. */
  get score(): number {
    return this.#rules.score?.(this.world, this.settings) ?? 0;
  }

  /** A fingerprint of the rule state. */
  hash(): string {
    return this.world.hash();
  }

  /** The field as text, a character to a cell. It needs no GPU. */
  text(): string {
    return this.#rules.text?.(this.world, this.settings) ?? "";
  }

  /** Tells `observer` of each tick and each jump from now on. Returns a function that stops that. */
  observe(observer: RunObserver): () => void {
    return this.#observers.add(observer);
  }

  /** Queues moves for the next tick. */
  send(...moves: readonly Move[]): this {
    this.#pending.push(...eventsOf(moves).map((event) => this.world[STATE].input.normalize(event)));
    return this;
  }

  /** Holds an action down from the next tick. */
  press(action: string): this {
    return this.send({ action, type: "press" });
  }

  /** Lets an action go at the next tick. */
  release(action: string): this {
    return this.send({ action, type: "release" });
  }

  /** Plays new ticks, stopping early if the game ends. Any that were recorded after now are dropped. */
  step(ticks = 1): this {
    return this.#repeat(ticks, () => this.#play(this.#pending));
  }

  /** Plays one tick for each move, as a turn-based game does. */
  turns(...moves: readonly Move[]): this {
    for (const move of moves) this.send(move).step();
    return this;
  }

  /** Lets the game's demo player play ticks, stopping early if the game ends. */
  autoplay(ticks = 1): this {
    return this.#repeat(
      ticks,
      () => this.send(...this.#rules.demo?.(this.world, this.settings) ?? []).#play(this.#pending),
    );
  }

  /** Puts the world back to its start, as one more tick, which can be undone. */
  reset(): this {
    this.#pending = [];
    this.timeline.play("restart");
    this.#observers.tell("afterSeek");
    return this;
  }

  /** Goes to any recorded tick, silently. */
  seek(tick: number): this {
    checkInteger("The tick", tick, 0, this.length);
    this.#pending = [];
    try {
      this.timeline.seek(tick);
    } finally {
      this.#observers.tell("afterSeek");
    }
    return this;
  }

  /** Goes back to before the last tick that changed anything, if there is one. */
  undo(): this {
    return this.#seekChange(-1);
  }

  /** Takes back an `undo`. */
  redo(): this {
    return this.#seekChange(1);
  }

  /** The run up to now, as the text of a replay file. It throws if that would not replay. */
  record(): string {
    return this.write({ exact: true });
  }

  /** As `record`, with a snapshot, so that it opens at once. It throws if that would not open. */
  save(): string {
    return this.write({ exact: true, saved: this.#present() });
  }

  /** @internal A save that is quick at any size: a large world's has the last snapshot, and the inputs since. */
  autosave(): string {
    const { tick, timeline } = this, last = timeline.checkpoints.before(tick);
    const small = this.world[STATE].registry.idLimit <= QUICK_SNAPSHOT;
    if (small || tick > this.length || (last.tick === 0 && timeline.doubtful)) {
      return this.write({ saved: this.#present() });
    }
    return this.write({ saved: last.tick > 0 ? last : undefined, upTo: tick });
  }

  /** @internal */
  write(options: WriteOptions): string {
    const rules = this.#rules;
    this.#noteDefinitions();
    return writeRun({
      run: this,
      rules,
      failedTick: this.#failedTick,
      open: (recording) => new Run(rules, {}, recording),
    }, options);
  }

  #present(): Checkpoint {
    return { tick: this.tick, snapshot: takeSnapshot(this.world[STATE], true) };
  }

  /** A `score` may have no answer in mid-game, and that must not keep a game from being saved. */
  #scoreText(): string | undefined {
    try {
      return this.#rules.score && String(Number(this.score));
    } catch {
      return undefined;
    }
  }

  /** @internal Plays the next recorded tick as if it were live, with its sounds. */
  replayOne(): void {
    this.#tell(() => this.timeline.replayOne());
  }

  /** @internal Forgets the ticks after a checkpoint, as if they had never been played. */
  takeBack(checkpoint: Checkpoint): void {
    this.timeline.takeBack(checkpoint);
    this.#observers.tell("afterSeek");
  }

  /** @internal Plays a recording's inputs as new ticks, with no check that they give its hashes. */
  playInputsOf({ history: { log, length } }: Recording): void {
    while (this.tick < length) {
      const turn = log.turnAt(this.tick + 1);
      if (turn === "restart") this.reset();
      else if (this.status === "playing") this.send(...turn).step();
      else break;
    }
  }

  /** @internal Goes to a save's snapshot. `changes` says how the game differs from the one that wrote it. */
  openSave(saved: Checkpoint, changes: readonly string[]): void {
    this.timeline.openSave(saved, changes);
  }

  /** @internal The first tick that is not known to be out of reach. */
  get earliest(): number {
    const { tick, earliest } = this.timeline;
    return tick < earliest ? 0 : earliest;
  }

  /**
   * @internal Calls `goBack`, for a player. If that runs into a save whose history no longer replays,
   * the run stays at the save, and this returns false.
   */
  withinHistory(goBack: () => void): boolean {
    try {
      goBack();
      return true;
    } catch (error) {
      const { earliest } = this;
      if (earliest === 0) throw error;
      if (earliest <= this.length) this.seek(earliest);
      return false;
    }
  }

  /** @internal The memory that the snapshots for seeking take. */
  get checkpointBytes(): number {
    return this.timeline.checkpoints.bytes;
  }

  #repeat(ticks: number, playOne: () => void): this {
    checkInteger("The number of ticks", ticks, 0, Number.MAX_SAFE_INTEGER);
    for (let i = 0; i < ticks && this.status === "playing"; i++) playOne();
    return this;
  }

  #play(turn: Turn): void {
    this.#pending = [];
    this.#tell(() => this.timeline.play(turn));
  }

  #tell(advance: () => void): void {
    const observers = this.#observers, state = this.world[STATE];
    observers.tell("beforeTick");
    this.#failedTick = this.tick + 1;
    const timings = state.timings = observers.wantTimings ? [] : undefined;
    try {
      advance();
    } catch (error) {
      state.timings = undefined;
      observers.tell("afterSeek");
      throw error;
    }
    state.timings = undefined;
    this.#failedTick = -1;
    if (timings?.length) observers.tellTimings(timings);
    observers.tell("afterTick");
  }

  /** A move into a wall takes a tick but changes nothing, so it is passed over. */
  #seekChange(way: -1 | 1): this {
    const signature = (): string =>
      [...hashParts(this.world[STATE])].filter(([name]) => name !== "(clock)" && name !== "(input)")
        .join() + this.status;
    const before = signature();
    while (this.tick + way >= 0 && Math.max(this.tick, this.tick + way) <= this.length) {
      this.seek(this.tick + way);
      if (signature() !== before) break;
    }
    return this;
  }
}
