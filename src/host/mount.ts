import { unknownName } from "../core/describe.ts";
import type { InputEvent } from "../core/input.ts";
import { Atlas } from "../render/art/atlas.ts";
import type { Pen } from "../render/pen.ts";
import { Run, type RunOptions } from "../time/run.ts";
import type { Action } from "./input/actions.ts";
import { Speaker } from "./sound/audio.ts";
import { watchCanvasSize } from "./canvas_size.ts";
import { CanvasView } from "./canvas_view.ts";
import { checkBinding } from "./check_game.ts";
import { Controls } from "./input/controls.ts";
import { isUnderDev } from "./dev_mode.ts";
import type { Driver } from "./driver.ts";
import { LiveEffects } from "./effects.ts";
import type { Game } from "./game.ts";
import { watchGamepads } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { wantsLessMotion } from "./motion.ts";
import { Pacer } from "./pacer.ts";
import { listenToButton, listenToPointer } from "./input/pointer.ts";
import type { RendererKind } from "./surface.ts";

/** How a game starts on a canvas. Without a `seed`, each run gets a fresh one. */
export interface MountOptions<Settings> extends RunOptions<Settings> {
  /** Starts paused. */
  readonly paused?: boolean;
  /** Starts with the sound off. */
  readonly muted?: boolean;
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
}

/** A game on a canvas. */
export class Mounted<Settings> {
  /** @internal Draws over the field, for the inspector. */
  overlay: ((pen: Pen) => void) | undefined;
  readonly #game: Game<Settings>;
  readonly #view: CanvasView<Settings>;
  readonly #options: MountOptions<Settings>;
  readonly #life = new AbortController();
  readonly #speaker = new Speaker((error) => (this.#options.onError ?? reportError)(error));
  readonly #controls: Controls;
  readonly #pacer: Pacer<Settings>;
  readonly #effects = new LiveEffects(this.#speaker, wantsLessMotion);
  #run!: Run<Settings>;
  #stopObserving: (() => void) | undefined;
  /** True while a driver plays ticks again that were shown once already. */
  #silent = false;
  #paused = false;

