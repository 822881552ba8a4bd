import { batch, type Signal, signal } from "@preact/signals";
import type { Cabinet } from "../cabinet/cabinet.ts";
import type { Autosave } from "./autosave.ts";
import type { GameInPlay } from "./game_in_play.ts";
import type { Games } from "./games.ts";
import { isInGame, isOnline } from "./screen.ts";
import type { Stage } from "./stage.ts";

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8];

/** The replay viewer. Whatever is done in it, the player's own game is left as it was. */
export class Viewer {
  readonly shown: Signal<GameInPlay | undefined> = signal();
  readonly speed: Signal<number> = signal(1);
  readonly playing: Signal<boolean> = signal(false);
  /** Where the player's own game stood, since it may be the run that is shown. */
  #ownTick = 0;

  constructor(
    private readonly stage: Stage,
    private readonly games: Games,
    private readonly autosave: Autosave,
    private readonly cabinet: Cabinet,
  ) {}

  /** Shows a run, from the tick that it is at. */
  open(game: GameInPlay, playing = true): void {
    const { stage } = this, display = stage.display.peek()!;
    if (stage.screen.peek().name === "watching") this.#putBack();
    this.autosave.flush();
    this.#ownTick = this.games.current.peek()?.run.tick ?? 0;
    if (display.run !== game.run) display.adopt(game.run);
    batch(() => {
      this.shown.value = game;
      this.speed.value = 1;
      this.playing.value = playing;
      stage.send({ type: "watch" });
      stage.moved();
    });
  }

  /** Shows the player's own game from its start. */
  openOwn(): void {
    this.open(this.games.current.peek()!);
    this.seek(0);
  }

  seek(tick: number): void {
    const { run } = this.shown.peek()!;
    this.stage.guard(() => run.seek(Math.max(0, Math.min(run.length, tick))));
  }

  /** Stops, and goes to a tick. */
  holdAt(tick: number): void {
    this.playing.value = false;
    this.seek(tick);
  }

  toggle(): void {
    const { run } = this.shown.peek()!;
    if (run.tick >= run.length) this.seek(0);
    this.playing.value = !this.playing.peek();
  }

  changeSpeed(step: number): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.peek()) + step] ?? this.speed.peek();
  }

  ticked(): void {
    const { run } = this.shown.peek()!;
    if (run.tick >= run.length) this.playing.value = false;
  }

  /** A view that reads this follows it. */
  get mayTakeOver(): boolean {
    const { screen, run } = this.stage;
    return this.cabinet.rewind !== false && run.status === "playing" && !isOnline(screen.value);
  }

  /**
   * The player goes on from here, after a count-in unless `atOnce`. If that cuts their own game
   * short, there is an undo.
   */
  takeOver({ atOnce = false } = {}): void {
    if (!this.mayTakeOver) return;
    batch(() => {
      this.games.continueWith(this.shown.peek()!, { atOnce });
      this.games.resume();
    });
  }

  close(): void {
    const { stage } = this, { back } = stage.screen.peek(), own = this.games.current.peek();
    if (!back || !this.#putBack()) return;
    if (own && isInGame(back)) stage.display.peek()!.adopt(own.run);
    stage.send({ type: "stopWatching", waits: !this.cabinet.game.turnBased });
    stage.moved();
  }

  #putBack(): boolean {
    const own = this.games.current.peek()?.run;
    if (!own || own.tick === this.#ownTick) return true;
    return this.stage.guard(() => own.seek(Math.min(this.#ownTick, own.length)));
  }
}
