import { checkKeys, describe } from "../../core/describe.ts";
import { RandomStream } from "../../core/random.ts";
import type { Effects } from "../../host/effects.ts";
import type { AnySettings, Game } from "../../host/game.ts";
import type { Sound } from "../../host/sound/audio.ts";
import { firstHello, type MatchOptions } from "../client/hello.ts";
import { Match } from "../client/match.ts";
import type { Socket } from "../socket.ts";
import { type RelayLimits, resolveLimits } from "../relay/limits.ts";
import { Rooms } from "../relay/rooms.ts";
import { MemorySocket } from "./memory_socket.ts";
import { SimulatedClock } from "./simulated_clock.ts";

/** A match in memory, and the network that it is played over. Times are in milliseconds. */
export interface SimulatedMatchOptions<Settings> {
  /** Decides the game's seed, and all that the network does. The default is 0. */
  readonly seed?: number;
  /** Replaces some of the game's default settings. */
  readonly settings?: Partial<Settings>;
  /** From a client to the relay, one way. The default is 0. */
  readonly delay?: number;
  /** Each message takes up to this much longer. */
  readonly jitter?: number;
  /** The share of packets that are lost, from 0 to 1. Each is sent again, and holds up those behind it. */
  readonly loss?: number;
  /** How many times a minute each client's connection drops, on average. */
  readonly drops?: number;
  /** Lets the game's demo player play every seat. */
  readonly demo?: boolean;
  /** Replaces some of the relay's limits. */
  readonly limits?: Partial<RelayLimits>;
}

/** One screen in a simulated match. */
export interface SimulatedClient<Settings = AnySettings> {
  /** Its view of the match. A reload replaces it. */
  readonly match: Match<Settings>;
  /** The sounds that it has played since it was loaded, oldest first. */
  readonly sounds: readonly Sound[];
  /** While true it gets no frames, as in a hidden tab. */
  hidden: boolean;
  /** Holds up its messages, both ways, for a time. */
  stall(milliseconds: number): void;
  /** Cuts its connection. It comes back by itself. */
  drop(): void;
  /** Starts again with nothing but its seat's secret. */
  reload(): void;
}

const OPTIONS = "seed settings delay jitter loss drops demo limits".split(" ");
const FRAME_MS = 1000 / 60;
/** TCP waits at least this long, beyond a round trip, to send a lost packet again. */
const RESEND_MS = 200;
const ROOM = "room";

/** A relay and its clients in memory, on a simulated clock. {@link simulateMatch} makes one. */
export class SimulatedMatch<Settings = AnySettings> {
  /** The players in order of seat, and then those who joined later. */
  readonly clients: readonly SimulatedClient<Settings>[] = [];
  /** @internal */
  readonly clock: SimulatedClock = new SimulatedClock();
  /** @internal */
  readonly rooms: Rooms;
  /** @internal Hears every message that a client sends or is sent. */
  onMessage: ((client: SimulatedClient<Settings>, text: string) => void) | undefined;
  readonly #game: Game<Settings>;
  readonly #options: SimulatedMatchOptions<Settings>;
  readonly #random: RandomStream;

