// A page that records every sample that its games send to the speakers.
import { defineGame, musicFile, soundFile, type Track, tune } from "@quadrille/core";

export { mount } from "@quadrille/core";
export { play } from "@quadrille/core/shell";

export const RATE = 48000;

/** A stereo WAV file of 32-bit floats. */
function wave(seconds: number, sample: (time: number) => [number, number]) {
  const data = new Float32Array(seconds * RATE * 2), bytes = data.byteLength;
  for (let i = 0; i < data.length; i += 2) data.set(sample(i / 2 / RATE), i);
  const format = Uint32Array.of(16, 0x20003, RATE, RATE * 8, 0x200008);
  const size = (count: number) => Uint32Array.of(count);
  const parts = ["RIFF", size(36 + bytes), "WAVEfmt ", format, "data", size(bytes), data];
  return new URL(URL.createObjectURL(new Blob(parts)));
}

export const tracks: Record<string, Track> = {
  // An intro, a loop of 40 whole waves, and silent padding.
  looped: musicFile(
    wave(0.25, (time) => [time < 0.2 ? Math.cos(time * 800 * Math.PI) / 2 : 0, +(time < 0.1) / 2]),
    { loopStart: 0.1, loopEnd: 0.2 },
  ),
  left: musicFile(wave(0.1, () => [0.5, 0])),
  right: musicFile(wave(0.1, () => [0, 0.5]), { fade: 0.25 }),
  broken: musicFile(new URL("data:audio/ogg,nonsense")),
  theme: tune({ tempo: 120, voices: [{ notes: "C4 E4 G4 E4" }, { notes: "C3 -", wave: "sine" }] }),
};
const LONG = soundFile(wave(20, () => [0, 0.25]));

export const wanted = { track: "", sound: false, win: false };

export const game = defineGame({
  name: "concert",
  field: { width: 20, height: 12 },
  systems: [(world) => void (wanted.win && world.end("won"))],
  music: (world) => world.status === "playing" && tracks[wanted.track],
  feedback(world, effects) {
    if (wanted.sound || world.status === "won") effects.play(LONG);
    wanted.sound = false;
  },
});

export const tape = { left: [] as number[], right: [] as number[] };
export const erase = () => void (tape.left.length = tape.right.length = 0);
/** The loudest sample of the last 50 ms on one side, or NaN if the tape is shorter. */
export const peak = (side: "left" | "right") =>
  tape[side].length < RATE / 20 ? NaN : Math.max(...tape[side].slice(-RATE / 20).map(Math.abs));

/** Makes the next game's context one whose destination is the tape. */
export async function record() {
  const context = new AudioContext({ sampleRate: RATE });
  const source = `registerProcessor("tape", class extends AudioWorkletProcessor {
    process([[left = new Float32Array(128), right = left]]) {
      this.port.postMessage([left, right]);
      return true;
    }
  })`;
  await context.audioWorklet.addModule(
    URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
  );
  const node = new AudioWorkletNode(context, "tape");
  node.port.onmessage = ({ data }) => (tape.left.push(...data[0]), tape.right.push(...data[1]));
  node.connect(context.destination);
  Object.defineProperty(context, "destination", { value: node });
  Object.assign(globalThis, {
    AudioContext: function () {
      return context;
    },
  });
  return context;
}
