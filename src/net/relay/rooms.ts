import type { Socket } from "../socket.ts";
import type { Hello } from "../protocol.ts";
import { Refused } from "./limits.ts";
import { ANSWER_MS, Peer } from "./peer.ts";
import { readMessage } from "./read_message.ts";
import { type RelayContext, Room } from "./room.ts";

const STOPPED = "The relay has stopped, and its rooms have gone with it";

/** All of a relay but its HTTP: it takes sockets, and gives each to its room. */
export class Rooms {
  readonly #rooms = new Map<string, Room>();
  readonly #peers = new Set<Peer>();
  /** Each open room's `bytes` when it was last counted, and their sum. */
  readonly #sizes = new Map<Room, number>();
  #stored = 0;
  #stopped = false;

  constructor(private readonly context: RelayContext) {}

  get stopped(): boolean {
    return this.#stopped;
  }

  get count(): number {
    return this.#rooms.size;
  }

  get connections(): number {
    return this.#peers.size;
  }

  /** Serves a socket that is open, for the room of that name. */
  accept(socket: Socket, name: string): void {
    const { clock, limits } = this.context;
    let room: Room | undefined;
    const stopWaiting = clock.after(ANSWER_MS, () => peer.refuse("idle", "No hello came"));
    const peer = new Peer(socket, clock, () => {
      stopWaiting();
      this.#peers.delete(peer);
      room?.drop(peer);
    });
    if (this.#stopped) return peer.refuse("relay-stopped", STOPPED);
    if (this.#peers.size >= limits.connections) {
      return peer.refuse("relay-full", `This relay takes at most ${limits.connections} clients`);
    }
    this.#peers.add(peer);
    socket.addEventListener("close", () => peer.close());
    socket.addEventListener("message", (event) => {
      if (peer.closed) return;
      try {
        const { data } = event as MessageEvent, message = readMessage(data, limits.messageBytes);
        peer.count(data.length, limits.messagesPerSecond);
        if (room && message[0] !== "hello") room.receive(peer, message);
        else if (!room && message[0] === "hello") {
          stopWaiting();
          room = this.#join(peer, name, message[1]);
        } else throw new Refused("bad-message", "A client says hello first, and only once");
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        peer.refuse(error.code, error.message);
      }
      if (room) this.#limitStorage(room);
    });
  }

  /** Tells every client, and leaves no timer running. */
  stop(): void {
    this.#stopped = true;
    for (const room of [...this.#rooms.values()]) room.close("relay-stopped", STOPPED);
    for (const peer of [...this.#peers]) peer.refuse("relay-stopped", STOPPED);
  }

  /** Keeps the rooms within `storedBytes`. The largest goes, so that one cannot crowd out the rest. */
  #limitStorage(room: Room): void {
    const last = this.#sizes.get(room), { storedBytes } = this.context.limits;
    if (last === undefined) return;
    this.#sizes.set(room, room.bytes);
    this.#stored += room.bytes - last;
    while (this.#stored > storedBytes) {
      const [largest] = [...this.#sizes].reduce((most, each) => each[1] > most[1] ? each : most);
      const text = `This relay keeps at most ${storedBytes} bytes, and this room kept the most`;
      largest.close("relay-full", text);
    }
  }

  #join(peer: Peer, name: string, hello: Hello): Room {
    const room = this.#rooms.get(name) ?? this.#create(name, hello);
    try {
      room.join(peer, hello);
    } finally {
      room.closeIfDeserted();
    }
    return room;
  }

  #create(name: string, hello: Hello): Room {
    const { seats, rooms } = this.context.limits, terms = hello.create;
    if (!terms) {
      throw new Refused(
        "no-room",
        "There is no such room: it has closed, or the relay has restarted",
      );
    }
    if (terms.seats > seats) throw new Refused("room-full", `A room has at most ${seats} seats`);
    if (this.#rooms.size >= rooms) {
      throw new Refused("relay-full", `This relay holds at most ${rooms} rooms`);
    }
    const room: Room = new Room(hello, terms, this.context, () => {
      this.#rooms.delete(name);
      this.#stored -= this.#sizes.get(room)!;
      this.#sizes.delete(room);
    });
    this.#sizes.set(room, 0);
    this.#rooms.set(name, room);
    return room;
  }
}
