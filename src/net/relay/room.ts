import { describe } from "../../core/describe.ts";
import type { Clock } from "../clock.ts";
import { cleanName } from "../names.ts";
import type {
  ClientMessage,
  Desync,
  Hello,
  Refusal,
  RoomState,
  Terms,
  Welcome,
} from "../protocol.ts";
import { Checks } from "./checks.ts";
import { InputOrder } from "./input_order.ts";
import { Refused, type RelayLimits } from "./limits.ts";
import type { Peer } from "./peer.ts";

/** Inputs are passed on at once. All else waits for the room's next pulse. */
const PULSE_MS = 50;
const COUNT_IN_MS = 1500;

/** What rooms have from their relay. */
export interface RelayContext {
  readonly limits: RelayLimits;
  readonly clock: Clock;
  /** A whole number from 0 to 2³² - 1 that cannot be guessed. */
  randomWord(): number;
}

interface Seat {
  readonly secret: string;
  readonly since: Welcome["since"];
  name: string;
  ready: boolean;
  peer?: Peer;
  droppedAt: number;
}

interface Round {
  readonly number: number;
  readonly seed: number;
  readonly startsAt: number;
  readonly order: InputOrder;
  readonly checks: Checks;
  desync?: Desync;
}

/** The players and spectators of one game, and the round that they are playing. */
export class Room {
  readonly #game: Pick<Hello, "game" | "version" | "build">;
  readonly #seats: (Seat | undefined)[];
  readonly #peers = new Set<Peer>();
  #round: Round | undefined;
  /** Goes up whenever what `#state` gives changes. */
  #changes = 0;
  #activeAt: number;
  #occupiedAt: number;
  #stopPulse: (() => void) | undefined;

  constructor(
    { game, version, build }: Hello,
    private readonly terms: Terms,
    private readonly context: RelayContext,
    private readonly onClose: () => void,
  ) {
    this.#game = { game, version, build };
    this.#seats = Array.from({ length: terms.seats }, () => undefined);
    this.#activeAt = this.#occupiedAt = context.clock.now();
    this.#stopPulse = context.clock.after(PULSE_MS, () => this.#pulse());
  }

  /** The size of what clients have given it to keep. */
  get bytes(): number {
    const { order, checks } = this.#round ?? {};
    return this.terms.settings.length + (order?.log.bytes ?? 0) + (checks?.bytes ?? 0);
  }

  join(peer: Peer, hello: Hello): void {
    this.#checkGame(hello);
    const { limits, clock } = this.context, number = this.#seatFor(hello);
    if (number) this.#sit(peer, number, hello);
    else if (hello.role === "player") throw new Refused("room-full", "Every seat is taken");
    else if (this.#spectators >= limits.spectators) {
      throw new Refused("room-full", `A room takes at most ${limits.spectators} spectators`);
    }
    this.#peers.add(peer);
    this.#changes++;
    const round = this.#round, [known, seed, entries] = hello.resume ?? [];
    if (round && round.number === known && round.seed === seed) {
      peer.told.entries = Math.min(entries!, round.order.log.length);
    }
    if (number) this.#activeAt = clock.now();
    const { secret = null, since = null } = number && this.#seats[number - 1] || {};
    const { terms } = this, { ticksAhead } = limits;
    peer.send(["welcome", { seat: number ?? null, secret, since, terms, ticksAhead }]);
    this.#tell(peer);
  }

