import { checkInteger, checkKeys } from "../../core/describe.ts";
import type { Refusal } from "../protocol.ts";

/** What a relay allows. A client that passes a limit is told which, and the others play on. */
export interface RelayLimits {
  /** The size of one message. The first holds the game's settings. */
  readonly messageBytes: number;
  /** A client's messages in a second, where each kilobyte counts as one. It may save up three seconds' worth. */
  readonly messagesPerSecond: number;
  /** How far an input may be past the final tick. */
  readonly ticksAhead: number;
  /** The players in a room. */
  readonly seats: number;
  /** The spectators in a room. */
  readonly spectators: number;
  /** The rooms on the relay. */
  readonly rooms: number;
  /** The clients on the relay, with those that have yet to say who they are. */
  readonly connections: number;
  /** One seat's inputs in one match, which the relay keeps for those who come late. */
  readonly inputBytes: number;
  /** What all rooms keep together. Past it, the room that keeps the most is closed. */
  readonly storedBytes: number;
  /** A match's length. */
  readonly matchSeconds: number;
  /** How long a room stays open when nobody joins, gets ready or presses anything. */
  readonly idleSeconds: number;
  /** How long a seat is kept from newcomers after its player drops, and a room after all do. */
  readonly returnSeconds: number;
}

export const DEFAULT_LIMITS: RelayLimits = {
  messageBytes: 65_536,
  messagesPerSecond: 300,
  ticksAhead: 300,
  seats: 4,
  spectators: 16,
  rooms: 1000,
  connections: 5000,
  inputBytes: 4_000_000,
  storedBytes: 256_000_000,
  matchSeconds: 7200,
  idleSeconds: 1800,
  returnSeconds: 120,
};

export function resolveLimits(chosen: Partial<RelayLimits> = {}): RelayLimits {
  checkKeys("relay limit", chosen, Object.keys(DEFAULT_LIMITS));
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as (keyof RelayLimits)[]) {
    const least = name === "spectators" ? 0 : 1;
    limits[name] = checkInteger(`The limit ${name}`, chosen[name] ?? limits[name], least, 2 ** 40);
  }
  return limits;
}

/** Thrown while a client's message is handled, to turn that client away. */
export class Refused extends Error {
  constructor(readonly code: Refusal, message: string) {
    super(message);
  }
}
