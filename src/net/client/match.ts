import { checkInteger, messageOf } from "../../core/describe.ts";
import type { InputEvent } from "../../core/input.ts";
import { TickClock } from "../../host/clock.ts";
import type { DriverFrame } from "../../host/driver.ts";
import type { AnySettings, Game } from "../../host/game.ts";
import type { Mounted } from "../../host/mount.ts";
import { eventsOf, type Move, resolveSettings } from "../../time/rules.ts";
import type { Run } from "../../time/run.ts";
import { type Clock, realClock } from "../clock.ts";
import type { Desync, Hello, RelayMessage, RoomState, Welcome } from "../protocol.ts";
import { attach } from "./attach.ts";
import { differingParts } from "./checksums.ts";
import { Connection } from "./connection.ts";
import { checkAddress, firstHello, type MatchOptions } from "./hello.ts";
import { DesyncError, MatchError } from "./match_error.ts";
import type { MatchPlayer, MatchState } from "./match_state.ts";
import type { RollbackOptions } from "./rollback.ts";
import { Round } from "./round.ts";

/** A client starts early by its round trip, up to this, so that all reach the relay together. */
const MAX_HEAD_START_MS = 600;

/** One client's view of an online match. {@link joinMatch} makes one. */
export class Match<Settings = AnySettings> {
  /** Lets the game's demo player play this seat. */
  demo = false;
  /** @internal Set while a mount is attached. */
  onTick: RollbackOptions["onTick"] | undefined;
  #welcome: Welcome | undefined;
  #settings: Settings | undefined;
  #room: RoomState | undefined;
  #round: Round<Settings> | undefined;
  #roundTrips: readonly (number | null)[] = [];
  #startsAt = 0;
  #error: MatchError | undefined;
  #closed = false;
  #inFrame = false;
  /** The round after which the player has asked to play. */
  #readyAfter: number | undefined;
  #moves: InputEvent[] = [];
  #notifiedState: MatchState = "connecting";
  readonly #listeners = new Set<() => void>();
  readonly #ticks = new TickClock();
  readonly #connection: Connection;
  readonly #game: Game<Settings>;
  readonly #options: MatchOptions<Settings>;
  readonly #clock: Clock;

