import { messageOf } from "../../core/describe.ts";
import type { Sound, SoundFile, Tone } from "./audio.ts";
import { Channel, clampVolume, HEADROOM } from "./channel.ts";
import { loadSound } from "./recordings.ts";

/** A sound is dropped if it began this recently: a hundred at once are only louder. */
const MIN_GAP_SECONDS = 0.03;
/** A context takes a moment to start. The sounds of the key that started it wait this long. */
const WAKING_MS = 500;
/** A file that has failed is left alone for this long. */
const RETRY_MS = 30_000;

/** A file that is sounding, or is loading in order to. */
interface Playing {
  readonly sound: SoundFile;
  /** Where in the file it starts, in seconds. */
  readonly offset: number;
  /** The context's time when it started. */
  started?: number;
}

/** A mount's audio context, and the sounds that it plays. */
export class Speaker {
  #context: AudioContext | undefined;
  #channel: Channel | undefined;
  #volume = 1;
  #unlocked = -Infinity;
  #destroyed = false;
  #hasWarned = false;
  #noise: AudioBuffer | undefined;
  #held: Playing[] = [];
  #lastStart = new WeakMap<Sound, number>();
  readonly #playing = new Set<Playing>();
  /** When each file last failed, by its address. */
  readonly #failures = new Map<string, number>();

  constructor(readonly warn: (warning: Error) => void) {}

  /** The context, unless sound is locked: stale sounds must not pile up in it. */
  get context(): AudioContext | undefined {
    const awake = this.#context?.state === "running" ||
      performance.now() - this.#unlocked < WAKING_MS;
    return awake ? this.#context : undefined;
  }

  set volume(volume: number) {
    this.#volume = clampVolume(volume);
    this.attempt(() => this.#channel && (this.#channel.volume = this.#volume));
  }

  /** Whatever Web Audio throws costs the sound, and not the game. It is told only once. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (cause) {
      if (this.#hasWarned) return;
      this.#hasWarned = true;
      this.warn(new Error(`Sound cannot be played: ${messageOf(cause)}`, { cause }));
    }
  }

  /** Call this from a key press or a tap: browsers keep sound off until there is one. */
  unlock(): void {
    if (this.#destroyed || typeof AudioContext === "undefined") return;
    this.attempt(() => {
      const context = this.#context ??= new AudioContext();
      this.#channel ??= new Channel(context, this.#volume);
      // A phone call interrupts a context, which may then be left suspended.
      context.onstatechange = () => this.wake();
    });
    this.#unlocked = performance.now();
    this.wake();
  }

  /** Starts a context that the system has suspended or interrupted, if it may. */
  wake(): void {
    if (this.#context?.state === "running") return;
    this.attempt(() => this.#context?.resume().catch(() => {}));
  }

  play(sound: Sound): void {
    const { context } = this;
    if (!context || !this.#volume || document.hidden) {
      // It is then ready for the first time that it can be heard.
      if ("file" in sound) this.#load(sound, false);
      return;
    }
    if (context.currentTime - (this.#lastStart.get(sound) ?? -1) < MIN_GAP_SECONDS) return;
    this.#lastStart.set(sound, context.currentTime);
    if ("file" in sound) this.#playFile({ sound, offset: 0 });
    else this.attempt(() => this.#playTone(context, sound));
  }

  /** Silences what is sounding. Files keep their place; tones are too short to need it. */
  pause(): void {
    const now = this.#context?.currentTime ?? 0, held = this.#held;
    for (const { sound, offset, started = now } of this.#playing) {
      held.push({ sound, offset: offset + now - started });
    }
    this.stop();
    this.#held = held;
  }

  resume(): void {
    while (this.#held.length > 0) this.#playFile(this.#held.pop()!);
  }

  stop(): void {
    this.attempt(() => this.#channel?.cut());
    this.#playing.clear();
    this.#held = [];
    this.#lastStart = new WeakMap();
  }

  destroy(): void {
    this.stop();
    this.attempt(() => this.#context?.close().catch(() => {}));
    this.#context = this.#channel = undefined;
    this.#destroyed = true;
  }

  #playTone(context: AudioContext, sound: Tone): void {
    const { notes, seconds = 0.08, wave = "square", slide = 1, volume = 0.5 } = sound;
    notes.forEach((pitch, index) => {
      if (pitch <= 0 || volume <= 0) return;
      const start = context.currentTime + index * seconds, end = start + seconds;
      const source = wave === "noise"
        ? new AudioBufferSourceNode(context, {
          buffer: this.#noise ??= createNoise(context),
          loop: true,
        })
        : new OscillatorNode(context, { type: wave });
      const tone = source instanceof OscillatorNode
        ? source
        : source.connect(new BiquadFilterNode(context)) as BiquadFilterNode;
      tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch * slide, end);
      const envelope = new GainNode(context);
      envelope.gain.setValueAtTime(volume * HEADROOM, start).linearRampToValueAtTime(0, end);
      this.#channel!.add(source, tone.connect(envelope));
      source.start(start);
      source.stop(end);
    });
  }

  async #playFile(playing: Playing): Promise<void> {
    const { sound, offset } = playing, all = this.#playing.add(playing);
    const buffer = await this.#load(sound, true), context = this.#context!;
    if (!buffer || !all.has(playing) || offset >= buffer.duration) return void all.delete(playing);
    this.attempt(() => {
      const source = new AudioBufferSourceNode(context, { buffer });
      this.#channel!.add(
        source,
        source.connect(new GainNode(context, { gain: sound.volume ?? 1 })),
      );
      source.addEventListener("ended", () => all.delete(playing));
      playing.started = context.currentTime;
      source.start(0, offset);
    });
  }

  /** A failure is told only when the sound is `missed`, and then once until it is tried again. */
  async #load({ file }: SoundFile, missed: boolean): Promise<AudioBuffer | undefined> {
    const key = `${missed} ${file}`;
    const hasFailed = (): boolean =>
      performance.now() - (this.#failures.get(key) ?? -Infinity) < RETRY_MS;
    try {
      return hasFailed() ? undefined : await loadSound(file);
    } catch (error) {
      if (missed && !hasFailed()) this.warn(error as Error);
      this.#failures.set(key, performance.now());
    }
  }
}

function createNoise(context: AudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  return buffer;
}
