import type { InputEvent } from "../../core/input.ts";
import { STATE } from "../../core/state.ts";
import type { Game } from "../../host/game.ts";
import { setLocalPlayer } from "../../host/input/players.ts";
import { Run } from "../../time/run.ts";
import type { Clock } from "../clock.ts";
import type { ClientMessage, Entry, RoomState, Welcome, WireEvent } from "../protocol.ts";
import { controlOf, Held } from "./held.ts";
import { InputQueue } from "./input_queue.ts";
import { Rollback, type RollbackOptions } from "./rollback.ts";
import { actionsOfSeat, decodeEvents, encodeEvents } from "./seat_actions.ts";
import { TimeSync } from "./time_sync.ts";

/** A client predicts no further than this past the final tick. Then it waits. */
const WINDOW_SECONDS = 1;
/** A player who is this far behind the final tick jumps to the present, and a spectator likewise. */
const PLAYER_SLACK_SECONDS = 0.25, SPECTATOR_SLACK_SECONDS = 1;
/** Final ticks come in batches, so a spectator stays this far behind to see them smoothly. */
const SPECTATOR_LAG_SECONDS = 0.15;
/** With no input to send, a client still says how far it is, this often. */
const REPORT_SECONDS = 0.05;
const CHECK_INTERVAL = 30;
/** In a turn-based game: the most moves that may wait for the relay, or to be shown. */
const MAX_WAITING_MOVES = 8;

export interface RoundOptions<Settings> extends Pick<RollbackOptions, "onTick"> {
  readonly game: Game<Settings>;
  readonly settings: Settings;
  readonly welcome: Welcome;
  readonly room: RoomState;
  readonly inputDelay: number | undefined;
  readonly clock: Clock;
  send(message: ClientMessage): void;
}

/** What a round needs of each frame. */
export interface RoundFrame {
  due(): boolean;
  takeInput(): InputEvent[];
}

/** One client's part in one playing of the game: when it ticks, and what it tells the relay. */
export class Round<Settings> {
  readonly run: Run<Settings>;
  readonly inputs: InputQueue;
  readonly rollback: Rollback;
  /** False while it plays through ticks that are long past. */
  caughtUp = true;
  /** The tick that it is time for. The run may lag, as when it waits to know if the game has ended. */
  #present = 0;
  /** The furthest tick that the seat has no more input for, and the last that the relay was told. */
  #horizon = 0;
  #reported = 0;
  #reached: readonly (number | null)[] = [];
  /** Whether the client has all of the relay's log. Until then it could not tell its own inputs in it. */
  #synced = false;
  #outbox: [number, WireEvent[]][] = [];
  #urgent = false;
  /** What the player holds, and of that, what the relay has let go of and must be pressed again. */
  readonly #held: Held;
  #lost: InputEvent[] = [];
  readonly #seat: number | undefined;
  readonly #own: readonly string[];
  readonly #delay: number;
  readonly #timeSync: TimeSync;

