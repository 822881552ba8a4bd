import { RandomStream } from "../../src/core/random.ts";
import type { Socket } from "../../src/net/socket.ts";
import { type ClientMessage, PROTOCOL, type RelayMessage } from "../../src/net/protocol.ts";

const TICK_MS = 1000 / 60;
const REPORT_TICKS = 3, CHECK_TICKS = 30, INPUTS_A_SECOND = 6;
/** As long as SkLine Duel's. */
const CHECKSUMS = "0123456789" + ",Position123".repeat(7);

/** Sends what a player of a duel sends, with no game behind it, and times each input's journey. */
export class Duellist {
  /** Who hears its inputs. With an echo, that is itself. */
  rival: Duellist = this;
  /** When its next tick is due. */
  dueAt = Infinity;
  refusal: string | undefined;
  /** When each of its inputs that has yet to be heard was sent. */
  readonly inFlight: number[] = [];
  #seat = 0;
  #tick = 0;
  #final = 0;
  #reported = 0;
  #checked = 0;
  readonly #random: RandomStream;

  constructor(
    private readonly socket: Socket,
    seed: number,
    private readonly now: () => number,
    private readonly onDelay: (milliseconds: number) => void,
  ) {
    this.#random = new RandomStream(seed);
    socket.addEventListener(
      "message",
      (event) => this.#hear(JSON.parse((event as MessageEvent).data)),
    );
  }

  greet(): void {
    const settings = '{"players":2,"rounds":3}';
    this.#send(["hello", {
      ...{ protocol: PROTOCOL, game: "duel", version: 1, build: "0123456789abcdef", settings },
      create: { settings, seats: 2, turnBased: false },
      ...{ name: "Player", role: "player", secret: null, resume: null },
    }]);
    this.#send(["ready", 0, true]);
  }

  /** Plays the ticks that are due. Like a real client, it waits once it is a second ahead. */
  play(now: number): void {
    if (now < this.dueAt) return;
    const inputs: [number, number[][]][] = [];
    for (; this.dueAt <= now; this.dueAt += TICK_MS) {
      if (this.#tick > this.#final + 60) continue;
      const tick = ++this.#tick;
      if (this.#random.float() >= INPUTS_A_SECOND / 60) continue;
      inputs.push([tick, [[this.#random.range(0, 3), tick % 2]]]);
      this.inFlight.push(this.now());
    }
    if (inputs.length > 0 || this.#tick - this.#reported >= REPORT_TICKS) {
      this.#send(["input", 1, this.#reported = this.#tick, inputs]);
    }
    if (this.#final >= this.#checked + CHECK_TICKS) {
      this.#send(["check", 1, this.#checked += CHECK_TICKS, CHECKSUMS]);
    }
  }

  #send(message: ClientMessage): void {
    this.socket.send(JSON.stringify(message));
  }

  #start(after: number): void {
    if (this.dueAt === Infinity) this.dueAt = this.now() + after + TICK_MS * this.#random.float();
  }

  #heard(): void {
    this.onDelay(this.now() - this.rival.inFlight.shift()!);
  }

  #hear(message: RelayMessage | ClientMessage): void {
    if (message[0] === "final") this.#final = message[1];
    if (message[0] === "entries") {
      for (const [, seat, events] of message[1]) if (events && seat !== this.#seat) this.#heard();
    }
    if (message[0] === "ping") this.#send(["pong"]);
    if (message[0] === "welcome") this.#seat = message[1].seat!;
    if (message[0] === "room" && message[1].round > 0) this.#start(message[1].startsIn);
    if (message[0] === "refused") this.refusal = message[2];
    // These two are its own, back from an echo.
    if (message[0] === "ready") this.#start(1500);
    if (message[0] === "input") {
      this.#final = message[2];
      message[3].forEach(() => this.#heard());
    }
  }
}
