// A room as the views see it, and what can be done in it.
import type { ReadonlySignal } from "@preact/signals";
import type { MatchPlayer, MatchState } from "../../net/client/match_state.ts";
import type { Wording } from "../cabinet/wording.ts";

/** Why a match cannot go on, in the player's words. */
export interface Trouble {
  readonly title: string;
  readonly text: string;
  /** Whether joining again may help. */
  readonly mayRetry: boolean;
}

export interface RoomStatus {
  readonly state: MatchState;
  readonly connected: boolean;
  readonly catchingUp: boolean;
  /** From 1. A spectator has none. */
  readonly seat: number | undefined;
  readonly players: readonly (MatchPlayer | undefined)[];
  readonly spectators: number;
  readonly trouble: Trouble | undefined;
}

export interface Room {
  readonly link: string;
  readonly status: ReadonlySignal<RoomStatus>;
  /** What is played here, in words. */
  readonly detail: ReadonlySignal<string>;
  /** What has become of the finished match's replay, in words. */
  readonly kept: ReadonlySignal<string>;
  /** The milliseconds left of the count-in. */
  readonly startsIn: number;
  /** Whether any of the match has been played for good. */
  readonly hasReplay: boolean;
  /** Asks to start, to restart, or for a rematch. */
  setReady(ready: boolean): void;
  /** Tells the others a new name. It does nothing once play has begun. */
  rename(name: string): void;
  /** Comes in again: after a refusal, or for a seat that has come free. */
  rejoin(): void;
  replay(): string;
  /** Puts the replay in the library, unless it is there. */
  keepReplay(): Promise<void>;
}

export function nameOf(player: MatchPlayer | undefined, seat: number, word: Wording): string {
  return player?.name || word("seatPlayer", { seat });
}
