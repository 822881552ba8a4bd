// What games call to make their music and their recorded sounds.
import { checkKeys, describe } from "../../core/describe.ts";
import { nameOfFile } from "../../core/files.ts";
import type { SoundFile } from "./audio.ts";
import { Cue, type Piece } from "./music_player.ts";
import { decodeFile, loadSound } from "./recordings.ts";
import { readScore, type TuneVoice } from "./score.ts";
import { renderScore } from "./synthesizer.ts";
import type { Track } from "./track.ts";
import { checkRange } from "./checks.ts";

/** What every track can be given. */
export interface TrackOptions {
  /** From 0 to 1. The default is 1. */
  readonly volume?: number;
  /** The seconds that it takes to fade in over another track, or out to silence. The default is 1. */
  readonly fade?: number;
  /** The default is true. A track that does not loop plays once. */
  readonly loop?: boolean;
}

/** Options of {@link musicFile}. */
export interface MusicFileOptions extends TrackOptions {
  /** The second that the loop goes back to. What comes before it is an intro, and plays once. */
  readonly loopStart?: number;
  /** The second at which it goes back. The default is the end of the file. */
  readonly loopEnd?: number;
}

/** Options of {@link tune}. */
export interface TuneOptions extends TrackOptions {
  /** Beats a minute. */
  readonly tempo: number;
  /** How many of a voice's steps make a beat. The default is 2. */
  readonly stepsPerBeat?: number;
  /** They play together. One that is shorter than the longest repeats. */
  readonly voices: readonly TuneVoice[];
}

const MAX_FADE_SECONDS = 60;
const MIN_LOOP_SECONDS = 0.01;

function commonOptions(
  name: string,
  options: TrackOptions,
  others: string[],
): Pick<Piece, "volume" | "fade" | "loop"> {
  const { volume = 1, fade = 1, loop = true } = options;
  checkKeys("track option", options, ["volume", "fade", "loop", ...others]);
  checkRange(`The volume of ${name}`, volume, 0, 1);
  checkRange(`The fade of ${name}`, fade, 0, MAX_FADE_SECONDS);
  return { volume, fade, loop };
}

function checkUrl(caller: string, file: URL): void {
  if (file instanceof URL) return;
  throw new TypeError(
    `${caller} takes a URL, such as new URL("./a.mp3", import.meta.url), not ${describe(file)}`,
  );
}

/** A track from a file, in any format that browsers play. It is fetched when it is first wanted. */
export function musicFile(file: URL, options: MusicFileOptions = {}): Track {
  checkUrl("musicFile", file);
  const name = nameOfFile(file), { loopStart = 0, loopEnd = Infinity } = options;
  const common = commonOptions(name, options, ["loopStart", "loopEnd"]);
  checkRange(`The loopStart of ${name}`, loopStart, 0, Infinity);
  checkRange(`The loopEnd of ${name}`, loopEnd, loopStart + MIN_LOOP_SECONDS, Infinity);
  return new Cue({
    ...common,
    loopStart,
    loopEnd,
    key: JSON.stringify([file, options]),
    async load(sampleRate): Promise<AudioBuffer> {
      const buffer = await decodeFile(file, sampleRate), { duration } = buffer;
      if (!common.loop || loopStart + MIN_LOOP_SECONDS <= duration) return buffer;
      throw new Error(`${name} cannot loop from ${loopStart} s: it lasts ${duration.toFixed(2)} s`);
    },
  });
}

/** A track that is written as notes, such as `"C4 - E4 G4 | C5 . . ."`. It needs no file. */
export function tune(options: TuneOptions): Track {
  const common = commonOptions("a tune", options, ["tempo", "stepsPerBeat", "voices"]);
  const score = readScore(options.voices, options.tempo, options.stepsPerBeat ?? 2);
  return new Cue({
    ...common,
    key: JSON.stringify(options),
    async load(sampleRate): Promise<AudioBuffer> {
      const samples = await renderScore(score, sampleRate);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      return buffer;
    },
  });
}

/** A sound from a file. In a page it loads at once, so it is on time when it is first played. */
export function soundFile(file: URL, { volume = 1 }: Pick<SoundFile, "volume"> = {}): SoundFile {
  checkUrl("soundFile", file);
  checkRange(`The volume of ${nameOfFile(file)}`, volume, 0, 1);
  // A failure is told when the sound is played.
  if (typeof OfflineAudioContext !== "undefined") loadSound(file);
  return { file, volume };
}