  constructor(private readonly options: RoundOptions<Settings>) {
    const { game, settings, welcome: { seat, terms, ticksAhead }, room, send } = options;
    const run = this.run = new Run(game, { seed: room.seed, settings });
    if (seat) setLocalPlayer(run.world, this.#seat = seat);
    this.#own = seat ? actionsOfSeat(game.actions, seat) : [];
    this.#timeSync = new TimeSync(options.clock);
    this.#held = new Held(game.actions);
    const { inputDelay = Math.floor(run.world.rate / 50) } = options;
    this.#delay = seat ? Math.min(inputDelay, ticksAhead - 1) : 0;
    this.inputs = new InputQueue(game.actions, terms.seats, terms.turnBased);
    this.rollback = new Rollback(run, this.inputs, {
      ...options,
      checkInterval: terms.turnBased ? 1 : CHECK_INTERVAL,
      onCheck: (tick, checksums) => send(["check", room.round, tick, checksums]),
    });
  }

  /** How fast the frame's clock should run. */
  get speed(): number {
    return this.#timeSync.speed;
  }

  receive(entries: readonly Entry[]): void {
    for (const entry of entries) {
      this.inputs.place(entry);
      if (this.#synced && entry[1] === this.#seat && !entry[2]) this.#noteLost();
    }
  }

  close(final: number, reached: readonly (number | null)[]): void {
    this.inputs.close(final);
    this.#reached = reached;
    if (!this.#synced) this.#noteLost();
    this.#synced = true;
    if (!this.options.game.turnBased) this.#timeSync.note(this.#lead());
  }

  disconnect(): void {
    this.#synced = false;
    this.#outbox = [];
    this.inputs.dropUnplaced();
  }

  /** The player has gone to another tab. */
  stepAway(): void {
    this.#held.release();
    this.#lost = [];
    if (!this.#seat) return;
    this.#report(1);
    this.options.send(["away"]);
  }

  advance(frame: RoundFrame): void {
    if (this.options.game.turnBased) this.#takeTurns(frame);
    else this.#keepTime(frame);
    if (!this.#synced) this.#held.note(this.#ownInput(frame));
    if (this.#endedBeforeSeated()) setLocalPlayer(this.run.world, undefined);
  }

  /** Then its result is that of whoever had the seat before. */
  #endedBeforeSeated(): boolean {
    const { run, options: { welcome: { since }, room } } = this;
    return run.status !== "playing" && since?.[0] === room.round && run.tick <= since[1];
  }

  #ticksIn(seconds: number): number {
    return Math.ceil(seconds * this.run.world.rate);
  }

  /** In seconds. Seats are compared as the relay hears them, so one that is far away runs early. */
  #lead(): number {
    const { rate } = this.run.world, seat = this.#seat;
    if (!seat) return (this.#present - this.inputs.final) / rate + SPECTATOR_LAG_SECONDS;
    const own = this.#reached[seat - 1];
    const others = this.#reached.flatMap((tick, i) => i + 1 === seat ? [] : tick ?? []);
    if (own === null || others.length === 0) return 0;
    return (own - others.reduce((sum, tick) => sum + tick) / others.length) / rate;
  }

  #keepTime(frame: RoundFrame): void {
    const { run, inputs: { final }, rollback } = this, seat = this.#seat, delay = this.#delay;
    const slack = this.#ticksIn(seat ? PLAYER_SLACK_SECONDS : SPECTATOR_SLACK_SECONDS) + 1;
    if (final - this.#present > slack) {
      const furthest = Math.max(...this.#reached.map((tick) => tick ?? 0)) - delay;
      this.#present = seat ? Math.max(final, furthest) : final;
      rollback.jump(this.#present);
    }
    const window = Math.min(
      this.#ticksIn(WINDOW_SECONDS) + 1,
      this.options.welcome.ticksAhead - delay,
    );
    const last = seat ? final + window : final;
    this.caughtUp = rollback.playTo(this.#present);
    if (!this.caughtUp || !this.#synced) return;
    while (this.#present < last && run.status === "playing" && frame.due()) {
      const tick = ++this.#present + delay;
      if (seat) this.#submit(tick, [...this.#lost.splice(0), ...this.#ownInput(frame)]);
      rollback.playTo(this.#present);
    }
    this.#report(this.#present >= last ? 1 : Math.round(REPORT_SECONDS * run.world.rate));
  }

  #takeTurns(frame: RoundFrame): void {
    const { run, inputs, rollback } = this;
    const newest = (): number => inputs.final + inputs.unplaced.length;
    if (inputs.final - this.#present > MAX_WAITING_MOVES) {
      rollback.jump(this.#present = inputs.final);
    }
    this.#present = Math.min(this.#present, newest());
    this.caughtUp = rollback.playTo(this.#present);
    const mayMove = this.#seat && this.#synced && this.caughtUp && run.status === "playing";
    if (mayMove && run.tick === newest() && inputs.unplaced.length < MAX_WAITING_MOVES) {
      this.#submit(newest() + 1, this.#ownInput(frame));
      this.#report(Infinity);
    }
    while (this.caughtUp && this.#present < newest() && frame.due()) {
      rollback.playTo(++this.#present);
    }
  }

  #ownInput({ takeInput }: RoundFrame): InputEvent[] {
    const { input } = this.run.world[STATE];
    return takeInput().map((event) => input.normalize(event))
      .filter(({ action }) => this.#own.includes(action));
  }

  #submit(asked: number, events: readonly InputEvent[]): void {
    const { inputs } = this;
    this.#horizon = Math.max(this.#horizon, asked);
    if (events.length === 0) return;
    const tick = Math.max(asked, inputs.final + 1, inputs.unplaced.at(-1)?.tick ?? 0);
    const wire = encodeEvents(this.#own, events);
    this.#held.note(events);
    this.#outbox.push([tick, wire]);
    this.#urgent ||= this.options.game.turnBased ||
      events.some(({ type }) => type === "press" || type === "release");
    inputs.predict({ tick, seat: this.#seat!, events: decodeEvents(this.#own, wire) });
  }

  /**
   * Sends the new inputs and its progress, once that is `interval` ticks. A press or a release goes
   * at once; a mouse that moves on every tick would cost the others a rollback on every frame.
   */
  #report(interval: number): void {
    if (!this.#urgent && this.#horizon - this.#reported < Math.max(1, interval)) return;
    this.#urgent = false;
    const reached = this.options.game.turnBased ? 0 : this.#reported = this.#horizon;
    this.options.send(["input", this.options.room.round, reached, this.#outbox.splice(0)]);
  }

  /** Inputs on their way will be placed after the relay's release, so they need not be sent again. */
  #noteLost(): void {
    if (this.options.game.turnBased) return;
    const onTheirWay = this.inputs.unplaced.flatMap(({ events }) => events.map(controlOf));
    this.#lost = this.#held.events.filter((event) => !onTheirWay.includes(controlOf(event)));
  }
}
