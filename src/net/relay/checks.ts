import type { Desync } from "../protocol.ts";

/** Enough for a client that is half a minute behind. */
const KEPT = 64;

/** Compares the checksums that clients give for one round's final ticks. */
export class Checks {
  /** The length of the checksums that it keeps. */
  bytes = 0;
  readonly #first = new Map<number, { seat: number; checksums: string; agreed: boolean }>();

  /** A spectator has no `seat`: what it says is compared, and is not kept. */
  compare(seat: number | undefined, tick: number, checksums: string): Desync | undefined {
    const first = this.#first.get(tick);
    if (!first) {
      if (seat) this.#keep(seat, tick, checksums);
    } else if (first.checksums === checksums) first.agreed ||= !!seat && seat !== first.seat;
    else {
      const agreed = [...this.#first].filter(([other, { agreed }]) => agreed && other < tick);
      const lastAgreed = Math.max(-1, ...agreed.map(([other]) => other));
      return { tick, lastAgreed, checksums: [first.checksums, checksums] };
    }
  }

  #keep(seat: number, tick: number, checksums: string): void {
    this.#first.set(tick, { seat, checksums, agreed: false });
    this.bytes += checksums.length;
    if (this.#first.size <= KEPT) return;
    const oldest = Math.min(...this.#first.keys());
    this.bytes -= this.#first.get(oldest)!.checksums.length;
    this.#first.delete(oldest);
  }
}
