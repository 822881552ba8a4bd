import type { Point } from "../../core/geometry.ts";
import type { Input, InputEvent } from "../../core/input.ts";
import type { World } from "../../core/world.ts";
import { eventsOf } from "../../time/rules.ts";
import type { Action, Actions } from "./actions.ts";

const REPEAT_DELAY_MS = 230;
const REPEAT_INTERVAL_MS = 100;

/** Turns what devices report into an ordered queue of actions. */
export class Controls {
  /** Called on every frame, for devices that send no event when they change. */
  readonly polls: Set<() => void> = new Set();
  /** The pointers that are working an on-screen stick or a hotspot, and so do not swipe. */
  readonly claimed: Set<number> = new Set();
  /** The latest point that each action was given. */
  readonly points: Map<string, Point> = new Map();
  /** Whether a pointer has landed on a hotspot, which then has it to itself. */
  declare isOnHotspot?: (event: PointerEvent) => boolean;
  #queue: InputEvent[] = [];
  /** The actions that each key, button or finger is holding down. */
  readonly #held = new Map<string, readonly string[]>();
  readonly #axes = new Map<string, number>();
  #repeating: { source: string; actions: readonly string[]; due?: number } | undefined;

  /**
   * In a turn-based game each press is a whole move, so nothing stays held. `listening` says whether
   * the player has a say now; a menu over a game that cannot be paused replaces it for a while.
   */
  constructor(
    public actions: Actions,
    readonly turnBased: boolean,
    public listening: () => boolean = () => true,
  ) {}

  /** While false, nothing new is pressed, but releases still count. */
  get enabled(): boolean {
    return this.listening();
  }

  /** The names of the actions that `test` accepts. */
  find(test: (action: Action) => boolean | undefined): string[] {
    return Object.keys(this.actions).filter((name) => test(this.actions[name]));
  }

  rebind(action: string, binding: Action): void {
    this.releaseAll();
    this.actions = { ...this.actions, [action]: { ...this.actions[action], ...binding } };
  }

  down(source: string, actions: readonly string[]): void {
    if (!this.enabled || actions.length === 0 || this.#held.has(source)) return;
    this.#held.set(source, actions);
    this.#press(actions);
    const repeats = actions.filter((action) => this.actions[action].repeat);
    if (repeats.length > 0) this.#repeating = { source, actions: repeats };
  }

  up(source: string): void {
    const actions = this.#held.get(source) ?? [];
    this.#held.delete(source);
    if (this.#repeating?.source === source) this.#repeating = undefined;
    for (const action of this.turnBased ? [] : actions) {
      const stillHeld = [...this.#held.values()].some((others) => others.includes(action));
      if (!stillHeld) this.#queue.push({ action, type: "release" });
    }
  }

  tap(actions: readonly string[]): void {
    this.down("tap", actions);
    this.up("tap");
  }

  /** Queues an axis value or a point. Only the latest matters, until something else happens. */
  aim(event: InputEvent): void {
    if (!this.enabled) return;
    if (event.type === "axis") this.#axes.set(event.action, event.value);
    if (event.type === "point") this.points.set(event.action, event);
    const at = this.#queue.findLastIndex(({ action, type }) =>
      type === event.type ? action === event.action : type === "press" || type === "release"
    );
    if (this.#queue[at]?.type === event.type) this.#queue.splice(at, 1);
    this.#queue.push(event);
  }

  /** Lets everything go, for when key-ups would go to another window. */
  releaseAll(): void {
    for (const source of [...this.#held.keys()]) this.up(source);
  }

  /** Queues what makes `input` agree with the devices, after the world has jumped in time. */
  resync(input: Input): void {
    const held = [...this.#held.values()].flat();
    this.#queue = [];
    for (const action of this.turnBased ? [] : Object.keys(this.actions)) {
      const down = held.includes(action), value = this.#axes.get(action) ?? 0;
      if (input.held(action) !== down) {
        this.#queue.push({ action, type: down ? "press" : "release" });
      }
      if (input.axis(action) !== value) this.#queue.push({ action, type: "axis", value });
      const { stick, axis } = this.actions[action],
        { x = 0, y = 0 } = this.points.get(action) ?? {};
      const point = input.point(action) ?? { x: 0, y: 0 };
      // A pointer that is still there gives its point again on the next frame.
      if (!stick || axis) this.points.delete(action);
      else if (x !== point.x || y !== point.y) this.#queue.push({ action, type: "point", x, y });
    }
  }

  /** Queues a repeat if one is due. It waits for earlier moves, so that letting go stops at once. */
  repeat(now: number): void {
    const repeating = this.#repeating;
    if (!repeating || now < (repeating.due ??= now + REPEAT_DELAY_MS) || this.waiting > 0) return;
    repeating.due = Math.max(repeating.due + REPEAT_INTERVAL_MS, now);
    this.#press(repeating.actions);
  }

  /** How many presses are queued. */
  get waiting(): number {
    return this.#queue.filter((event) => event.type === "press").length;
  }

  /** The events for one tick: all of them, or in a turn-based game those of one move. */
  take(): InputEvent[] {
    const queue = this.#queue, isRelease = (at: number): boolean => queue[at]?.type === "release";
    const count = this.turnBased
      ? queue.findIndex((_, at) => isRelease(at) && !isRelease(at + 1)) + 1
      : queue.length;
    return queue.splice(0, count);
  }

  /** Whether a move is waiting for its turn. A plan may come to no moves, so it is worked out first. */
  hasMove(world: World): boolean {
    this.#expand(world);
    return this.waiting > 0;
  }

  /** If the next move is an action with a plan, puts the plan's moves in its place. */
  #expand(world: World): void {
    const at = this.#queue.findIndex((event) => event.type === "press"),
      action = this.#queue[at]?.action;
    const plan = this.turnBased && this.actions[action]?.plan;
    if (!plan) return;
    const point = this.#queue.splice(0, at + 2).findLast((event) =>
      event.action === action && event.type === "point"
    );
    this.#queue.unshift(...eventsOf(plan(world, point?.type === "point" ? point : undefined)));
    // A plan may answer with its own action, to say that it has a use just now.
    if (this.#queue[0]?.action !== action) this.#expand(world);
  }

  #press(actions: readonly string[]): void {
    // A click that several players share is one move, or each would take a turn with it.
    const shared = actions.every((name) => this.actions[name].player && !this.actions[name].plan);
    for (const move of shared ? [actions] : actions.map((action) => [action])) {
      for (const action of move) this.#queue.push({ action, type: "press" });
      for (const action of this.turnBased ? move : []) {
        this.#queue.push({ action, type: "release" });
      }
    }
  }
}
