import { describe } from "../core/describe.ts";
import type { InputEvent } from "../core/input.ts";
import type { Run } from "../time/run.ts";
import { TickClock } from "./clock.ts";
import { demoDriver, type Driver, playbackDriver, realTimeDriver, turnDriver } from "./driver.ts";
import type { AnySettings } from "./game.ts";
import type { Controls } from "./input/controls.ts";

/** Keeps a mount's clock, and hands each frame to the driver in charge. It needs no page. */
export class Pacer<Settings = AnySettings> {
  /** Lets the demo player play in place of the controls. */
  demo = false;
  /** The author's driver, which takes the place of the live one. */
  driver: Driver<Settings> | undefined;
  #playback: { readonly speed: number; readonly driver: Driver } | undefined;
  #interrupted = false;
  /** Whether the driver went by the clock in its latest frame. */
  #usedClock = false;
  readonly #clock = new TickClock();
  readonly #live: Driver;

  constructor(
    private readonly controls: Controls,
    private readonly turnBased: boolean,
    private readonly silently: (work: () => void) => void = (work) => work(),
  ) {
    this.#live = turnBased ? turnDriver(controls) : realTimeDriver;
  }

  /** If not 0, the recording plays at this speed instead: backward, if it is below 0. */
  get playback(): number {
    return this.#playback ? this.#playback.speed : 0;
  }

  set playback(speed: number) {
    this.#playback = speed === 0 ? undefined : { speed, driver: playbackDriver(speed) };
  }

  /** The milliseconds since the last frame. Call it on every frame, paused or not. */
  elapse(now: number): number {
    return this.#clock.elapse(now);
  }

  /** Plays a frame, and returns how far to draw between the last two ticks, from 0 to 1. */
  play(run: Run<Settings>, milliseconds: number): number {
    const clock = this.#clock, { world } = run, rewinding = this.playback < 0;
    const driver = this.#inCharge(), { speed = 1 } = driver;
    if (driver === this.driver && !(speed >= 0 && speed < Infinity)) {
      throw new RangeError(`A driver's speed must be a number from 0 up, not ${describe(speed)}`);
    }
    this.#interrupted = this.#usedClock = false;
    clock.add(milliseconds * speed);
    driver.advance?.({
      run,
      milliseconds,
      due: () => {
        this.#usedClock = true;
        return !this.#interrupted && clock.spend(world.rate);
      },
      takeInput: () => this.takeInput(run),
      silently: this.silently,
    });
    clock.idle(world.rate);
    // After a pause from inside a tick, no later frame would finish the move.
    return rewinding || this.#interrupted ? 1 : clock.progress(world.rate);
  }

  /** A tick that an author's driver did not time by the clock is drawn as starting now. */
  afterTick(): void {
    if (this.driver && !this.#usedClock && this.#inCharge() === this.driver) this.#clock.restart();
  }

  /** Called from inside a tick, this gives up the other ticks that were due in the frame. */
  interrupt(): void {
    this.#interrupted = true;
  }

  takeInput({ world }: Run<Settings>): InputEvent[] {
    return this.turnBased && !this.controls.hasMove(world) ? [] : this.controls.take();
  }

  /** Plays the moves that are waiting for their turn, at once. */
  catchUp(run: Run<Settings>): void {
    if (!this.turnBased || this.driver) return;
    while (this.controls.hasMove(run.world) && run.status === "playing") {
      run.send(...this.controls.take()).step();
    }
  }

  #inCharge(): Driver<Settings> {
    if (this.#playback) return this.#playback.driver;
    return this.demo ? demoDriver : this.driver ?? this.#live;
  }
}
