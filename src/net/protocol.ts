// What a client and a relay say to each other: each message is one JSON array, as text.
// A round is one playing of the game, from its count-in. A room's rounds count from 1.

/** A relay refuses a client that speaks another. */
export const PROTOCOL = 1;

/** The longest text that a `check` may carry. */
export const MAX_CHECKSUMS_LENGTH = 4096;

/**
 * `[action, 0]` is a press, `[action, 1]` a release, `[action, 2, value]` an axis and
 * `[action, 3, x, y]` a point in units. `action` counts among those that the seat may work, so a
 * seat has no way to name another's.
 */
export type WireEvent = readonly number[];

/** What a seat did in a tick. With `null`, it has gone quiet, and all that it held is let go. */
export type Entry = readonly [tick: number, seat: number, events: readonly WireEvent[] | null];

/** What the first to come decides for a room. */
export interface Terms {
  /** As JSON. The relay only compares it. */
  readonly settings: string;
  readonly seats: number;
  readonly turnBased: boolean;
}

export interface Hello {
  readonly protocol: number;
  readonly game: string;
  readonly version: number;
  /** A hash of the rest that must agree: the engine's revision, and the actions with their owners. */
  readonly build: string;
  /** The settings that the client insists on, or `null` to take the room's. */
  readonly settings: string | null;
  /** How to make the room if there is none, or `null` to be refused then. */
  readonly create: Terms | null;
  readonly name: string;
  readonly role: "player" | "spectator" | "either";
  /** Claims a seat back. */
  readonly secret: string | null;
  /** How much of a round's log the client has already. */
  readonly resume: readonly [round: number, seed: number, entries: number] | null;
}

export type ClientMessage =
  | readonly ["hello", Hello]
  /** The seat wants another round after `round`, which is 0 before the first. */
  | readonly ["ready", round: number, ready: boolean]
  /** The seat will send nothing more for the ticks up to `reached`. */
  | readonly [
    "input",
    round: number,
    reached: number,
    inputs: readonly (readonly [tick: number, events: readonly WireEvent[]])[],
  ]
  /** The relay only compares `checksums`. */
  | readonly ["check", round: number, tick: number, checksums: string]
  /** The seat lets go of all that it holds, and is not waited for until its next `input`. */
  | readonly ["away"]
  | readonly ["pong"]
  | readonly ["leave"];

export interface Welcome {
  /** From 1, or `null` for a spectator. */
  readonly seat: number | null;
  readonly secret: string | null;
  /** The round, and its final tick, when this player first took the seat. */
  readonly since: readonly [round: number, tick: number] | null;
  readonly terms: Terms;
  /** The most ticks that an input may be past the final one. */
  readonly ticksAhead: number;
}

export interface RoomState {
  readonly players: readonly (
    | { readonly name: string; readonly present: boolean; readonly ready: boolean }
    | null
  )[];
  readonly spectators: number;
  /** 0 until play starts, and one more for each rematch. */
  readonly round: number;
  readonly seed: number;
  /** Milliseconds until the round's first tick. */
  readonly startsIn: number;
}

export interface Desync {
  readonly tick: number;
  /** -1 if there was no such tick. */
  readonly lastAgreed: number;
  readonly checksums: readonly [string, string];
}

/** Why a relay has turned a client away. */
export type Refusal =
  | "bad-message"
  | "other-game"
  | "other-version"
  | "other-settings"
  | "no-room"
  | "room-full"
  | "relay-full"
  | "seat-lost"
  | "too-large"
  | "too-fast"
  | "too-far-ahead"
  | "too-long"
  | "idle"
  | "relay-stopped";

export type RelayMessage =
  | readonly ["welcome", Welcome]
  | readonly ["room", RoomState]
  | readonly ["entries", readonly Entry[]]
  /** No entry will come for a tick up to this. `reached` has each seat's, or `null` if it is away. */
  | readonly ["final", tick: number, reached: readonly (number | null)[]]
  | readonly ["desync", Desync]
  /** Each seat's round trip in milliseconds. It is answered with a pong. */
  | readonly ["ping", roundTrips: readonly (number | null)[]]
  | readonly ["refused", code: Refusal, message: string];
