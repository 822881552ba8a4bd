import type { Clock } from "../clock.ts";
import type { Socket } from "../socket.ts";
import type { Refusal, RelayMessage } from "../protocol.ts";
import { Refused } from "./limits.ts";

/** While this much waits to leave, nothing more is sent: the client is brought up to date later. */
const MAX_BUFFERED = 65_536;
const BURST_SECONDS = 3;
/** A long message takes longer to read, so it counts as one for each of these. */
const BYTES_A_COUNT = 1000;
const PING_MS = 2000;
/** A client that takes this long to say hello, or to answer a ping, has gone. */
export const ANSWER_MS = 15_000;

/** One client, as the relay sees it. */
export class Peer {
  /** From 1. A spectator has none. */
  seat: number | undefined;
  roundTrip: number | undefined;
  /** How much it has been told, so that a slow reader costs a few numbers and no queue. */
  readonly told = { room: -1, entries: 0, progress: -1, desync: false };
  #closed = false;
  #allowance = Infinity;
  #countedAt: number;
  #pingedAt = -Infinity;
  /** When the ping that is unanswered fell due, which is before it was sent if the socket was full. */
  #owedSince = Infinity;
  #awaitsPong = false;

  constructor(
    private readonly socket: Socket,
    private readonly clock: Clock,
    private readonly onClose: () => void,
  ) {
    this.#countedAt = clock.now();
  }

  get closed(): boolean {
    return this.#closed;
  }

  get writable(): boolean {
    return !this.#closed && this.socket.bufferedAmount < MAX_BUFFERED;
  }

  /** Whether its last ping has gone unanswered for too long. */
  get silent(): boolean {
    return this.clock.now() - this.#owedSince > ANSWER_MS;
  }

  /** Takes a message, or its JSON. */
  send(message: RelayMessage | string): void {
    if (this.#closed) return;
    try {
      this.socket.send(typeof message === "string" ? message : JSON.stringify(message));
    } catch {
      // A socket that is closing may throw. Its close event follows.
    }
  }

  /** Counts one message against the rate, with a token bucket. */
  count(length: number, perSecond: number): void {
    const now = this.clock.now(), earned = (now - this.#countedAt) * perSecond / 1000;
    this.#countedAt = now;
    this.#allowance = Math.min(perSecond * BURST_SECONDS, this.#allowance + earned) -
      Math.max(1, length / BYTES_A_COUNT);
    if (this.#allowance >= 0) return;
    throw new Refused(
      "too-fast",
      `This relay takes at most ${perSecond} messages, or kilobytes, a second`,
    );
  }

  /** Pings, if it is time to. The relay asks and the client answers, as a hidden tab's timers sleep. */
  ping(roundTrips: () => (number | null)[]): void {
    const now = this.clock.now(), interval = this.roundTrip === undefined ? 0 : PING_MS;
    if (this.#awaitsPong || now - this.#pingedAt < interval) return;
    this.#owedSince = Math.min(this.#owedSince, now);
    if (!this.writable) return;
    this.#awaitsPong = true;
    this.#pingedAt = now;
    this.send(["ping", roundTrips()]);
  }

  pong(): void {
    if (!this.#awaitsPong) return;
    const isFirst = this.roundTrip === undefined;
    this.#awaitsPong = false;
    this.#owedSince = Infinity;
    this.roundTrip = Math.round(this.clock.now() - this.#pingedAt);
    // The next ping carries the figure, and a newcomer should not wait for that.
    if (isFirst) this.#pingedAt = -Infinity;
  }

  refuse(code: Refusal, message: string): void {
    this.send(["refused", code, message]);
    this.close();
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.socket.close();
    this.onClose();
  }
}
