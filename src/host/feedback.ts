// A mount fetches this only for a game that has `feedback` or `music`.
import type { Field } from "../core/field.ts";
import type { Run } from "../time/run.ts";
import { type Effects, LiveEffects } from "./effects.ts";
import type { AnySettings, Game } from "./game.ts";
import { wantsLessMotion } from "./motion.ts";
import { Speaker } from "./sound/speaker.ts";
import type { MusicPlayer } from "./sound/track.ts";

/** What feedback reads of a mount. */
export interface MountState {
  readonly run: Run<AnySettings>;
  readonly paused: boolean;
  readonly muted: boolean;
  readonly playback: number;
  readonly soundVolume: number;
  readonly musicVolume: number;
}

/** Keeps sound, music and particles in step with a mounted game, until `life` aborts. */
export class Feedback {
  readonly effects: LiveEffects;
  /** Lets the music play in a pause, for a player who is setting its volume. */
  preview = false;
  readonly #speaker: Speaker;
  /** The first track brings it, so that a game with no music does not carry it. */
  #music: MusicPlayer | undefined;
  /** Whether the run has jumped since the game was last asked for its music. */
  #jumped = true;
  #waiting = false;
  /** The field that the particles are on. */
  #field: Field | undefined;
  #muted: boolean;

  constructor(
    private readonly game: Game,
    private readonly mounted: MountState,
    warn: (warning: Error) => void,
    life: AbortSignal,
  ) {
    const speaker = this.#speaker = new Speaker((warning) => life.aborted || warn(warning)),
      options = { signal: life, capture: true };
    this.effects = new LiveEffects(speaker, wantsLessMotion);
    this.#muted = mounted.muted;
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => this.#muted || speaker.unlock(), options);
    }
    document.addEventListener("visibilitychange", () => (speaker.wake(), this.update()), options);
    life.addEventListener("abort", () => speaker.destroy());
    this.update();
  }

  /** Brings what is sounding into line with the mount. */
  update(): void {
    const { run, paused, muted, playback, soundVolume, musicVolume } = this.mounted;
    const speaker = this.#speaker, waiting = paused || document.hidden;
    // The click that turns the sound on came too early to unlock it.
    if (this.#muted && !muted && navigator.userActivation?.hasBeenActive) speaker.unlock();
    this.#muted = muted;
    speaker.volume = muted ? 0 : soundVolume;
    if (!waiting) speaker.resume();
    // A game is often paused as it ends, and its last sounds are to be heard.
    else if (document.hidden || (!this.#waiting && run.status === "playing")) speaker.pause();
    this.#waiting = waiting;
    const held = (paused && !this.preview) || document.hidden || playback < 0;
    this.#music?.update(muted ? 0 : musicVolume, held);
  }

  /** Call it on every frame, paused or not. Returns whether the picture has changed. */
  frame(seconds: number): boolean {
    const { run } = this.mounted, { active } = this.effects;
    // A `music` that throws pauses the game, and must not then throw on every frame.
    if (!this.mounted.paused || this.preview) {
      const track = this.game.music?.(run.world, run.settings) || undefined;
      if (track && !track.createPlayer) {
        throw new TypeError(
          "A game's music must return a track from musicFile or tune, or nothing",
        );
      }
      this.#music ??= track?.createPlayer(this.#speaker, this.game.turnBased ?? false);
      this.#music?.follow(track, run, seconds, this.#jumped);
      this.#jumped = false;
    }
    this.update();
    if (this.#waiting) return false;
    this.effects.advance(seconds);
    return active;
  }

  /** `effects` stands in for the live ones, and passes on what it chooses. */
  afterTick(effects: Effects = this.effects): void {
    const { world, settings } = this.mounted.run;
    this.update();
    // Particles belong to the room that they were made in.
    if (world.field !== (this.#field ?? world.field)) this.effects.clear();
    this.#field = world.field;
    // No frame ages the effects now, so a tick that is played by hand does.
    if (this.#waiting) this.effects.advance(1 / world.rate);
    this.game.feedback?.(world, effects, settings);
  }

  /** The run has jumped in time, or is another. */
  afterSeek(): void {
    this.effects.clear();
    this.#field = undefined;
    this.#speaker.stop();
    this.#jumped = true;
    this.#music?.jump(this.mounted.run);
  }
}
