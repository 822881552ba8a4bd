import type { Snapshot } from "../../core/snapshot.ts";
import type { Effects } from "../../host/effects.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Run } from "../../time/run.ts";
import type { Clock } from "../clock.ts";
import { writeChecksums } from "./checksums.ts";
import { EffectsOnce } from "./effects_once.ts";
import type { InputQueue } from "./input_queue.ts";

/** Catching up gives the page a turn this often. */
const SLICE_MS = 100;
/** A correction may move an effect this far past the present, and it is still the same effect. */
const SAME_EFFECT_SECONDS = 0.3;

export interface RollbackOptions {
  readonly clock: Clock;
  /** Ticks between checksums. */
  readonly checkInterval: number;
  /** Gives the checksums of a tick, once it is final. */
  onCheck(tick: number, checksums: string): void;
  /** Gives the feedback of the tick just played. It is `fresh` the first time that it is played. */
  onTick(filter: (effects: Effects) => Effects, fresh: boolean): void;
}

/** Plays a run ahead of its final inputs, and goes back when a prediction proves wrong. */
export class Rollback {
  /** The run's ticks up to this one were played with their final inputs. */
  confirmed = 0;
  count = 0;
  /** The ticks before this are long past: they are played as fast as can be, unheard and unchecked. */
  #audibleFrom = 0;
  #tick = 0;
  /** The tick that it is time for, and the latest that has been shown. */
  #present = 0;
  #newest = 0;
  /** A tick that ended the game, or threw, on a guess. It is not played until it is final or changes. */
  #blockedAt = Infinity;
  /** The world after each tick that a predicted one follows. */
  readonly #snapshots = new Map<number, Snapshot>();
  readonly #checksums = new Map<number, string>();
  readonly #effects = new EffectsOnce();

  constructor(
    private readonly run: Run<AnySettings>,
    private readonly inputs: InputQueue,
    private readonly options: RollbackOptions,
  ) {
    options.onCheck(0, writeChecksums(run.world));
  }

  /** Applies corrections, and plays on to `target`. Returns false if there was not time for it all. */
  playTo(target: number): boolean {
    const { run, inputs, options: { clock } } = this, deadline = clock.now() + SLICE_MS;
    if (run.tick !== this.#tick) {
      throw new Error("The run of an online match cannot be stepped, sought or reset by one side");
    }
    this.#present = target;
    const changed = inputs.takeChange();
    if (changed <= this.#blockedAt) this.#blockedAt = Infinity;
    if (changed <= run.tick) {
      this.#takeBack(changed - 1);
      this.count++;
    }
    try {
      if (!this.#skip(Math.min(target, inputs.final, this.#audibleFrom - 1), deadline)) {
        return false;
      }
      while (run.tick < target && run.status === "playing" && this.#play(run.tick + 1));
      return true;
    } finally {
      this.#confirm();
    }
  }

  /** The client is far behind, and will go straight to `present`. */
  jump(present: number): void {
    this.#audibleFrom = this.inputs.final + 1;
    this.#present = present;
    // Its own inputs were held up too, and what they gave once is not to be given again there.
    this.#effects.keepUntil(this.#sameEffectUntil());
  }

  /** Leaves the run at its last confirmed tick. */
  dropPredictions(): void {
    if (this.run.tick > this.confirmed) this.#takeBack(this.confirmed);
  }

  #skip(target: number, deadline: number): boolean {
    const { run, inputs } = this, from = run.tick;
    while (run.tick < target && run.status === "playing") {
      run.timeline.play(inputs.eventsAt(run.tick + 1));
      this.#checksums.delete(this.#tick = run.tick);
      if (run.tick % 16 === 0 && this.options.clock.now() > deadline) break;
    }
    // The observers heard none of that, so they are told of a jump.
    if (run.tick > from && run.tick <= run.length) run.seek(run.tick);
    return run.tick >= target || run.status !== "playing";
  }

  /** Returns false if the tick has to wait. */
  #play(tick: number): boolean {
    const { run, options } = this, predicted = tick > this.inputs.final;
    if (predicted && tick === this.#blockedAt) return false;
    if (predicted) this.#snapshots.set(tick - 1, run.world.snapshot());
    let failed = false;
    try {
      run.send(...this.inputs.eventsAt(tick)).step();
    } catch (error) {
      if (!predicted) throw error;
      failed = true;
    }
    if (predicted && (failed || run.status !== "playing")) {
      // An end is never shown on a guess, so nothing that reads the world can take it for the result.
      this.#takeBack(tick - 1);
      this.#blockedAt = tick;
      return false;
    }
    this.#tick = tick;
    if (tick % options.checkInterval === 0 || run.status !== "playing") {
      this.#checksums.set(tick, writeChecksums(run.world));
    } else this.#checksums.delete(tick);
    const fresh = tick > this.#newest;
    this.#newest = Math.max(tick, this.#newest);
    options.onTick((effects) => this.#effects.filter(tick, effects), fresh);
    return true;
  }

  #takeBack(tick: number): void {
    this.#effects.takeBack(tick, this.#sameEffectUntil());
    this.run.takeBack({ tick, snapshot: this.#snapshots.get(tick)! });
    this.#tick = tick;
  }

  #sameEffectUntil(): number {
    return Math.max(this.#present, this.inputs.final) +
      Math.ceil(SAME_EFFECT_SECONDS * this.run.world.rate);
  }

  #confirm(): void {
    const upTo = Math.min(this.inputs.final, this.run.tick);
    if (this.confirmed === upTo) return;
    while (this.confirmed < upTo) {
      this.#snapshots.delete(this.confirmed);
      const tick = ++this.confirmed, checksums = this.#checksums.get(tick);
      this.inputs.forget(tick);
      this.#checksums.delete(tick);
      if (checksums) this.options.onCheck(tick, checksums);
    }
    this.#effects.confirm(upTo);
  }
}
