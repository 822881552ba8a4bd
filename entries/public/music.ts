export type { TuneVoice } from "../../src/host/sound/score.ts";
export type { Track } from "../../src/host/sound/track.ts";
export {
  musicFile,
  type MusicFileOptions,
  soundFile,
  type TrackOptions,
  tune,
  type TuneOptions,
} from "../../src/host/sound/tracks.ts";
