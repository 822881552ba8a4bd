/**
 * `"waiting"` is for the seats to be filled and ready, `"starting"` is the count-in, and `"over"`
 * comes once the game's end is final. After `"desynced"` there can be a rematch; `"closed"` is the end.
 */
export type MatchState =
  | "connecting"
  | "waiting"
  | "starting"
  | "playing"
  | "over"
  | "desynced"
  | "closed";

/** Someone who has a seat. */
export interface MatchPlayer {
  /** As they gave it, which may be empty. Show it as text. */
  readonly name: string;
  /** False while their connection is down. */
  readonly present: boolean;
  /** Whether they want to start, or to start again. */
  readonly ready: boolean;
  /** Milliseconds to the relay and back, once that is known. */
  readonly roundTrip: number | undefined;
}