  /** @internal */
  constructor(game: Game<Settings>, options: SimulatedMatchOptions<Settings>) {
    checkKeys("simulated match option", options, OPTIONS);
    for (const name of ["delay", "jitter", "loss", "drops"] as const) {
      const value = options[name] ?? 0;
      if (value >= 0 && value <= (name === "loss" ? 1 : 60_000)) continue;
      throw new RangeError(`The ${name} of a simulated match cannot be ${describe(value)}`);
    }
    this.#game = game;
    this.#options = options;
    this.#random = new RandomStream(options.seed ?? 0);
    const randomWord = (): number => Math.floor(this.#random.float() * 2 ** 32);
    this.rooms = new Rooms({
      limits: resolveLimits(options.limits),
      clock: this.clock,
      randomWord,
    });
    const { settings } = options;
    for (let seats = firstHello(game, { settings }).create!.seats; seats > 0; seats--) {
      const client = this.join({ settings, role: "player" });
      client.match.setReady();
      this.until(() => client.match.state !== "connecting");
      if (client.match.error) throw client.match.error;
    }
    this.until(() => this.clients.every(({ match }) => match.run && match.state !== "starting"));
  }

  /** The simulated time, in milliseconds. */
  get now(): number {
    return this.clock.now();
  }

  /** Lets time pass. Each client gets 60 frames a second. */
  advance(milliseconds: number): this {
    this.clock.advance(milliseconds);
    return this;
  }

  /** Lets time pass until `isDone`, and throws if that takes more than `limit`: ten minutes by default. */
  until(isDone: () => unknown, limit = 600_000): this {
    for (const end = this.now + limit; !isDone(); this.advance(FRAME_MS)) {
      if (this.now < end) continue;
      const states = this.clients.map(({ match }) =>
        match.error?.message ?? `Still ${match.state}`
      );
      throw new Error(`${states.join("; ")}: that is how the clients stand after ${limit} ms`);
    }
    return this;
  }

  /** Adds a client, which watches if every seat is taken. It may have another `game`, to try a mismatch. */
  join(
    options: Omit<MatchOptions<Settings>, "connect" | "effects"> = {},
    game: Game<Settings> = this.#game,
  ): SimulatedClient<Settings> {
    const { clock } = this, random = this.#random, sounds: Sound[] = [], ignore = (): void => {};
    const { delay = 0, jitter = 0, loss = 0, drops = 0, demo = false } = this.#options;
    const effects: Effects = {
      play: (sound) => sounds.push(sound),
      ...{ burst: ignore, label: ignore, shake: ignore, flash: ignore },
    };
    let ends: MemorySocket[] = [], stalledUntil = 0, hidden = false;
    const arrival = (): number =>
      Math.max(stalledUntil, clock.now()) + delay + jitter * random.float() +
      (random.float() < loss ? RESEND_MS + 2 * delay : 0);
    const connect = (): Socket => {
      ends = MemorySocket.pair(clock, arrival);
      for (const end of ends) {
        end.addEventListener(
          "message",
          (event) => this.onMessage?.(client, (event as MessageEvent).data),
        );
      }
      this.rooms.accept(ends[1], ROOM);
      return ends[0];
    };
    const open = (secret = options.secret): Match<Settings> => {
      const all = { ...demo && { inputDelay: 0 }, ...options, secret, effects, connect };
      return Object.assign(new Match(game, `ws://memory/${ROOM}`, all, clock), { demo });
    };
    const client = {
      match: open(),
      sounds,
      get hidden(): boolean {
        return hidden;
      },
      set hidden(value: boolean) {
        if (value && !hidden) client.match.stepAway();
        hidden = value;
      },
      stall: (milliseconds: number): void => void (stalledUntil = clock.now() + milliseconds),
      drop: (): void => ends.forEach((end) => end.cut()),
      reload(): void {
        const { secret, demo } = client.match;
        // The socket goes first, so that the relay does not hear the old page leave its seat.
        ends[1].cut();
        client.match.leave();
        sounds.length = 0;
        client.match = Object.assign(open(secret), { demo });
      },
    };
    const frame = (): void => {
      clock.after(FRAME_MS, frame);
      const { match } = client;
      if (match.connected && random.float() < drops * FRAME_MS / 60_000) client.drop();
      if (!hidden) match.advance(FRAME_MS);
    };
    clock.after(FRAME_MS * random.float(), frame);
    (this.clients as SimulatedClient<Settings>[]).push(client);
    return client;
  }
}

/** Starts an online match in memory, with every seat filled. It returns as play begins. */
export function simulateMatch<Settings>(
  game: Game<Settings>,
  options: SimulatedMatchOptions<NoInfer<Settings>> = {},
): SimulatedMatch<Settings> {
  return new SimulatedMatch(game, options);
}
