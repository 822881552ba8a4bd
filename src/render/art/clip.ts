/** The orders in which frames can play, as Aseprite numbers them. */
export const CLIP_DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"] as const;

/** An animation with its timing, as plain data for `animateClip`. */
export interface Clip {
  /** The sprite whose frames it shows. */
  readonly name: string;
  /** How long each frame shows, in milliseconds. */
  readonly durations: readonly number[];
  /** The default is `"forward"`. A ping-pong shows the frame at each turn once. */
  readonly direction?: "forward" | "reverse" | "pingpong" | "pingpong_reverse";
  /** How many times it plays, each way of a ping-pong counting as one. The default, 0, is for ever. */
  readonly plays?: number;
}
