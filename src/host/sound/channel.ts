/** Full volume for one voice, leaving room for several at once. */
export const HEADROOM = 0.25;
/** Long enough that a cut or a change of volume makes no click. */
const RAMP_SECONDS = 0.02;

/** A volume from 0 to 1. What is not a number is silence. */
export function clampVolume(volume: number): number {
  return volume > 0 ? Math.min(volume, 1) : 0;
}

/** Sources that share a volume, and can be cut off together. */
export class Channel {
  readonly #output: GainNode;
  readonly #sources = new Set<AudioScheduledSourceNode>();
  #input: GainNode | undefined;

  constructor(readonly context: BaseAudioContext, private level: number) {
    this.#output = new GainNode(context, { gain: level });
    this.#output.connect(context.destination);
  }

  set volume(level: number) {
    if (level !== this.level) this.#ramp(this.#output, this.level, this.level = level);
  }

  /** Takes in a source, whose sound comes out of `last`. The caller starts it. */
  add(source: AudioScheduledSourceNode, last: AudioNode): void {
    if (!this.#input) (this.#input = new GainNode(this.context)).connect(this.#output);
    last.connect(this.#input);
    this.#sources.add(source);
    source.onended = () => this.#sources.delete(source);
  }

  /** Stops every source, and those that have yet to start. */
  cut(): void {
    if (!this.#input) return;
    this.#ramp(this.#input, 1, 0);
    this.#input = undefined;
    for (const source of this.#sources) {
      this.#sources.delete(source);
      source.stop(this.context.currentTime + RAMP_SECONDS);
    }
  }

  #ramp({ gain }: GainNode, from: number, to: number): void {
    const now = this.context.currentTime;
    gain.cancelScheduledValues(now).setValueAtTime(from, now)
      .linearRampToValueAtTime(to, now + RAMP_SECONDS);
  }
}