  private constructor(
    game: Game<Settings>,
    canvas: HTMLCanvasElement,
    atlas: Atlas,
    options: MountOptions<Settings>,
  ) {
    this.#game = game;
    this.#view = new CanvasView(game, canvas, atlas);
    this.#options = options;
    this.#controls = new Controls(
      game.actions,
      game.turnBased ?? false,
      () => !this.paused && !this.demo && this.playback <= 0 && this.#run.status === "playing",
    );
    this.#pacer = new Pacer(
      this.#controls,
      game.turnBased ?? false,
      (work) => this.#silently(work),
    );

    this.paused = options.paused ?? false;
    this.muted = options.muted ?? false;
    this.demo = options.demo ?? false;
    this.driver = options.driver;
    this.restart(options);
  }

  /** @internal */
  static async open<S>(
    game: Game<S>,
    canvas: HTMLCanvasElement,
    options: MountOptions<S>,
  ): Promise<Mounted<S>> {
    const mounted = new Mounted(game, canvas, await Atlas.load(game.sprites), options);
    await mounted.#view.open(options.renderer, (error) => mounted.#fail(error));
    mounted.#listen();
    mounted.#loop();
    return mounted;
  }

  /** The run in progress. `restart` replaces it. */
  get run(): Run<Settings> {
    return this.#run;
  }

  /** Which renderer draws the canvas. */
  get renderer(): RendererKind {
    return this.#view.renderer;
  }

  /** While true, no tick is played and no input is taken. */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    if (!paused) return;
    this.#controls.releaseAll();
    this.#pacer.interrupt();
  }

  /** Whether the sound is off. */
  get muted(): boolean {
    return this.#speaker.muted;
  }

  set muted(muted: boolean) {
    const turnedOn = this.#speaker.muted && !muted;
    this.#speaker.muted = muted;
    // The click that turns the sound on came too early to unlock it.
    if (turnedOn && navigator.userActivation?.hasBeenActive) this.#speaker.unlock();
  }

  /** Whether the game's demo player plays, in place of the controls. */
  get demo(): boolean {
    return this.#pacer.demo;
  }

  set demo(demo: boolean) {
    if (demo !== this.demo) this.#pacer.interrupt();
    this.#pacer.demo = demo;
  }

  /** If not 0, the run's recording plays at this speed, in place of the player. Below 0 it rewinds. */
  get playback(): number {
    return this.#pacer.playback;
  }

  set playback(speed: number) {
    if (speed !== this.playback) this.#pacer.interrupt();
    this.#pacer.playback = speed;
  }

  /** The author's driver, if there is one. `demo` and `playback` override it while they are on. */
  get driver(): Driver<Settings> | undefined {
    return this.#pacer.driver;
  }

  set driver(driver: Driver<Settings> | undefined) {
    if (driver !== undefined && (typeof driver !== "object" || driver === null)) {
      throw new TypeError("A driver is an object, such as { advance(frame) {} }");
    }
    if (driver !== this.driver) this.#pacer.interrupt();
    this.#pacer.driver = driver;
  }

  /** Starts a new run: with a fresh seed and the last run's settings, unless others are given. */
  restart(options: RunOptions<Settings> = {}): void {
    const { seed = crypto.getRandomValues(new Uint32Array(1))[0], settings = this.#run?.settings } =
      options;
    const run = new Run(this.#game, {
      checkWrites: this.#options.checkWrites,
      checkOrder: this.#options.checkOrder ?? isUnderDev(),
      revision: this.#options.revision,
      ...options,
      seed,
      settings,
    });
    this.adopt(run);
  }

  /** Shows a run that `replay` or `resume` opened, in place of the present one. */
  adopt(run: Run<Settings>): void {
    this.#view.show(run);
    this.#pacer.interrupt();
    this.#stopObserving?.();
    this.#run = run;
    this.#stopObserving = run.observe({
      beforeTick: () => this.#view.keepAsPrevious(),
      afterTick: () => this.#afterTick(run),
      afterSeek: () => this.#afterSeek(run),
    });
    this.#afterSeek(run);
  }

  /** Replaces some of an action's controls, such as its `keys`. Recordings hold actions, so they are unaffected. */
  rebind(action: string, binding: Action): void {
    checkBinding(this.#known(action), binding);
    this.#controls.rebind(action, binding);
  }

  /** Taps actions as the player would. In a turn-based game each takes its turn. */
  tap(...actions: readonly string[]): void {
    for (const action of actions) this.#controls.tap([this.#known(action)]);
  }

  /** What the player has done since it was last taken, for stepping the run from outside. */
  takeInput(): InputEvent[] {
    return this.#pacer.takeInput(this.#run);
  }

  /** @internal In a turn-based game, plays the queued moves now, so that an undo comes after them. */
  catchUp(): void {
    this.#pacer.catchUp(this.#run);
  }

  /** Makes an element an on-screen button for an action. Returns a function that undoes it. */
  bindButton(element: HTMLElement, action: string): () => void {
    const binding = new AbortController();
    listenToButton(
      element,
      this.#known(action),
      this.#controls,
      AbortSignal.any([binding.signal, this.#life.signal]),
    );
    return () => binding.abort();
  }

  /** Draws a frame now. Frames draw themselves, so this is for changes made between ticks. */
  draw(): void {
    if (this.#life.signal.aborted) return;
    const effects = this.#effects;
    this.#view.draw({
      offset: effects.offset,
      draw: (pen) => (effects.draw(pen), this.overlay?.(pen)),
    });
  }

  /** Stops the game and frees all that it holds. Calling it again does nothing. */
  destroy(): void {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#pacer.interrupt();
    this.#stopObserving?.();
    this.#speaker.destroy();
    this.#view.destroy();
  }

  #known(action: string): string {
    const { actions } = this.#game;
    if (Object.hasOwn(actions, action)) return action;
    throw unknownName("action", action, Object.keys(actions));
  }

  #listen(): void {
    const { canvas } = this.#view, controls = this.#controls, { signal } = this.#life;
    const { keys, onHidden, demo } = this.#options;
    if (!keys && !demo && !canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    if (!keys && document.activeElement === document.body) canvas.focus({ preventScroll: true });
    listenToKeyboard(keys ?? canvas, controls, signal);
    listenToPointer(canvas, controls, (event) => this.#view.locate(event), signal);
    addEventListener("blur", () => controls.releaseAll(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && onHidden?.(), {
      signal,
    });
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => this.#speaker.unlock(), { signal, capture: true });
    }
  }

  #loop(): void {
    const { signal } = this.#life;
    const resized = watchCanvasSize(this.#view.canvas, signal),
      pollGamepads = watchGamepads(this.#controls);
    const frame = (now: number): void => {
      request = requestAnimationFrame(frame);
      try {
        if (resized()) this.#view.dirty = true;
        pollGamepads();
        this.#advance(now);
      } catch (error) {
        this.#fail(error);
      }
      // Drawing has its own try, so that the last good tick is still shown after a system has thrown.
      try {
        if (this.#view.dirty) this.draw();
      } catch (error) {
        this.#fail(error);
      }
    };
    let request = requestAnimationFrame(frame);
    signal.addEventListener("abort", () => cancelAnimationFrame(request));
    resized();
  }

  #advance(now: number): void {
    const elapsed = this.#pacer.elapse(now);
    if (this.paused || document.hidden) return;
    this.#controls.repeat(now);
    this.#view.dirty ||= this.#effects.active;
    this.#effects.advance(elapsed / 1000);
    this.#view.progress = this.#pacer.play(this.#run, elapsed);
  }

  #afterTick(run: Run<Settings>): void {
    this.#view.changed();
    if (this.#silent) return;
    // No frame ages the effects now, so a tick that is played by hand does.
    if (this.paused || document.hidden) this.#effects.advance(1 / run.world.rate);
    else this.#pacer.afterTick();
    this.#game.feedback?.(run.world, this.#effects, run.settings);
    this.#options.onTick?.(run);
    if (run.status !== "playing" && this.playback === 0) this.#options.onEnd?.(run);
  }

  #afterSeek(run: Run<Settings>): void {
    this.#view.keepAsPrevious();
    this.#view.changed();
    if (this.#silent) return;
    this.#effects.clear();
    this.#controls.resync(run.world.input);
  }

  #silently(work: () => void): void {
    if (this.#silent) return work();
    const run = this.#run, { status } = run;
    this.#silent = true;
    try {
      work();
    } finally {
      this.#silent = false;
    }
    if (run.status !== "playing" && run.status !== status) this.#options.onEnd?.(run);
  }

  #fail(error: unknown): void {
    this.paused = true;
    (this.#options.onError ?? reportError)(error);
  }
}

/** Plays a game on a canvas. Size the canvas with CSS; its pixels follow. */
export function mount<Settings>(
  game: Game<Settings>,
  canvas: HTMLCanvasElement,
  options: MountOptions<NoInfer<Settings>> = {},
): Promise<Mounted<Settings>> {
  return Mounted.open(game, canvas, options);
}
