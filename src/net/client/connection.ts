import type { Clock } from "../clock.ts";
import type { Socket } from "../socket.ts";
import type { ClientMessage, Hello, RelayMessage } from "../protocol.ts";
import { MatchError } from "./match_error.ts";

/** A relay pings every two seconds, so a socket that is quiet for this long is dead. */
const QUIET_MS = 8000;
const FIRST_RETRY_MS = 250, LONGEST_RETRY_MS = 2000;
/** How often a client tries to get in, and how long it tries to get back. */
const FIRST_TRIES = 3, GIVE_UP_MS = 60_000;

export interface ConnectionOptions {
  readonly clock: Clock;
  readonly address: string;
  connect(address: string): Socket;
  hello(): Hello;
  onMessage(message: RelayMessage): void;
  /** The socket has dropped, and another is being tried. */
  onDrop(): void;
  onFail(error: MatchError): void;
}

/** A client's connection to the relay. If its socket drops, it opens another. */
export class Connection {
  /** Whether the relay has let the client in on the present socket. */
  welcomed = false;
  #socket: Socket | undefined;
  #heardAt = 0;
  #firstTries = 0;
  /** When the last good socket dropped, if there has been one. */
  #droppedAt: number | undefined;
  #stopTimer: (() => void) | undefined;

  constructor(private readonly options: ConnectionOptions) {
    this.#open();
  }

  /** What is sent between sockets is lost. */
  send(message: ClientMessage): void {
    if (this.welcomed) this.#socket!.send(JSON.stringify(message));
  }

  close(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.welcomed = false;
    this.#stopTimer?.();
    socket?.close();
  }

  #open(): void {
    const { connect, address, hello, clock } = this.options,
      socket = this.#socket = connect(address);
    const listen = (
      type: "open" | "message" | "error" | "close",
      work: (event: Event) => void,
    ): void => socket.addEventListener(type, (event) => socket === this.#socket && work(event));
    listen("open", () => socket.send(JSON.stringify(["hello", hello()] satisfies ClientMessage)));
    listen("message", (event) => this.#receive((event as MessageEvent).data));
    listen("error", () => this.#drop());
    listen("close", () => this.#drop());
    this.#heardAt = clock.now();
    this.#watch();
  }

  #watch(): void {
    const { clock } = this.options, left = this.#heardAt + QUIET_MS - clock.now();
    if (left <= 0) this.#drop();
    else this.#stopTimer = clock.after(Math.max(1, left), () => this.#watch());
  }

  #receive(text: string): void {
    const { clock, address, onMessage } = this.options;
    let message: RelayMessage;
    try {
      message = JSON.parse(text);
    } catch {
      return this.#fail(new MatchError("bad-message", `${new URL(address).host} is not a relay`));
    }
    this.#heardAt = clock.now();
    if (message[0] === "refused") return this.#fail(new MatchError(message[1], message[2]));
    if (message[0] === "welcome") this.welcomed = true;
    if (message[0] === "ping") this.send(["pong"]);
    onMessage(message);
  }

  #drop(): void {
    const { clock, address, onDrop } = this.options, { welcomed } = this, now = clock.now();
    if (welcomed) this.#droppedAt = now;
    const lostFor = now - (this.#droppedAt ?? now);
    if (this.#droppedAt === undefined ? ++this.#firstTries >= FIRST_TRIES : lostFor > GIVE_UP_MS) {
      const what = this.#droppedAt === undefined ? "cannot be reached" : "has stopped answering";
      return this.#fail(
        new MatchError("unreachable", `The relay at ${new URL(address).host} ${what}`),
      );
    }
    this.close();
    const wait = Math.min(LONGEST_RETRY_MS, Math.max(FIRST_RETRY_MS, lostFor));
    this.#stopTimer = clock.after(wait, () => this.#open());
    if (welcomed) onDrop();
  }

  #fail(error: MatchError): void {
    this.close();
    this.options.onFail(error);
  }
}
