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

/** A recording, in any format that browsers play. `soundFile` makes one that is fetched early. */
export interface SoundFile {
  /** Such as `new URL("./jump.wav", import.meta.url)`. */
  readonly file: URL;
  /** From 0 to 1. The default is 1. */
  readonly volume?: number;
}

/** What `effects.play` takes. Keep each in a constant. */
export type Sound = Tone | SoundFile;
