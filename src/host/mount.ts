import { unknownName } from "../core/describe.ts";
import type { InputEvent } from "../core/input.ts";
import { Atlas } from "../render/art/atlas.ts";
import type { Pen } from "../render/pen.ts";
import { Run, type RunOptions } from "../time/run.ts";
import type { Action } from "./input/actions.ts";
import { watchCanvasSize } from "./canvas_size.ts";
import { CanvasView } from "./canvas_view.ts";
import { checkBinding } from "./check_game.ts";
import { Controls } from "./input/controls.ts";
import { isUnderDev } from "./dev_mode.ts";
import type { Driver } from "./driver.ts";
import type { Effects } from "./effects.ts";
import type { Feedback } from "./feedback.ts";
import type { Game } from "./game.ts";
import { watchGamepads } from "./input/gamepad_watch.ts";
import { hotspotHook } from "./input/hotspot_hook.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import type { MountOptions } from "./mount_options.ts";
import { Pacer } from "./pacer.ts";
import { listenToButton } from "./input/button.ts";
import { listenToSwipes } from "./input/swipe.ts";
import type { RendererKind } from "./surface.ts";

export type { MountOptions };

/** A game on a canvas. */
export class Mounted<Settings> {
  /** @internal Draws over the field, for the inspector. */
  overlay: ((pen: Pen) => void) | undefined;
  /** @internal Sound, music and particles, if the game has any. */
  feedback: Feedback | undefined;
  /** @internal Whether it shows an online match in which it has no seat. */
  spectating: boolean | undefined;
  /** @internal What devices report to. */
  readonly controls: Controls;
  /** How loud sounds are, from 0 to 1. */
  soundVolume: number;
  /** How loud the music is, from 0 to 1. */
  musicVolume: number;
  readonly #game: Game<Settings>;
  readonly #options: MountOptions<Settings>;
  readonly #view: CanvasView<Settings>;
  readonly #life = new AbortController();
  readonly #pacer: Pacer<Settings>;
  #run!: Run<Settings>;
  #stopObserving: (() => void) | undefined;
  /** True while a driver plays ticks again that were shown once already. */
  #silent = false;
  #pointer: Promise<void> | undefined;
  #paused = false;
  #muted = false;

  private constructor(
    game: Game<Settings>,
    canvas: HTMLCanvasElement,
    atlas: Atlas,
    options: MountOptions<Settings>,
  ) {
    this.#game = game;
    this.#view = new CanvasView(game, canvas, atlas);
    this.#options = options;
    this.controls = new Controls(
      game.actions,
      game.turnBased ?? false,
      () => !this.paused && !this.demo && this.playback <= 0 && this.#run.status === "playing",
    );
    this.#pacer = new Pacer(
      this.controls,
      game.turnBased ?? false,
      (work) => this.#silently(work),
    );

