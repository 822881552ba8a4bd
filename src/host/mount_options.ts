import type { Run, RunOptions } from "../time/run.ts";
import type { Driver } from "./driver.ts";
import type { RendererKind } from "./surface.ts";

/** How a game starts on a canvas. Without a `seed`, each run gets a fresh one. */
export interface MountOptions<Settings> extends RunOptions<Settings> {
  /** Starts paused. */
  readonly paused?: boolean;
  /** Starts with the sound off. */
  readonly muted?: boolean;
  /** From 0 to 1. The default is 1. */
  readonly soundVolume?: number;
  /** From 0 to 1. The default is 1. */
  readonly musicVolume?: number;
  /** Lets the game's demo player play. */
  readonly demo?: boolean;
  /** Decides which ticks are played, in place of the usual pace. */
  readonly driver?: Driver<Settings>;
  /** Insists on one renderer. The default is WebGPU where it works, and Canvas 2D elsewhere. */
  readonly renderer?: RendererKind;
  /** Where to listen for keys. The default is the canvas, so the game has them only when focused. */
  readonly keys?: EventTarget;
  /** Called after each tick. */
  onTick?(run: Run<Settings>): void;
  /** Called when the game is won or lost, but not in playback. */
  onEnd?(run: Run<Settings>): void;
  /** Called when the tab is hidden. The game waits by itself; set `paused` to keep it waiting. */
  onHidden?(): void;
  /** Called when the game's code throws, which pauses it. The default is `reportError`. */
  onError?(error: unknown): void;
  /** Called when sound, a device or the GPU fails, and the game goes on. The default is `console.warn`. */
  onWarning?(warning: Error): void;
}
