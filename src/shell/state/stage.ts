import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Mounted } from "../../host/mount.ts";
import type { Run } from "../../time/run.ts";
import type { Notices } from "./notices.ts";
import { FIRST_SCREEN, isInGame, type Screen, type ScreenEvent, transition } from "./screen.ts";

/** What the shell needs of a mounted game. A test gives it one with no canvas. */
export type Display = Pick<
  Mounted<AnySettings>,
  | "run"
  | "paused"
  | "demo"
  | "muted"
  | "soundVolume"
  | "musicVolume"
  | "feedback"
  | "playback"
  | "driver"
  | "restart"
  | "adopt"
  | "tap"
  | "catchUp"
  | "draw"
  | "rebind"
  | "bindButton"
  | "controls"
  | "life"
  | "renderer"
>;

/** These come by themselves, so a notice that the player has not yet read outlasts them. */
const UNASKED: readonly ScreenEvent["type"][] = ["loaded", "showResults"];

/** The screen, and the canvas under it. */
export class Stage {
  readonly #screen = signal(FIRST_SCREEN);
  readonly screen: ReadonlySignal<Screen> = this.#screen;
  readonly display: Signal<Display | undefined> = signal();
  /** Counts the ticks, seeks and changes of the run on the canvas. */
  readonly #moments = signal(0);
  /** The run that was last given taps, and the tick that they take it to. */
  #taps: { readonly run: Run<AnySettings>; readonly end: number } | undefined;

  constructor(private readonly notices: Notices) {}

  /** The run on the canvas. A view that reads this is drawn again whenever it moves. */
  get run(): Run<AnySettings> {
    this.#moments.value;
    return this.display.value!.run;
  }

  get inGame(): boolean {
    return !!this.display.value && isInGame(this.screen.value);
  }

  send(event: ScreenEvent): void {
    const before = this.#screen.peek(), after = transition(before, event);
    if (after === before) return;
    batch(() => {
      const moved = after.name !== before.name || after.dialog !== before.dialog;
      if (moved && before.name !== "splash" && !UNASKED.includes(event.type)) {
        this.notices.end(isInGame(after) ? "screen" : "game");
      }
      this.#screen.value = after;
    });
  }

  /** Makes moves on the player's behalf, for a command or a gesture, which has first caught up. */
  tap(actions: readonly string[]): void {
    const display = this.display.peek()!, { run } = display;
    // A gesture may tap thousands of moves one by one, so the queue is not counted for each.
    const start = this.#taps?.run === run ? this.#taps.end : run.tick;
    this.#taps = { run, end: start + actions.length };
    display.tap(...actions);
  }

  /** The tick on screen, if such moves are still on their way and the player has made none since. */
  get tickAmidTaps(): number | undefined {
    const { run, controls: { waiting } } = this.display.peek()!, taps = this.#taps;
    return waiting > 0 && taps?.run === run && taps.end === run.tick + waiting
      ? run.tick
      : undefined;
  }

  /** Tells the views that the run on the canvas has moved, or is another. */
  moved(): void {
    if (this.#taps && this.tickAmidTaps === undefined) this.#taps = undefined;
    this.#moments.value = this.#moments.peek() + 1;
  }

  /** Runs the game's own code. If that throws, the game stops, and this returns false. */
  guard(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    } finally {
      this.moved();
    }
  }

  fail(error: unknown): void {
    console.error(error);
    this.send({ type: "fail", failure: messageOf(error) });
  }
}