  receive(peer: Peer, message: Exclude<ClientMessage, { 0: "hello" }>): void {
    const round = this.#round, { seat } = peer, now = this.context.clock.now();
    if (message[0] === "pong") return peer.pong();
    if (message[0] === "leave") return this.#leave(peer);
    if (!seat && message[0] !== "check") {
      throw new Refused("bad-message", `A spectator cannot send ${message[0]}`);
    }
    if (message[0] === "away") return round?.order.release(seat!);
    // It was sent before the client heard of a rematch.
    if (message[1] !== (round?.number ?? 0)) return;
    if (message[0] === "ready") return this.#setReady(seat!, message[2]);
    if (!round || round.desync) return;
    if (message[0] === "check") return this.#check(round, peer, message[2], message[3]);
    const { matchSeconds } = this.context.limits;
    if (now - round.startsAt > matchSeconds * 1000) {
      return this.close("too-long", `A match lasts at most ${matchSeconds} seconds on this relay`);
    }
    round.order.accept(seat!, message, now);
    if (message[3].length === 0) return;
    this.#activeAt = now;
    for (const other of this.#peers) this.#tell(other, this.terms.turnBased);
  }

  /** The client's socket has closed. Its seat is kept for it. */
  drop(peer: Peer): void {
    if (!this.#peers.delete(peer)) return;
    const seat = peer.seat && this.#seats[peer.seat - 1];
    if (seat) {
      Object.assign(seat, { peer: undefined, ready: false, droppedAt: this.context.clock.now() });
    }
    if (peer.seat) this.#round?.order.release(peer.seat);
    this.#changes++;
    this.closeIfDeserted();
  }

  closeIfDeserted(): void {
    if (this.#peers.size === 0 && !this.#seats.some(Boolean)) this.close("idle", "");
  }

  close(code: Refusal, message: string): void {
    if (!this.#stopPulse) return;
    this.#stopPulse();
    this.#stopPulse = undefined;
    this.onClose();
    for (const peer of [...this.#peers]) peer.refuse(code, message);
  }

  get #spectators(): number {
    return [...this.#peers].filter(({ seat }) => !seat).length;
  }

  #checkGame(hello: Hello): void {
    const { game, version, build } = this.#game;
    if (hello.game !== game) {
      throw new Refused(
        "other-game",
        `This room plays ${describe(game)}, not ${describe(hello.game)}`,
      );
    }
    if (hello.version !== version || hello.build !== build) {
      const other = hello.version === version
        ? "another build of the game"
        : `version ${version} of the rules, not ${hello.version}`;
      throw new Refused("other-version", `This room plays ${other}`);
    }
    if (hello.settings !== null && hello.settings !== this.terms.settings) {
      const settings = this.terms.settings.slice(0, 200);
      throw new Refused("other-settings", `This room plays with other settings: ${settings}`);
    }
  }

  /** The client's own seat, the first empty one, or one whose player has not come back in time. */
  #seatFor({ secret, role }: Hello): number | undefined {
    const seats = this.#seats, { clock, limits } = this.context;
    if (secret !== null) {
      const own = seats.findIndex((seat) => seat?.secret === secret) + 1;
      if (own) return own;
      throw new Refused("seat-lost", "The seat has gone to another player");
    }
    if (role === "spectator") return undefined;
    const longAgo = clock.now() - limits.returnSeconds * 1000;
    return seats.indexOf(undefined) + 1 ||
      seats.findIndex((seat) => !seat!.peer && seat!.droppedAt <= longAgo) + 1 || undefined;
  }

  #sit(peer: Peer, number: number, { secret, name }: Hello): void {
    const old = this.#seats[number - 1], round = this.#round;
    old?.peer?.refuse("seat-lost", "The seat is in use in another window");
    this.#seats[number - 1] = {
      secret: secret ?? [0, 1, 2, 3].map(() => this.context.randomWord().toString(36)).join("-"),
      since: secret ? old!.since : [round?.number ?? 0, round?.order.final ?? 0],
      name: cleanName(name),
      ready: false,
      peer,
      droppedAt: 0,
    };
    peer.seat = number;
  }

  #leave(peer: Peer): void {
    if (peer.seat) this.#seats[peer.seat - 1] = undefined;
    peer.close();
  }

  #setReady(number: number, ready: boolean): void {
    const { clock, limits, randomWord } = this.context, { seats, turnBased } = this.terms;
    this.#seats[number - 1]!.ready = ready;
    this.#activeAt = clock.now();
    this.#changes++;
    if (!this.#seats.every((seat) => seat?.ready)) return;
    const startsAt = clock.now() + COUNT_IN_MS;
    this.#round = {
      number: (this.#round?.number ?? 0) + 1,
      seed: randomWord(),
      startsAt,
      order: new InputOrder(seats, turnBased, limits, startsAt),
      checks: new Checks(),
    };
    for (const seat of this.#seats) seat!.ready = false;
    for (const { told } of this.#peers) {
      Object.assign(told, { entries: 0, progress: -1, desync: false });
    }
  }

  #check(round: Round, peer: Peer, tick: number, checksums: string): void {
    if (tick > round.order.final) return;
    const desync = round.checks.compare(peer.seat, tick, checksums);
    if (peer.seat) round.desync = desync;
    // A spectator who sees another game spoils it for nobody else.
    else if (desync && peer.writable) peer.send(["desync", desync]);
  }

  #pulse(): void {
    const { clock, limits: { idleSeconds, returnSeconds } } = this.context, now = clock.now();
    this.#stopPulse = clock.after(PULSE_MS, () => this.#pulse());
    if (this.#peers.size > 0) this.#occupiedAt = now;
    if (
      now - this.#activeAt > idleSeconds * 1000 || now - this.#occupiedAt > returnSeconds * 1000
    ) {
      return this.close("idle", `The room was closed after ${idleSeconds} seconds with no play`);
    }
    if (!this.#round?.desync) this.#round?.order.close(now);
    for (const peer of this.#peers) {
      if (peer.silent) peer.close();
      // The ping goes first, or a long log would leave no room for it.
      peer.ping(() => this.#seats.map((seat) => seat?.peer?.roundTrip ?? null));
      this.#tell(peer);
    }
  }

  /** Brings a client up to date, as far as its socket will take. */
  #tell(peer: Peer, withProgress = true): void {
    const { told } = peer, round = this.#round;
    if (!peer.writable) return;
    if (told.room !== this.#changes) peer.send(["room", this.#state()]);
    told.room = this.#changes;
    if (!round) return;
    const { order } = round;
    while (told.entries < order.log.length) {
      if (!peer.writable) return;
      const entries = order.log.from(told.entries);
      peer.send(`["entries",[${entries}]]`);
      told.entries += entries.length;
    }
    if (!withProgress) return;
    if (told.progress !== order.changes) peer.send(["final", order.final, order.reached]);
    told.progress = order.changes;
    if (round.desync && !told.desync) peer.send(["desync", round.desync]);
    told.desync = !!round.desync;
  }

  #state(): RoomState {
    const { number = 0, seed = 0, startsAt = 0 } = this.#round ?? {};
    return {
      players: this.#seats.map((seat) =>
        seat ? { name: seat.name, present: !!seat.peer, ready: seat.ready } : null
      ),
      spectators: this.#spectators,
      round: number,
      seed,
      startsIn: Math.max(0, Math.round(startsAt - this.context.clock.now())),
    };
  }
}