    this.paused = options.paused ?? false;
    this.muted = options.muted ?? false;
    this.soundVolume = options.soundVolume ?? 1;
    this.musicVolume = options.musicVolume ?? 1;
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
    const warn = options.onWarning ?? console.warn;
    const loading = (game.feedback || game.music) &&
      import("./feedback.ts").catch((error) => void warn(error));
    const mounted = new Mounted(game, canvas, await Atlas.load(game.sprites), options);
    const loaded = await loading;
    await mounted.#view.open(options.renderer, (error) => mounted.#fail(error), warn);
    if (loaded) mounted.feedback = new loaded.Feedback(game, mounted, warn, mounted.life);
    await mounted.#listenToPointer();
    mounted.#listen();
    watchGamepads(mounted.controls, warn);
    mounted.#loop();
    return mounted;
  }

  /** The run in progress. `restart` replaces it. */
  get run(): Run<Settings> {
    return this.#run;
  }

  /** @internal Aborts when the mount is destroyed. */
  get life(): AbortSignal {
    return this.#life.signal;
  }

  /** Which renderer draws the canvas. */
  get renderer(): RendererKind {
    return this.#view.renderer;
  }

  /** While true, no tick is played, no input is taken, and what was sounding waits. */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.feedback?.update();
    if (!paused) return;
    this.controls.releaseAll();
    this.#pacer.interrupt();
  }

  /** Whether the sound is off. */
  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    this.feedback?.update();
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
    QUADRILLE_DEV: if (driver !== undefined && (typeof driver !== "object" || driver === null)) {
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
    this.controls.rebind(action, binding);
    this.#listenToPointer();
  }

  /** Taps actions as the player would. In a turn-based game each takes its turn. */
  tap(...actions: readonly string[]): void {
    for (const action of actions) this.controls.tap([this.#known(action)]);
  }

  /** What the player has done since it was last taken, for stepping the run from outside. */
  takeInput(): InputEvent[] {
    return this.#pacer.takeInput(this.#run);
  }

  /** @internal In a turn-based game, plays the queued moves now, so that an undo comes after them. */
  catchUp(): void {
    this.#pacer.catchUp(this.#run);
  }

  /**
   * @internal Gives the latest tick to `feedback` and `onTick`. A driver that plays its ticks silently
   * calls this itself, with `effects` that leave out what the player has had already.
   */
  announceTick(effects?: Effects, isNew = true): void {
    this.feedback?.afterTick(effects);
    if (isNew) this.#options.onTick?.(this.#run);
  }

  /** Makes an element an on-screen button for an action. Returns a function that undoes it. */
  bindButton(element: HTMLElement, action: string): () => void {
    const binding = new AbortController();
    const { signal } = binding, unbind = (): void => binding.abort();
    listenToButton(element, this.#known(action), this.controls, signal);
    if (this.life.aborted) unbind();
    this.life.addEventListener("abort", unbind, { signal });
    return unbind;
  }

  /** Draws a frame now. Frames draw themselves, so this is for changes made between ticks. */
  draw(): void {
    if (this.life.aborted) return;
    const effects = this.feedback?.effects;
    this.#view.draw({
      offset: effects?.offset ?? { x: 0, y: 0 },
      watching: this.demo || this.playback > 0 || this.spectating,
      draw: (pen) => (effects?.draw(pen), this.overlay?.(pen)),
    });
    if (hotspotHook.used) this.#listenToPointer();
  }

  /** Stops the game and frees all that it holds. Calling it again does nothing. */
  destroy(): void {
    if (this.life.aborted) return;
    this.#life.abort();
    this.#pacer.interrupt();
    this.#stopObserving?.();
    this.#view.destroy();
  }

  #known(action: string): string {
    const { actions } = this.#game;
    if (Object.hasOwn(actions, action)) return action;
    throw unknownName("action", action, Object.keys(actions));
  }

  #listen(): void {
    const { canvas } = this.#view, { controls, life: signal } = this;
    const { keys, onHidden, demo } = this.#options;
    if (!keys && !demo && !canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    if (!keys && document.activeElement === document.body) canvas.focus({ preventScroll: true });
    listenToKeyboard(keys ?? canvas, controls, signal);
    listenToSwipes(canvas, controls, signal);
    addEventListener("blur", () => controls.releaseAll(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && onHidden?.(), {
      signal,
    });
  }

  /** The code for pointers is fetched only once an action or a hotspot has a use for it. */
  #listenToPointer(): Promise<void> | undefined {
    if (
      hotspotHook.used ||
      this.controls.find(({ pointer, mouse, wheel }) => !!(pointer || mouse || wheel)).length
    ) {
      this.#pointer ??= import("./input/pointer.ts").then(
        ({ listenToPointer }) =>
          listenToPointer(this.#view, this.controls, () => this.#run.world, this.life),
        this.#options.onWarning ?? console.warn,
      );
    }
    return this.#pointer;
  }

  #loop(): void {
    const { signal } = this.#life;
    const resized = watchCanvasSize(this.#view.canvas, signal);
    const frame = (now: number): void => {
      request = requestAnimationFrame(frame);
      try {
        if (resized()) this.#view.dirty = true;
        for (const poll of this.controls.polls) poll();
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
    if (this.feedback?.frame(elapsed / 1000)) this.#view.dirty = true;
    if (this.paused || document.hidden) return;
    this.controls.repeat(now);
    this.#view.progress = this.#pacer.play(this.#run, elapsed);
  }

  #afterTick(run: Run<Settings>): void {
    this.#view.changed();
    if (this.#silent) return;
    if (!this.paused && !document.hidden) this.#pacer.afterTick();
    this.announceTick();
    if (run.status !== "playing" && this.playback === 0) this.#options.onEnd?.(run);
  }

  #afterSeek(run: Run<Settings>): void {
    this.#view.keepAsPrevious();
    this.#view.changed();
    if (this.#silent) return;
    this.feedback?.afterSeek();
    this.controls.resync(run.world.input);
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
