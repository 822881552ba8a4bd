// As much of Web Audio and of a page as it takes to see what is started, where, and when it stops.
export function mockAudio() {
  class Param {
    curve: { values: number[]; seconds: number } | undefined;
    setValueCurveAtTime(values: number[], _: number, seconds: number) {
      this.curve = { values, seconds };
    }
    cancelScheduledValues = () => this;
    setValueAtTime = () => this;
    linearRampToValueAtTime = () => this;
    exponentialRampToValueAtTime = () => this;
  }
  class Node extends EventTarget {
    gain = new Param();
    frequency = new Param();
    buffer?: { duration: number };
    offset = 0;
    stopsAt = Infinity;
    constructor(_context?: unknown, options: { buffer?: { duration: number } } = {}) {
      super();
      this.buffer = options.buffer;
    }
    connect = (next: Node) => next;
    start(_when: number, offset = 0) {
      this.offset = offset;
      audio.started.push(this);
    }
    stop = (when: number) => this.stopsAt = when;
  }
  class Context {
    state = audio.allowed ? "running" : "suspended";
    currentTime = 0;
    sampleRate = 8000;
    onstatechange?: () => void;
    constructor() {
      audio.context = this;
    }
    resume() {
      if (audio.allowed && this.state !== "closed") this.state = "running";
      return Promise.resolve();
    }
    close = () => Promise.resolve(this.state = "closed");
  }
  const page = Object.assign(new EventTarget(), { hidden: false });
  const globals = {
    document: page,
    AudioContext: Context,
    GainNode: Node,
    AudioBufferSourceNode: Node,
    OscillatorNode: class extends Node {},
    // A file's text is its length in seconds.
    OfflineAudioContext: class {
      decodeAudioData(bytes: ArrayBuffer) {
        const duration = Number(new TextDecoder().decode(bytes));
        audio.decoded.push(duration);
        if (duration) return Promise.resolve({ duration, sampleRate: 8000 });
        return Promise.reject(new DOMException("Unable to decode", "EncodingError"));
      }
    },
  };
  const audio = {
    /** Whether the browser lets a context run. */
    allowed: true,
    context: undefined as Context | undefined,
    started: [] as Node[],
    decoded: [] as number[],
    /** What has not been told to stop, as "length@offset". */
    playing: (): string[] =>
      audio.started.filter(({ stopsAt }) => stopsAt === Infinity)
        .map(({ buffer, offset }) => `${buffer!.duration}@${+offset.toFixed(1)}`),
    hide(hidden: boolean) {
      page.hidden = hidden;
      page.dispatchEvent(new Event("visibilitychange"));
    },
    [Symbol.dispose]() {
      for (const name in globals) Reflect.deleteProperty(globalThis, name);
    },
  };
  Object.assign(globalThis, globals);
  return audio;
}
