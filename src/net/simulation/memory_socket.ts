import type { Socket } from "../socket.ts";
import type { SimulatedClock } from "./simulated_clock.ts";

/** One end of a socket in memory. As with TCP, a message that is held up holds up those behind it. */
export class MemorySocket implements Socket {
  bufferedAmount = 0;
  #other!: MemorySocket;
  #open = true;
  #lastArrival = 0;
  readonly #listeners: [type: string, listener: (event: Event) => void][] = [];

  /** `arrival` gives the time at which something sent now would come. */
  private constructor(
    private readonly clock: SimulatedClock,
    private readonly arrival: () => number,
  ) {}

  static pair(clock: SimulatedClock, arrival: () => number): [MemorySocket, MemorySocket] {
    const a = new MemorySocket(clock, arrival), b = new MemorySocket(clock, arrival);
    a.#other = b;
    b.#other = a;
    b.#deliver(() => a.#emit("open"));
    return [a, b];
  }

  addEventListener(type: string, listener: (event: Event) => void): void {
    this.#listeners.push([type, listener]);
  }

  send(data: string): void {
    if (!this.#open) return;
    this.bufferedAmount += data.length;
    this.#deliver(() => {
      this.bufferedAmount -= data.length;
      this.#other.#emit("message", data);
    });
  }

  close(): void {
    if (!this.#open) return;
    this.#open = false;
    this.#deliver(() => this.#other.cut());
  }

  /** This end learns that the socket is gone. What was on its way to it is lost. */
  cut(): void {
    this.#emit("close");
    this.#open = false;
  }

  #deliver(work: () => void): void {
    this.clock.at(this.#lastArrival = Math.max(this.#lastArrival, this.arrival()), work);
  }

  #emit(type: string, data?: string): void {
    for (const [wanted, listener] of this.#listeners) {
      if (this.#open && wanted === type) listener({ type, data } as MessageEvent);
    }
  }
}
