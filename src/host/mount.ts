import { unknownName } from "../core/describe.ts";
import type { Point } from "../core/geometry.ts";
import { Atlas } from "../render/art/atlas.ts";
import type { Pen } from "../render/pen.ts";
import { type Projection, unproject } from "../render/projection.ts";
import { Stage } from "../render/stage.ts";
import { Run, type RunOptions } from "../time/run.ts";
import type { Action } from "./input/actions.ts";
import { Speaker } from "./sound/audio.ts";
import { watchCanvasSize } from "./canvas_size.ts";
import { checkBinding } from "./check_game.ts";
import { Controls } from "./input/controls.ts";
import { isUnderDev } from "./dev_mode.ts";
import { LiveEffects } from "./effects.ts";
import type { Game } from "./game.ts";
import { watchGamepads } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { wantsLessMotion } from "./motion.ts";
import { Pacer } from "./pacer.ts";
import { listenToButton, listenToPointer } from "./input/pointer.ts";
import { openSurface, type RendererKind, type Surface } from "./surface.ts";

/** How a game starts on a canvas. Without a `seed`, each run gets a fresh one. */
export interface MountOptions<Settings> extends RunOptions<Settings> {
  /** Starts paused. */
  readonly paused?: boolean;
  /** Starts with the sound off. */
  readonly muted?: boolean;
  /** Lets the game's demo player play. */
  readonly demo?: boolean;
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
  readonly #canvas: HTMLCanvasElement;
  readonly #atlas: Atlas;
  readonly #options: MountOptions<Settings>;
  readonly #life = new AbortController();
  readonly #speaker = new Speaker((error) => (this.#options.onError ?? reportError)(error));
  readonly #controls: Controls;
  readonly #pacer: Pacer;
  readonly #effects = new LiveEffects(this.#speaker, wantsLessMotion);
  #surface!: Surface;
  #run!: Run<Settings>;
  #stage!: Stage<Settings>;
  #projection: Projection | undefined;
  #progress = 1;
  #dirty = true;
  #paused = false;

  private constructor(
    game: Game<Settings>,
    canvas: HTMLCanvasElement,
    atlas: Atlas,
    options: MountOptions<Settings>,
  ) {
    this.#game = game;
    this.#canvas = canvas;
    this.#atlas = atlas;
    this.#options = options;
    this.#controls = new Controls(
      game.actions,
      game.turnBased ?? false,
      () => !this.paused && !this.demo && this.playback <= 0 && this.#run.status === "playing",
    );
    this.#pacer = new Pacer(this.#controls, game.turnBased ?? false);

    this.paused = options.paused ?? false;
    this.muted = options.muted ?? false;
    this.demo = options.demo ?? false;
    this.restart(options);
  }

  /** @internal */
  static async open<S>(
    game: Game<S>,
    canvas: HTMLCanvasElement,
    options: MountOptions<S>,
  ): Promise<Mounted<S>> {
    const mounted = new Mounted(game, canvas, await Atlas.load(game.sprites), options);
    mounted.#surface = await openSurface(canvas, mounted.#atlas, options.renderer, {
      redraw: () => mounted.#dirty = true,
      fail: (error) => mounted.#fail(error),
    });
    canvas.dataset.renderer = mounted.renderer;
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
    return this.#surface.kind;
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
    const stage = new Stage(this.#game, run.world, run.settings, this.#atlas);
    stage.keepAsPrevious();
    this.#pacer.interrupt();
    if (this.#run) this.#run.listener = undefined;
    this.#run = run;
    this.#stage = stage;
    run.listener = {
      beforeTick: () => stage.keepAsPrevious(),
      afterTick: () => this.#afterTick(run),
      afterSeek: () => this.#afterSeek(run),
    };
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
    this.#dirty = false;
    const effects = this.#effects;
    const scene = this.#stage.compose(this.#canvas, this.#progress, {
      offset: effects.offset,
      draw: (pen) => (effects.draw(pen), this.overlay?.(pen)),
    });
    this.#projection = scene.field.projection;
    this.#surface.render(scene);
  }

  /** Stops the game and frees all that it holds. Calling it again does nothing. */
  destroy(): void {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#pacer.interrupt();
    this.#run.listener = undefined;
    this.#speaker.destroy();
    this.#surface.destroy();
    delete this.#canvas.dataset.renderer;
  }

  #known(action: string): string {
    const { actions } = this.#game;
    if (Object.hasOwn(actions, action)) return action;
    throw unknownName("action", action, Object.keys(actions));
  }

  #listen(): void {
    const canvas = this.#canvas, controls = this.#controls, { signal } = this.#life;
    const { keys, onHidden, demo } = this.#options;
    if (!keys && !demo && !canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    if (!keys && document.activeElement === document.body) canvas.focus({ preventScroll: true });
    listenToKeyboard(keys ?? canvas, controls, signal);
    listenToPointer(canvas, controls, (event) => this.#locate(event), signal);
    addEventListener("blur", () => controls.releaseAll(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && onHidden?.(), {
      signal,
    });
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => this.#speaker.unlock(), { signal, capture: true });
    }
  }

  #locate({ offsetX, offsetY }: PointerEvent): Point | undefined {
    const { width, height, clientWidth, clientHeight } = this.#canvas;
    const pixel = { x: offsetX * width / clientWidth, y: offsetY * height / clientHeight };
    return this.#projection && unproject(this.#projection, pixel);
  }

  #loop(): void {
    const { signal } = this.#life;
    const resized = watchCanvasSize(this.#canvas, signal),
      pollGamepads = watchGamepads(this.#controls);
    const frame = (now: number): void => {
      request = requestAnimationFrame(frame);
      try {
        if (resized()) this.#dirty = true;
        pollGamepads();
        this.#advance(now);
      } catch (error) {
        this.#fail(error);
      }
      // Apart, so that the last good tick is still shown after a system has thrown.
      try {
        if (this.#dirty) this.draw();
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
    this.#dirty ||= this.#effects.active;
    this.#effects.advance(elapsed / 1000);
    const progress = this.#pacer.play(this.#run, elapsed);
    this.#dirty ||= progress !== this.#progress;
    this.#progress = progress;
  }

  #afterTick(run: Run<Settings>): void {
    this.#dirty = true;
    this.#progress = 1;
    this.#game.feedback?.(run.world, this.#effects, run.settings);
    this.#options.onTick?.(run);
    if (run.status !== "playing" && this.playback === 0) this.#options.onEnd?.(run);
  }

  #afterSeek(run: Run<Settings>): void {
    this.#stage.keepAsPrevious();
    this.#effects.clear();
    this.#controls.resync(run.world.input);
    this.#progress = 1;
    this.#dirty = true;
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
