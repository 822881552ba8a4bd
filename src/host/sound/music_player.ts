import { Channel, clampVolume } from "./channel.ts";
import { USUAL_SAMPLE_RATE } from "./recordings.ts";
import type { Speaker } from "./speaker.ts";
import type { MusicPlayer, Timed, Track } from "./track.ts";

/** What a track plays, and how. */
export interface Piece {
  /** The same for the same music, so a track that is made twice does not start again. */
  readonly key: string;
  readonly volume: number;
  readonly fade: number;
  readonly loop: boolean;
  readonly loopStart?: number;
  readonly loopEnd?: number;
  load(sampleRate: number): Promise<AudioBuffer>;
}

/** A piece, and the tick at which it began if the game has said. */
export class Cue implements Track {
  constructor(readonly piece: Piece, readonly tick?: number) {}

  since(tick: number): Track {
    if (!Number.isFinite(tick)) throw new RangeError(`A track begins at a tick, not at ${tick}`);
    return new Cue(this.piece, tick);
  }

  createPlayer(speaker: Speaker, turnBased: boolean): MusicPlayer {
    return new Player(speaker, turnBased);
  }
}

/** A decoded minute of stereo is 23 MB, so only the latest tracks are kept. */
const KEPT_TRACKS = 4;
/** The shortest fade, which only takes the click away. */
const DECLICK_SECONDS = 0.02;
/** A track that would start this near its beginning starts there, to keep its first note whole. */
const SNAP_SECONDS = 0.1;
/** Equal power: two tracks that fade across each other keep their loudness. */
const fadeIn = (): number[] => Array.from({ length: 33 }, (_, i) => Math.sin(i * Math.PI / 64));

interface Loaded {
  settled: boolean;
  buffer?: AudioBuffer;
}

interface Voice {
  readonly cue: Cue;
  readonly source: AudioBufferSourceNode;
  readonly exit: GainNode;
  /** The context's time at which the track would have begun. */
  readonly origin: number;
}

class Player implements MusicPlayer {
  /** What should be playing. It stays the same object for as long as it is the same music. */
  #cue: Cue | undefined;
  #run: Timed | undefined;
  /** The tick from which the place is counted after a jump. */
  #began = 0;
  /** The place in the track, in seconds since its beginning, with the loops unrolled. */
  #seconds = 0;
  /** True from a jump until the game has said what plays there. */
  #lost = false;
  #held = false;
  #loading = false;
  #voice: Voice | undefined;
  #channel: Channel | undefined;
  /** By key, the one used longest ago first. */
  readonly #loaded = new Map<string, Loaded>();

  constructor(private readonly speaker: Speaker, private readonly turnBased: boolean) {}

  follow(track: Track | undefined, run: Timed, seconds: number, jumped: boolean): void {
    const cue = track as Cue | undefined, { tick, rate } = run.world, sameRun = run === this.#run;
    const same = cue?.piece.key === this.#cue?.piece.key && cue?.tick === this.#cue?.tick;
    if (same && sameRun && !this.#lost) {
      // A track that has yet to load starts late, and loses nothing.
      const waits = this.#seconds === 0 && this.#loading;
      if (!this.#held && !waits) this.#seconds += seconds;
      return;
    }
    if (!same) this.#cue = cue && new Cue(cue.piece, cue.tick);
    if (!same || !sameRun || tick < this.#began) this.#began = cue?.tick ?? (jumped ? 0 : tick);
    const place = this.turnBased ? 0 : (tick - this.#began) / rate;
    this.#seconds = place > SNAP_SECONDS ? place : 0;
    this.#run = run;
    this.#lost = false;
  }

  jump(run: Timed): void {
    // A turn takes any time, so an undo has no place in the music to go back to.
    if (this.turnBased && run === this.#run) return;
    this.#cut();
    this.#lost = true;
    // A new run gives another try to the files that failed.
    if (run === this.#run) return;
    for (const [key, { settled, buffer }] of this.#loaded) {
      if (settled && !buffer) this.#loaded.delete(key);
    }
  }

  update(volume: number, held: boolean): void {
    const { context } = this.speaker, cue = this.#cue, level = clampVolume(volume);
    this.#held = held;
    // It loads while sound is still locked, but not for a player who has turned it off.
    const loaded = cue && level > 0 && !held && !this.#lost ? this.#load(cue.piece) : undefined;
    this.#loading = loaded?.settled === false;
    if (!context || held || level === 0 || this.#lost) return this.#cut();
    this.speaker.attempt(() => this.#play(context, level, loaded));
  }

  #play(context: AudioContext, level: number, loaded: Loaded | undefined): void {
    (this.#channel ??= new Channel(context, level)).volume = level;
    const old = this.#voice, cue = this.#cue;
    // The old track plays on until there is something to fade to.
    if (old?.cue === cue || this.#loading) return;
    const fade = Math.max(DECLICK_SECONDS, old ? (cue ?? old.cue).piece.fade : 0);
    old?.exit.gain.setValueCurveAtTime(fadeIn().reverse(), context.currentTime, fade);
    old?.source.stop(context.currentTime + fade);
    this.#voice = loaded?.buffer && this.#start(cue!, loaded.buffer, fade, !!old);
  }

  #start(cue: Cue, buffer: AudioBuffer, fade: number, crossing: boolean): Voice | undefined {
    const { context } = this.#channel!, now = context.currentTime, seconds = this.#seconds;
    const { volume, loop, loopStart = 0, loopEnd = Infinity } = cue.piece;
    // Loop points between samples would be heard as a faint tick.
    const onSample = (time: number): number =>
      Math.round(time * buffer.sampleRate) / buffer.sampleRate;
    const start = onSample(loopStart), end = Math.min(onSample(loopEnd), buffer.duration);
    if (!loop && seconds >= buffer.duration) return undefined;
    const source = new AudioBufferSourceNode(context, {
      buffer,
      loop,
      loopStart: start,
      loopEnd: end,
    });
    // Each fade has a node of its own, so that a track can leave while it is still coming in.
    const entry = new GainNode(context), exit = new GainNode(context);
    if (crossing || seconds > 0) entry.gain.setValueCurveAtTime(fadeIn(), now, fade);
    const level = new GainNode(context, { gain: volume });
    this.#channel!.add(source, source.connect(level).connect(entry).connect(exit));
    source.start(
      now,
      onSample(loop && seconds >= end ? start + (seconds - start) % (end - start) : seconds),
    );
    return { cue, source, exit, origin: now - seconds };
  }

  /** Silences the music, and notes where it was. */
  #cut(): void {
    const voice = this.#voice, channel = this.#channel;
    if (voice && voice.cue === this.#cue) {
      this.#seconds = channel!.context.currentTime - voice.origin;
    }
    this.#voice = undefined;
    this.speaker.attempt(() => channel?.cut());
  }

  #load(piece: Piece): Loaded {
    const all = this.#loaded, known = all.get(piece.key), loaded = known ?? { settled: false };
    all.delete(piece.key);
    all.set(piece.key, loaded);
    if (known) return known;
    if (all.size > KEPT_TRACKS) all.delete(all.keys().next().value!);
    piece.load(this.speaker.context?.sampleRate ?? USUAL_SAMPLE_RATE)
      .then((buffer) => Object.assign(loaded, { settled: true, buffer }), (error) => {
        loaded.settled = true;
        this.speaker.warn(error);
      });
    return loaded;
  }
}
