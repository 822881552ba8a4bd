import type { Run } from "../time/run.ts";
import { TickClock } from "./clock.ts";
import type { Controls } from "./input/controls.ts";

const MAX_HURRY = 4;

/** Decides, frame by frame, which ticks are played and with what input. It needs no page. */
export class Pacer {
  /** Lets the demo player play in place of the controls. */
  demo = false;
  /** If not 0, the recording plays at this speed instead: backward, if it is below 0. */
  playback = 0;
  #interrupted = false;
  readonly #clock = new TickClock();

  constructor(private readonly controls: Controls, private readonly turnBased: boolean) {}

  /** The milliseconds since the last frame. Call it on every frame, paused or not. */
  elapse(now: number): number {
    return this.#clock.elapse(now);
  }

  /** Plays the ticks that fall due, and returns how far the last has glided, from 0 to 1. */
  play<S>(run: Run<S>, milliseconds: number): number {
    this.#interrupted = false;
    if (this.playback !== 0) return this.#playBack(run, milliseconds);
    const clock = this.#clock, { controls, demo } = this, { world } = run;
    const waitsForMoves = this.turnBased && !demo;
    const ready = (): boolean =>
      !this.#interrupted && run.status === "playing" && (!waitsForMoves || this.#hasMove(run));
    // A player who types ahead is caught up with, not made to wait for the animation.
    clock.add(
      milliseconds * (waitsForMoves ? Math.max(1, Math.min(MAX_HURRY, controls.waiting)) : 1),
    );
    while (ready() && clock.spend(world.rate)) {
      if (demo) run.autoplay();
      else run.send(...controls.take()).step();
    }
    if (!ready()) clock.idle(world.rate);
    return clock.progress(world.rate);
  }

  /** Called from inside a tick, this gives up the other ticks that were due in the frame. */
  interrupt(): void {
    this.#interrupted = true;
  }

  /** Plays the moves that are waiting for their turn, at once. */
  catchUp<S>(run: Run<S>): void {
    while (this.turnBased && this.#hasMove(run) && run.status === "playing") {
      run.send(...this.controls.take()).step();
    }
  }

  #hasMove<S>({ world }: Run<S>): boolean {
    this.controls.expand(world);
    return this.controls.waiting > 0;
  }

  #playBack<S>(run: Run<S>, milliseconds: number): number {
    const clock = this.#clock, { world } = run;
    clock.add(milliseconds * Math.abs(this.playback));
    if (this.playback < 0) {
      let target = run.tick;
      while (clock.spend(world.rate)) target--;
      if (Math.max(0, target) < run.tick) run.seek(Math.max(0, Math.min(target, run.length)));
      return 1;
    }
    const ready = (): boolean => !this.#interrupted && run.tick < run.length;
    while (ready() && clock.spend(world.rate)) run.replayOne();
    if (!ready()) clock.idle(world.rate);
    return clock.progress(world.rate);
  }
}
