import { checkInteger } from "../core/describe.ts";
import type { InputEvent } from "../core/input.ts";
import { STATE, type Status } from "../core/state.ts";
import { World } from "../core/world.ts";
import { type Move, resolveSettings, type Rules } from "./rules.ts";

/** What a run starts from. */
export interface RunOptions<Settings> {
  /** A whole number from 0 to 2³² - 1. */
  readonly seed?: number;
  /** Replaces some of the game's default settings. */
  readonly settings?: Partial<Settings>;
  /** Fails a system that writes a column without declaring it. It costs a scan per system. */
  readonly checkWrites?: boolean;
}

export interface TickListener {
  beforeTick(): void;
  afterTick(): void;
}

/** One playing of a game. */
export class Run<Settings> {
  /** The game's state. */
  readonly world: World;
  /** The seed that it started from. */
  readonly seed: number;
  /** The settings that it started from, defaults included. */
  readonly settings: Settings;
  /** @internal */
  listener: TickListener | undefined;
  readonly #rules: Rules<Settings>;
  #pending: InputEvent[] = [];

  constructor(
    rules: Rules<Settings>,
    { seed = 0, settings, checkWrites }: RunOptions<Settings> = {},
  ) {
    const { field, rate, actions = {} } = this.#rules = rules;
    this.seed = seed;
    this.settings = resolveSettings(rules, settings);
    this.world = new World({
      field: typeof field === "function" ? field(this.settings) : field,
      actions: Object.keys(actions),
      seed,
      rate,
      checkWrites,
    });
    rules.setup?.(this.world, this.settings);
  }

  /** How many ticks have been played. */
  get tick(): number {
    return this.world.tick;
  }

  /** Whether the game is still on. */
  get status(): Status {
    return this.world.status;
  }

  /** What the game's `score` makes of the run so far, or 0 if it has none. */
  get score(): number {
    return this.#rules.score?.(this.world, this.settings) ?? 0;
  }

  /** A fingerprint of the rule state. */
  hash(): string {
    return this.world.hash();
  }

  /** Queues moves for the next tick. */
  send(...moves: readonly Move[]): this {
    const events = moves.flatMap((move): InputEvent[] =>
      typeof move === "string"
        ? [{ action: move, type: "press" }, { action: move, type: "release" }]
        : [move]
    );
    this.#pending.push(...events.map((event) => this.world[STATE].input.normalize(event)));
    return this;
  }

  /** Holds an action down from the next tick. */
  press(action: string): this {
    return this.send({ action, type: "press" });
  }

  /** Lets an action go at the next tick. */
  release(action: string): this {
    return this.send({ action, type: "release" });
  }

  /** Plays ticks, stopping early if the game ends. */
  step(ticks = 1): this {
    return this.#repeat(ticks, () => this.#advance());
  }

  /** Plays one tick for each move, as a turn-based game does. */
  turns(...moves: readonly Move[]): this {
    for (const move of moves) this.send(move).step();
    return this;
  }

  /** Lets the game's demo player play ticks, stopping early if the game ends. */
  autoplay(ticks = 1): this {
    return this.#repeat(ticks, () => {
      this.send(...this.#rules.demo?.(this.world, this.settings) ?? []).#advance();
    });
  }

  #repeat(ticks: number, playOne: () => void): this {
    checkInteger("The number of ticks", ticks, 0, Number.MAX_SAFE_INTEGER);
    for (let i = 0; i < ticks && this.status === "playing"; i++) playOne();
    return this;
  }

  #advance(): void {
    const inputs = this.#pending;
    this.#pending = [];
    this.listener?.beforeTick();
    this.world.step(this.#rules.systems, inputs, this.settings);
    this.listener?.afterTick();
  }
}