  /** @internal */
  constructor(
    game: Game<Settings>,
    address: string,
    options: MatchOptions<Settings>,
    clock: Clock,
  ) {
    checkAddress(address);
    const first = firstHello(game, options);
    this.#game = game;
    this.#options = options;
    this.#clock = clock;
    this.#connection = new Connection({
      clock,
      address,
      connect: options.connect ?? ((address) => new WebSocket(address)),
      hello: () => this.#welcome ? this.#helloAgain(first) : first,
      onMessage: (message) => this.#receive(message),
      onDrop: () => (this.#round?.disconnect(), this.#notify()),
      onFail: (error) => this.#close(error),
    });
  }

  /** Where the match stands. */
  get state(): MatchState {
    if (this.#closed) return "closed";
    if (this.#error) return "desynced";
    if (!this.#round) return this.#room ? "waiting" : "connecting";
    if (this.#round.run.status !== "playing") return "over";
    return this.startsIn > 0 ? "starting" : "playing";
  }

  /** False while the socket is down. The client tries for a minute to get its seat back. */
  get connected(): boolean {
    return this.#connection.welcomed;
  }

  /** Why it has closed or desynced, unless the player left. */
  get error(): MatchError | undefined {
    return this.#error;
  }

  /** The player whose actions this client works, from 1. A spectator has no seat. */
  get seat(): number | undefined {
    return this.#welcome?.seat ?? undefined;
  }

  /** Keep this to come back to the seat after a reload. Whoever has it can take the seat. */
  get secret(): string | undefined {
    return this.#welcome?.secret ?? undefined;
  }

  /** The room's settings, once the client is in. */
  get settings(): Settings | undefined {
    return this.#settings;
  }

  /** Who is in each seat, from seat 1. */
  get players(): readonly (MatchPlayer | undefined)[] {
    return (this.#room?.players ?? []).map((player, i) =>
      player ? { ...player, roundTrip: this.#roundTrips[i] ?? undefined } : undefined
    );
  }

  /** How many are watching. */
  get spectators(): number {
    return this.#room?.spectators ?? 0;
  }

  /** The milliseconds left of the count-in. */
  get startsIn(): number {
    return Math.max(0, this.#startsAt - this.#clock.now());
  }

  /** The game as this client shows it, predicted ticks included. Only read it. A rematch has a new one. */
  get run(): Run<Settings> | undefined {
    return this.#round?.run;
  }

  /** The ticks up to this one are the same for everyone, and will not change. */
  get confirmedTick(): number {
    return this.#round?.rollback.confirmed ?? 0;
  }

  /** Whether it is playing through ticks that it missed, as after a reload. */
  get catchingUp(): boolean {
    return this.#round?.caughtUp === false;
  }

  /** How often a prediction has had to be corrected in this run. */
  get rollbacks(): number {
    return this.#round?.rollback.count ?? 0;
  }

  /** @internal */
  get speed(): number {
    return this.#round?.speed ?? 1;
  }

  /** Calls `listener` when the state, the connection or the room changes. Returns a function that stops that. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Asks to start, or for a rematch: play starts once every seat has. During play it does nothing. */
  setReady(ready = true): void {
    if (this.state !== "starting" && this.state !== "playing") this.askToRestart(ready);
  }

  /** As `setReady`, but during play too: the match starts again once every seat has asked. */
  askToRestart(asks = true): void {
    const round = this.#room?.round ?? 0;
    this.#readyAfter = asks ? round : undefined;
    if (this.seat) this.#connection.send(["ready", round, asks]);
  }

  /** Queues moves for the next tick. Those of other players' actions are left out. */
  send(...moves: readonly Move[]): void {
    this.#moves.push(...eventsOf(moves));
  }

  /** Shows the match on a mount, whose controls then work this seat. Returns a function that undoes it. */
  attach(mounted: Mounted<Settings>): () => void {
    return attach(this, mounted);
  }

  /** With no mount, call this about once a frame, with the time since the last call. */
  advance(milliseconds: number): void {
    const ticks = this.#ticks, rate = (): number => this.run?.world.rate ?? 60;
    ticks.add(milliseconds * this.speed);
    this.play({ due: () => ticks.spend(rate()), takeInput: () => [], silently: (work) => work() });
    ticks.idle(rate());
  }

  /** The text of a replay of the confirmed ticks, or of those up to `tick`. */
  record(tick: number = this.confirmedTick): string {
    const { run } = this;
    if (!run) throw new Error("The match has not started, so there is nothing to record");
    checkInteger("The tick", tick, 0, this.confirmedTick);
    return tick === run.tick ? run.record() : run.write({ upTo: Math.min(tick, run.length) });
  }

  /** Gives up the seat and closes the socket. The others play on. */
  leave(): void {
    this.#connection.send(["leave"]);
    this.#close(undefined);
  }

  /** Closes the socket, as closing the page would. The seat waits for whoever brings its `secret`. */
  disconnect(): void {
    this.#close(undefined);
  }

  /** @internal */
  play({ due, takeInput, silently }: Omit<DriverFrame, "run" | "milliseconds">): void {
    const round = this.#round, { catchingUp } = this;
    if (round && this.state === "playing") {
      const input = (): InputEvent[] => [...takeInput(), ...this.#takeMoves(round.run)];
      this.#inFrame = true;
      try {
        silently(() => round.advance({ due, takeInput: input }));
      } finally {
        this.#inFrame = false;
      }
      if (this.#closed) round.rollback.dropPredictions();
    }
    if (this.state !== this.#notifiedState || catchingUp !== this.catchingUp) this.#notify();
  }

  /** @internal The player has gone to another tab, and lets go of everything. */
  stepAway(): void {
    this.#round?.stepAway();
  }

  #takeMoves({ world, settings }: Run<Settings>): InputEvent[] {
    if (this.demo && this.connected) this.send(...this.#game.demo?.(world, settings) ?? []);
    return this.#moves.splice(0);
  }

  #helloAgain(first: Hello): Hello {
    const { secret, seat } = this.#welcome!, room = this.#room, round = this.#round;
    const resume = room && round ? [room.round, room.seed, round.inputs.received] as const : null;
    return { ...first, create: null, secret, role: seat ? "player" : "spectator", resume };
  }

  #receive(message: RelayMessage): void {
    if (message[0] === "entries") return this.#round?.receive(message[1]);
    if (message[0] === "final") return this.#round?.close(message[1], message[2]);
    if (message[0] === "ping") this.#roundTrips = message[1];
    if (message[0] === "desync") this.#desync(message[1]);
    try {
      if (message[0] === "welcome") this.#enter(message[1]);
      if (message[0] === "room") this.#updateRoom(message[1]);
    } catch (cause) {
      this.#connection.send(["leave"]);
      const text = `The room's game cannot be started: ${messageOf(cause)}`;
      return this.#close(new MatchError("other-settings", text));
    }
    this.#notify();
  }

  #enter(welcome: Welcome): void {
    this.#settings ??= resolveSettings(this.#game, JSON.parse(welcome.terms.settings));
    this.#welcome = welcome;
    if (welcome.seat && this.#readyAfter !== undefined) {
      this.#connection.send(["ready", this.#readyAfter, true]);
    }
  }

  #updateRoom(room: RoomState): void {
    const last = this.#room;
    this.#room = room;
    if (room.round === 0 || (room.round === last?.round && room.seed === last.seed)) return;
    const headStart = Math.min(MAX_HEAD_START_MS, this.#roundTrips[(this.seat ?? 0) - 1] ?? 0);
    this.#startsAt = this.#clock.now() + room.startsIn - headStart;
    this.#error = undefined;
    this.#moves = [];
    const { effects, inputDelay } = this.#options, game = this.#game;
    const { run } = this.#round = new Round({
      game,
      settings: this.#settings!,
      welcome: this.#welcome!,
      room,
      inputDelay,
      clock: this.#clock,
      send: (message) => this.#connection.send(message),
      onTick: (filter, fresh): void => {
        if (this.onTick) this.onTick(filter, fresh);
        else if (effects) game.feedback?.(run.world, filter(effects), run.settings);
      },
    });
  }

  #desync({ tick, lastAgreed, checksums }: Desync): void {
    if (!this.#round || this.#error) return;
    this.#round.rollback.dropPredictions();
    this.#error = new DesyncError(tick, lastAgreed, differingParts(checksums));
  }

  #close(error: MatchError | undefined): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#error = error;
    this.#connection.close();
    // If a tick's listener has closed it, the frame ends first.
    if (!this.#inFrame) this.#round?.rollback.dropPredictions();
    this.#notify();
  }

  #notify(): void {
    this.#notifiedState = this.state;
    for (const listener of [...this.#listeners]) listener();
  }
}

/**
 * Comes into the room at `ws://HOST:PORT/ROOM`, which the first to come creates. It returns at once:
 * follow `state` with `subscribe`. It needs no page.
 */
export function joinMatch<Settings>(
  game: Game<Settings>,
  address: string | URL,
  options: MatchOptions<NoInfer<Settings>> = {},
): Match<Settings> {
  return new Match(game, `${address}`, options, realClock);
}
