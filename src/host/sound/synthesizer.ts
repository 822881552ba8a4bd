import { HEADROOM } from "./channel.ts";
import type { Score, VoicePart } from "./score.ts";

const ATTACK_SECONDS = 0.003;
/** A note ends inside its last step, so the tune ends in silence and its loop has no click. */
const RELEASE_SECONDS = 0.02;
/** The level at which a note has died away. */
const FAINT = 0.01;
const INAUDIBLE = 1e-5;
/** Rendering gives way to the game after this long. */
const SLICE_MS = 6;

/** Rounds off a wave's jump at phase 0 (polyBLEP), which would otherwise alias. */
function rounding(phase: number, advance: number): number {
  if (phase < advance) return -((1 - phase / advance) ** 2);
  return phase > 1 - advance ? (1 - (1 - phase) / advance) ** 2 : 0;
}

/** Adds one note to `out`, which is as long as the note. */
function addNote(out: Float32Array, hertz: number, part: VoicePart, rate: number): void {
  const { wave, volume, decay } = part, advance = hertz / rate;
  if (advance >= 0.5 && wave !== "noise") return;
  const attack = ATTACK_SECONDS * rate, release = Math.min(RELEASE_SECONDS * rate, out.length / 2);
  const fall = FAINT ** (1 / (decay * rate)), follow = 1 - Math.exp(-2 * Math.PI * advance);
  // A low-pass filter takes away loudness, and this puts it back.
  const boost = Math.sqrt((2 - follow) / follow);
  let level = volume * HEADROOM, phase = 0, noise = 0;
  for (let i = 0; i < out.length && level > INAUDIBLE; i++) {
    let value: number;
    if (wave === "sine") value = Math.sin(2 * Math.PI * phase);
    else if (wave === "triangle") value = 4 * Math.abs(phase - 0.5) - 1;
    else if (wave === "sawtooth") value = 2 * phase - 1 - rounding(phase, advance);
    else if (wave === "noise") value = boost * (noise += follow * (Math.random() * 2 - 1 - noise));
    else {
      const half = phase < 0.5 ? phase + 0.5 : phase - 0.5;
      value = (phase < 0.5 ? 1 : -1) + rounding(phase, advance) - rounding(half, advance);
    }
    out[i] += value * level * Math.min(1, i / attack, (out.length - 1 - i) / release);
    level *= fall;
    if ((phase += advance) >= 1) phase--;
  }
}

/** A score's samples, in one channel. */
export async function renderScore(
  { parts, steps, stepSeconds }: Score,
  rate: number,
): Promise<Float32Array<ArrayBuffer>> {
  const at = (step: number): number => Math.round(step * stepSeconds * rate);
  const samples = new Float32Array(at(steps));
  let sliceStart = performance.now();
  for (const part of parts) {
    for (let from = 0; from < steps; from += part.steps) {
      for (const { hertz, step, steps } of part.notes) {
        addNote(samples.subarray(at(from + step), at(from + step + steps)), hertz, part, rate);
        if (performance.now() - sliceStart < SLICE_MS) continue;
        await new Promise((resolve) => setTimeout(resolve));
        sliceStart = performance.now();
      }
    }
  }
  // Many loud voices are turned down together, so that they do not clip.
  let peak = 1;
  for (let i = 0; i < samples.length; i++) peak = Math.max(peak, Math.abs(samples[i]));
  return peak > 1 ? samples.map((sample) => sample / peak) : samples;
}
