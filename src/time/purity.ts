import { checksum, checksumParts } from "../core/checksum.ts";
import type { InputEvent } from "../core/input.ts";
import { createRandom } from "../core/random.ts";
import type { Snapshot } from "../core/snapshot.ts";
import type { World } from "../core/world.ts";
import { createWorld, eventsOf, type Move, resolveSettings, type Rules, setUp } from "./rules.ts";
import type { RunOptions } from "./run.ts";

/** How {@link checkPurity} plays. */
export interface PurityOptions<Settings> extends Omit<RunOptions<Settings>, "checkWrites"> {
  /** The most ticks to play. The default is 300. */
  readonly ticks?: number;
  /** The moves for the next tick. The default is the game's demo player, or else random presses. */
  moves?(world: World): readonly Move[];
}

/** A rule gave two results from one state. */
export class PurityError extends Error {
  override readonly name = "PurityError";

  /** `component` may also be a singleton, an event, or one of the world's own parts in brackets. */
  constructor(readonly tick: number, readonly system: string, readonly component: string) {
    super(
      `On tick ${tick}, ${system} gave two results for ${component} from the same state. Use world.random and ` +
        "ticks in place of Math.random and the clock, and keep state in components, not in variables.",
    );
  }
}

/** The second run's clock is this far ahead: about a year, and no round number of anything. */
const CLOCK_SKEW_MS = 33_427_913_777;

/** Runs `work` with a clock and a `Math.random` that cannot agree with the other side's by luck. */
function inSetting<T>(side: 0 | 1, work: () => T): T {
  const { random } = Math, RealDate = Date, { now } = performance;
  const skew = side * CLOCK_SKEW_MS;
  Math.random = () => side ? 1 - random() ** 8 / 2 - Number.EPSILON : random() ** 8 / 2;
  performance.now = () => now.call(performance) + skew;
  globalThis.Date = new Proxy(RealDate, {
    construct: (_, args) =>
      Reflect.construct(RealDate, args.length ? args : [RealDate.now() + skew]),
    get: (_, key) => key === "now" ? () => RealDate.now() + skew : Reflect.get(RealDate, key),
  });
  try {
    return work();
  } finally {
    Math.random = random;
    globalThis.Date = RealDate;
    Reflect.deleteProperty(performance, "now");
  }
}

/**
 * Plays a game straight through, and plays each tick again in a fresh world restored from the one
 * before. It throws a {@link PurityError} at the first difference in the state or the score, and
 * returns the ticks played.
 */
export function checkPurity<Settings>(
  rules: Rules<Settings>,
  options: PurityOptions<NoInfer<Settings>> = {},
): number {
  const { seed = 0, ticks = 300, revision } = options,
    settings = resolveSettings(rules, options.settings);
  const fresh = (): World =>
    createWorld(rules, settings, {
      seed,
      revision,
      checkOrder: options.checkOrder,
      version: rules.version,
    });
  const chance = createRandom(seed), actions = Object.keys(rules.actions ?? {});
  const randomPresses = (): Move[] =>
    actions.length && chance.float() < 0.3
      ? [{ action: chance.pick(actions), type: chance.pick(["press", "release"] as const) }]
      : [];
  const moves = options.moves ?? ((world) => rules.demo?.(world, settings) ?? randomPresses());

  function worldAt(snapshot: Snapshot): World {
    const world = fresh();
    world.restore(snapshot);
    return world;
  }

  function partsOf(snapshot: Snapshot): Map<string, string> {
    const world = worldAt(snapshot);
    const events = [...snapshot.paged.moment.events].map(([{ name }, list]) =>
      [name, JSON.stringify(list)] as const
    );
    return new Map([...events, ...checksumParts(world)]);
  }

  /** Each side is a snapshot after each of `names`. */
  function blame(tick: number, names: readonly string[], sides: readonly Snapshot[][]): void {
    names.forEach((name, i) => {
      const [one, other] = sides.map((side) => partsOf(side[i]));
      const differing = [...one.keys(), ...other.keys()].filter((key) =>
        one.get(key) !== other.get(key)
      );
      if (differing.length > 0) {
        throw new PurityError(
          tick,
          name,
          differing.find((key) => key[0] !== "(") ?? differing[0],
        );
      }
    });
  }

  function traceTick(side: 0 | 1, world: World, inputs: readonly InputEvent[]): Snapshot[] {
    const trace: Snapshot[] = [], note = (): void => void trace.push(world.snapshot());
    inSetting(
      side,
      () => world.step(rules.systems.flatMap((system) => [system, note]), inputs, settings),
    );
    return trace;
  }

  /** A `score` may throw in mid-game. That is an answer too, and both sides must give it. */
  function scoreOf(side: 0 | 1, world: World): number | undefined {
    if (!rules.score) return;
    const before = world.snapshot(), sum = checksum(world);
    let score: number | undefined;
    try {
      score = inSetting(side, () => Number(rules.score!(world, settings)));
    } catch {
      score = undefined;
    }
    if (checksum(world) !== sum) blame(world.tick, ["score"], [[before], [world.snapshot()]]);
    return score;
  }

  function checkScore(expected: number | undefined, world: World): void {
    if (Object.is(scoreOf(1, world), expected)) return;
    throw new PurityError(world.tick, "score", "(score)");
  }

  const [straight, second] = [fresh(), fresh()];
  blame(
    0,
    ["setup"],
    ([0, 1] as const).map((side) => {
      const world = side ? second : straight;
      inSetting(side, () => setUp(rules, world, settings));
      return [world.snapshot()];
    }),
  );
  let score = scoreOf(0, straight);
  checkScore(score, second);
  const names = rules.systems.map(({ name }, i) => name || `system number ${i + 1}`);
  while (straight.tick < ticks && straight.status === "playing") {
    const before = straight.snapshot(),
      sum = checksum(straight),
      inputs = eventsOf(moves(straight));
    if (checksum(straight) !== sum) {
      blame(straight.tick + 1, ["the demo player"], [[before], [straight.snapshot()]]);
    }
    const restored = worldAt(before);
    const sides = [traceTick(0, straight, inputs), traceTick(1, restored, inputs)];
    if (checksum(straight) !== checksum(restored)) blame(straight.tick, names, sides);
    const scoreBefore = score;
    score = scoreOf(0, straight);
    checkScore(score, restored);
    // A variable that the systems set has moved on by now, and the earlier world has not.
    if (rules.score) checkScore(scoreBefore, worldAt(before));
  }
  return straight.tick;
}
