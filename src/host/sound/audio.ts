/** A short synthesized sound. */
export interface Tone {
  /** Pitches in hertz, played in turn. 0 is a rest. */
  readonly notes: readonly number[];
  /** The length of each note. The default is 0.08. */
  readonly seconds?: number;
  /** The default is `"square"`. For `"noise"`, a note is the pitch that it is filtered below. */
  readonly wave?: "sine" | "square" | "triangle" | "sawtooth" | "noise";
  /** Each note slides to this multiple of its pitch. */
  readonly slide?: number;
  /** From 0 to 1. The default is 0.5. */
  readonly volume?: number;
}

/** A recording, in any format that browsers play. It is fetched when it is first played. */
export interface SoundFile {
  /** Such as `new URL("./jump.wav", import.meta.url)`. */
  readonly file: URL;
  /** From 0 to 1. The default is 1. */
  readonly volume?: number;
}

/** What `effects.play` takes. Keep each in a constant. */
export type Sound = Tone | SoundFile;

/** Full volume for one voice, leaving room for several at once. */
const HEADROOM = 0.25;
/** A sound is dropped if it began this recently: a hundred at once are only louder. */
const MIN_GAP_SECONDS = 0.03;

export class Speaker {
  muted = false;
  #context: AudioContext | undefined;
  #noise: AudioBuffer | undefined;
  readonly #lastStart = new WeakMap<Sound, number>();

  readonly #recordings = new Map<string, Promise<AudioBuffer | void>>();

  constructor(private readonly fail: (error: Error) => void) {}

  /** Call this from a key press or a tap: browsers keep sound off until there is one. */
  unlock(): void {
    if (this.muted || typeof AudioContext === "undefined") return;
    this.#context ??= new AudioContext();
    if (this.#context.state === "suspended") this.#context.resume().catch(() => {});
  }

  /** Does nothing while sound is locked, so that stale sounds do not pile up. */
  play(sound: Sound): void {
    const context = this.#context;
    if (this.muted || context?.state !== "running") return;
    if (context.currentTime - (this.#lastStart.get(sound) ?? -1) < MIN_GAP_SECONDS) return;
    this.#lastStart.set(sound, context.currentTime);
    if ("file" in sound) return void this.#playFile(context, sound);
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
      tone.connect(envelope).connect(context.destination);
      source.start(start);
      source.stop(end);
    });
  }

  async #playFile(context: AudioContext, { file, volume = 1 }: SoundFile): Promise<void> {
    const key = `${file}`;
    if (!this.#recordings.has(key)) {
      const decoded = fetch(file).then((response) => response.arrayBuffer()).then((bytes) =>
        context.decodeAudioData(bytes)
      );
      this.#recordings.set(
        key,
        decoded.catch((error) =>
          this.fail(new Error(`The sound ${key.slice(0, 80)} cannot be played: ${error.message}`))
        ),
      );
    }
    const buffer = await this.#recordings.get(key);
    if (!buffer || this.muted || context.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.start();
  }

  destroy(): void {
    this.#context?.close().catch(() => {});
    this.#context = undefined;
  }
}

function createNoise(context: AudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  return buffer;
}
