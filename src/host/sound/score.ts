// Reads the notation of `tune`. docs/sound.md describes it.
import { checkKeys, describe, unknownName } from "../../core/describe.ts";
import type { Tone } from "./audio.ts";
import { checkRange } from "./checks.ts";

/** One instrument's part in a tune. */
export interface TuneVoice {
  /**
   * A word for each step: a note (`C4`, `F#3`, `Bb5`), a chord (`C4+E4+G4`), `-` to hold the last,
   * or `.` to rest. `|` marks a bar, and takes no time.
   */
  readonly notes: string;
  /** The default is `"square"`. For `"noise"`, a note is the pitch that it is filtered below. */
  readonly wave?: Tone["wave"];
  /** From 0 to 1. The default is 0.5. */
  readonly volume?: number;
  /** The seconds in which a note dies away. Without it, a note keeps its level. */
  readonly decay?: number;
}

export interface Note {
  readonly hertz: number;
  readonly step: number;
  steps: number;
}

export interface VoicePart extends Required<Omit<TuneVoice, "notes">> {
  readonly notes: readonly Note[];
  readonly steps: number;
}

export interface Score {
  readonly parts: readonly VoicePart[];
  readonly steps: number;
  readonly stepSeconds: number;
}

const WAVES = ["sine", "square", "triangle", "sawtooth", "noise"];
const MAX_VOICES = 16;
const MAX_CHORD = 6;
const MAX_SECONDS = 300;

/** The pitch of a note's name, with A4 at 440 Hz. */
function hertzOf(name: string): number | undefined {
  const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(name) ?? [];
  if (!letter) return undefined;
  const semitone = "C D EF G A B".indexOf(letter) + (accidental === "#" ? 1 : accidental ? -1 : 0);
  return 440 * 2 ** (Number(octave) - 4 + (semitone - 9) / 12);
}

function readPart(voice: TuneVoice, index: number): VoicePart {
  const name = `Voice ${index + 1} of a tune`;
  if (typeof voice?.notes !== "string") throw new TypeError(`${name} needs notes, such as "C4 E4"`);
  checkKeys("voice option", voice, ["notes", "wave", "volume", "decay"]);
  const { wave = "square", volume = 0.5, decay = Infinity } = voice;
  if (!WAVES.includes(wave)) throw unknownName("wave", wave, WAVES);
  checkRange(`${name}: volume`, volume, 0, 1);
  checkRange(`${name}: decay`, decay, 0.001, Infinity);
  const notes: Note[] = [], bars = voice.notes.split("|").map((bar) => bar.match(/\S+/g) ?? []);
  let sounding: Note[] = [], step = 0;
  for (const [bar, words] of bars.filter((words) => words.length > 0).entries()) {
    for (const [place, word] of words.entries()) {
      const refuse = (cause: string): never => {
        throw new Error(`${name}, bar ${bar + 1}, step ${place + 1}: ${describe(word)} ${cause}`);
      };
      if (word === "-") {
        if (step === 0) refuse("has no note to hold");
        for (const note of sounding) note.steps++;
      } else {
        const chord = word === "." ? [] : word.split("+");
        if (chord.length > MAX_CHORD) refuse(`has more than ${MAX_CHORD} notes`);
        sounding = chord.map((each) => ({
          hertz: hertzOf(each) ?? refuse("is not a note: write C4, F#3, Bb5, C4+E4, - or ."),
          step,
          steps: 1,
        }));
        notes.push(...sounding);
      }
      step++;
    }
  }
  if (step === 0) throw new Error(`${name} has no notes`);
  return { notes, steps: step, wave, volume, decay };
}

export function readScore(
  voices: readonly TuneVoice[],
  tempo: number,
  stepsPerBeat: number,
): Score {
  checkRange("The tempo of a tune", tempo, 10, 600);
  checkRange("The stepsPerBeat of a tune", stepsPerBeat, 1, 12);
  if (!Array.isArray(voices) || voices.length < 1 || voices.length > MAX_VOICES) {
    throw new RangeError(`A tune needs a list of 1 to ${MAX_VOICES} voices`);
  }
  const parts = voices.map(readPart), steps = Math.max(...parts.map((part) => part.steps));
  const stepSeconds = 60 / tempo / stepsPerBeat;
  if (steps * stepSeconds > MAX_SECONDS) {
    throw new RangeError(
      `A tune lasts ${MAX_SECONDS} s at most, not ${Math.ceil(steps * stepSeconds)} s`,
    );
  }
  // It is nearly always a miscounted bar.
  const odd = parts.findIndex((part) => steps % part.steps !== 0);
  if (odd >= 0) {
    throw new Error(
      `Voice ${odd + 1} of a tune has ${
        parts[odd].steps
      } steps, which do not divide the ${steps} of the longest`,
    );
  }
  return { parts, steps, stepSeconds };
}
