import type { ClientMessage, Entry } from "../protocol.ts";
import { EntryLog } from "./entry_log.ts";
import { Refused, type RelayLimits } from "./limits.ts";

/** After the first seat reaches a tick, the others have this long before it is closed without them. */
const GRACE_MS = 150;
/** A seat that says nothing for this long, while the match goes on, lets go of what it holds. */
const SILENCE_MS = 1000;

interface Progress {
  /** The tick that the seat has reported. */
  reached: number;
  /** The tick of its last entry. No later entry goes before it. */
  placed: number;
  heardAt: number;
  bytes: number;
  /** While it is away, no tick waits for it. */
  away: boolean;
}

/**
 * Puts one round's inputs in order, and decides up to which tick they are final. It has no tick
 * rate of its own: the seats report how far they are, and ticks close behind them.
 */
export class InputOrder {
  readonly log: EntryLog = new EntryLog();
  final = 0;
  /** Goes up whenever `final` or `reached` changes. */
  changes = 0;
  readonly #seats: Progress[];
  /** Each new furthest tick that is still open, and when it was reported. */
  readonly #furthest: { tick: number; at: number }[] = [];

  constructor(
    seats: number,
    private readonly turnBased: boolean,
    private readonly limits: RelayLimits,
    startsAt: number,
  ) {
    this.#seats = Array.from(
      { length: seats },
      () => ({ reached: 0, placed: 0, heardAt: startsAt, bytes: 0, away: false }),
    );
  }

  get reached(): (number | null)[] {
    return this.#seats.map(({ reached, away }) => away ? null : reached);
  }

  accept(
    seat: number,
    [, , reached, inputs]: Extract<ClientMessage, { 0: "input" }>,
    now: number,
  ): void {
    const progress = this.#seats[seat - 1], { ticksAhead, inputBytes } = this.limits;
    const furthest = inputs.reduce((most, [tick]) => Math.max(most, tick), reached);
    if (furthest > this.final + ticksAhead) {
      throw new Refused(
        "too-far-ahead",
        `An input may be at most ${ticksAhead} ticks ahead, and tick ${furthest} is more`,
      );
    }
    for (const [asked, events] of inputs) {
      // An input that comes too late moves to the first open tick. A move is a tick of its own.
      const tick = Math.max(this.final + 1, ...this.turnBased ? [] : [asked, progress.placed]);
      const entry = JSON.stringify([tick, seat, events] satisfies Entry);
      if (progress.bytes + entry.length > inputBytes) {
        throw new Refused("too-long", `A seat may send ${inputBytes} bytes of input in one match`);
      }
      this.#add(progress, tick, entry);
      if (this.turnBased) this.final = tick;
    }
    this.changes++;
    if (this.turnBased) return;
    Object.assign(progress, {
      reached: Math.max(reached, progress.reached),
      heardAt: now,
      away: false,
    });
    if (reached > (this.#furthest.at(-1)?.tick ?? this.final)) {
      this.#furthest.push({ tick: reached, at: now });
    }
  }

  /** The seat lets go of all that it holds, at one tick for everyone, and is not waited for. */
  release(seat: number): void {
    const progress = this.#seats[seat - 1];
    if (progress.away || this.turnBased) return;
    progress.away = true;
    this.changes++;
    const tick = Math.max(this.final, progress.placed) + 1;
    if (progress.bytes > this.limits.inputBytes) return;
    this.#add(progress, tick, JSON.stringify([tick, seat, null] satisfies Entry));
  }

  /** Closes the ticks that all have reached, and those whose grace is over. */
  close(now: number): void {
    const furthest = this.#furthest;
    if (furthest.length === 0) return;
    const waitedFor = this.#seats.filter(({ away }) => !away).map(({ reached }) => reached);
    let final = Math.max(this.final, Math.min(furthest.at(-1)!.tick, ...waitedFor));
    while (furthest.length > 0 && (furthest[0].tick <= final || now - furthest[0].at >= GRACE_MS)) {
      final = Math.max(final, furthest.shift()!.tick);
    }
    if (final > this.final) this.changes++;
    this.final = final;
    this.#seats.forEach(({ reached, heardAt }, i) => {
      if (reached < final && now - heardAt > SILENCE_MS) this.release(i + 1);
    });
  }

  #add(progress: Progress, tick: number, entry: string): void {
    this.log.add(entry);
    progress.placed = tick;
    progress.bytes += entry.length;
  }
}
