import type { Run } from "../../time/run.ts";
import type { Speaker } from "./speaker.ts";

/** A piece of music, from `musicFile` or `tune`, for a game's `music` to return. */
export interface Track {
  /** The same music, begun at this tick: a seek or a load then finds the exact place in it. */
  since(tick: number): Track;
  /** @internal */
  createPlayer(speaker: Speaker, turnBased: boolean): MusicPlayer;
}

/** What the music reads of a run. */
export type Timed = Pick<Run<unknown>, "world">;

/** Plays one mount's tracks. */
export interface MusicPlayer {
  /** Says which track should be playing, `seconds` after it was last said. */
  follow(track: Track | undefined, run: Timed, seconds: number, jumped: boolean): void;
  /** The run has jumped in time, or is another. The next `follow` says what to play there. */
  jump(run: Timed): void;
  /** While it is `held`, the music is silent and keeps its place. */
  update(volume: number, held: boolean): void;
}
