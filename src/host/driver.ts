import type { InputEvent } from "../core/input.ts";
import type { Run } from "../time/run.ts";
import type { AnySettings } from "./game.ts";
import type { Controls } from "./input/controls.ts";

/** Decides which ticks a mounted game plays. The mount draws, listens and sounds. */
export interface Driver<Settings = AnySettings> {
  /** How fast the clock behind `frame.due` runs. It is read on each frame, and is 1 by default. */
  readonly speed?: number;
  /**
   * Called on each frame, unless the game is paused or hidden. A driver without it plays nothing,
   * and leaves the run to be stepped from outside.
   */
  advance?(frame: DriverFrame<Settings>): void;
}

/** What a {@link Driver} has to work with during one frame. */
export interface DriverFrame<Settings = AnySettings> {
  /** The run on show. */
  readonly run: Run<Settings>;
  /** The time since the last frame, at most 250. */
  readonly milliseconds: number;
  /**
   * Whether it is time for another tick; each `true` uses that tick's time up. It is false for the
   * rest of a frame in which the game is paused or replaced. At most one tick's time is saved up.
   */
  due(): boolean;
  /** What the player has done since it was last taken. In a turn-based game, one move at most. */
  takeInput(): InputEvent[];
  /**
   * Runs `work`, whose seeks and ticks make no sound, call no `onTick`, and leave the effects and
   * the player's input alone. It is for going back and playing ticks again with other inputs.
   */
  silently(work: () => void): void;
}

/** The most that a turn-based game speeds up for a player who types ahead. */
const MAX_HURRY = 4;

/** Plays the player's input at the game's rate. */
export const realTimeDriver: Driver = {
  advance({ run, due, takeInput }): void {
    while (run.status === "playing" && due()) run.send(...takeInput()).step();
  },
};

/** Plays one tick for each of the player's moves. */
export function turnDriver(controls: Controls): Driver {
  return {
    get speed(): number {
      return Math.max(1, Math.min(MAX_HURRY, controls.waiting));
    },
    advance({ run, due, takeInput }): void {
      while (run.status === "playing" && controls.hasMove(run.world) && due()) {
        run.send(...takeInput()).step();
      }
    },
  };
}

/** Lets the game's demo player play. */
export const demoDriver: Driver = {
  advance({ run, due }): void {
    while (run.status === "playing" && due()) run.autoplay();
  },
};

/** Plays the run's recording: backward, if `speed` is below 0. */
export function playbackDriver(speed: number): Driver {
  return {
    speed: Math.abs(speed),
    advance({ run, due }): void {
      if (speed > 0) {
        while (run.tick < run.length && due()) run.replayOne();
        return;
      }
      let target = run.tick;
      while (due()) target--;
      target = Math.max(run.earliest, target);
      if (target < run.tick) run.withinHistory(() => run.seek(Math.min(target, run.length)));
    },
  };
}
