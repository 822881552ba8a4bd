import { Tween, TweenCount, TweenEnds, TweenLooks } from "../../components/tween.ts";
import {
  type ComponentType,
  defineEvent,
  type EventType,
  fieldOf,
  type Singleton,
} from "../../src/core/component.ts";
import { checkInteger, describe } from "../../src/core/describe.ts";
import { type Entity, idOf, NO_ENTITY } from "../../src/core/entity.ts";
import { publish } from "../../src/core/events.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { query, write } from "../../src/core/query.ts";
import { type NumberType, rangeOf, type Schema, type Values } from "../../src/core/schema.ts";
import { STATE } from "../../src/core/state.ts";
import type { Store } from "../../src/core/store.ts";
import type { World } from "../../src/core/world.ts";
import { ease, type Easing } from "./easing.ts";

/** A number for some of a schema's numeric fields. */
export type TweenValues<S extends Schema> = {
  readonly [K in keyof S as S[K] extends NumberType ? K : never]?: number;
};

/** How a {@link tween} plays. */
export interface TweenOptions<S extends Schema = Schema> {
  /** How long it takes to get there. */
  readonly ticks: number;
  /** The default is `"linear"`. */
  readonly ease?: Easing;
  /** Where fields start. The default is the values that they have when the delay is over. */
  readonly from?: TweenValues<S>;
  /** Ticks to wait first. */
  readonly delay?: number;
  /** How many more times it plays, up to `Infinity`. */
  readonly repeat?: number;
  /** Each play goes there and back, and so takes twice the ticks. */
  readonly yoyo?: boolean;
  /** Given in its {@link TweenEnd}. */
  readonly name?: string;
  /** Despawns the entity at the end. */
  readonly despawn?: boolean;
}

const fields = { entity: "entity", tween: "entity", name: "text" } as const;

/** A tween has played to its end. One that is stopped or replaced does not report. */
export const TweenEnd: EventType<typeof fields> = defineEvent("TweenEnd", fields);

const MAX_COUNT = 2 ** 31;

/** Changes a singleton's numeric fields over time. */
export function tween<S extends Schema>(
  world: World,
  singleton: Singleton<S>,
  to: TweenValues<NoInfer<S>>,
  options: TweenOptions<NoInfer<S>>,
): Entity;
/**
 * Changes an entity's numeric fields over time, as the `tweens` system runs. When it begins, it
 * takes those fields from any other tween. Despawn the handle that it returns to stop it.
 */
export function tween<S extends Schema>(
  world: World,
  entity: Entity,
  component: ComponentType<S>,
  to: TweenValues<NoInfer<S>>,
  options: TweenOptions<NoInfer<S>>,
): Entity;
export function tween(world: World, subject: Entity | Singleton, ...rest: unknown[]): Entity {
  const isEntity = typeof subject === "number";
  const [kind, to, options] = (isEntity ? rest : [subject, ...rest]) as [
    ComponentType,
    Record<string, number | undefined>,
    TweenOptions | undefined,
  ];
  const { ticks, ease: easing = "linear", delay = 0, repeat = 0, yoyo, name, despawn } = options ??
    {};
  const from: typeof to = options?.from ?? {}, { definition } = kind;
  // These throw for what is dead or missing, and for an unknown easing.
  void (isEntity ? world.get(subject, kind) : world.get(subject));
  ease(easing, 0);
  const names = Object.keys(to).filter((field) => to[field] !== undefined).sort();
  for (const field of new Set([...names, ...Object.keys(from)])) {
    const { encode } = fieldOf(definition, field), label = `${definition.name}.${field}`;
    if (!rangeOf(definition.schema[field])) {
      throw new TypeError(`${label} is no number, so it cannot be tweened`);
    }
    if (!names.includes(field)) {
      throw new TypeError(`The tween says where ${label} starts, but not where it ends`);
    }
    encode(to[field]);
    if (from[field] !== undefined) encode(from[field]);
  }
  if (names.length === 0) {
    throw new TypeError(`A tween needs a field to change, not ${describe(to)}`);
  }
  if (repeat === -1) {
    throw new RangeError("A tween that repeats for ever has repeat: Infinity, not -1");
  }
  const serial = world.get(TweenCount).count + 1;
  const made = world.spawn(
    Tween({
      serial,
      target: isEntity ? subject : NO_ENTITY,
      component: definition.name,
      fields: names,
      ticks: checkInteger("A tween's ticks", ticks, 1, MAX_COUNT),
      delay: checkInteger("A tween's delay", delay, 0, MAX_COUNT),
      plays: repeat === Infinity ? 0 : checkInteger("A tween's repeat", repeat, 0, MAX_COUNT) + 1,
      ease: easing,
      yoyo,
      name,
      despawn,
    }),
    (definition.presentation ? TweenLooks : TweenEnds)({
      from: names.map((field) => from[field] ?? 0),
      given: names.map((field) => from[field] !== undefined),
      to: names.map((field) => to[field]!),
    }),
  );
  world.set(TweenCount, { count: serial });
  // A singleton that was never written is in no save, and could then not be found by its name.
  if (!isEntity) world.set(subject, {});
  return made;
}

/** The store of a tween's target, unless the target or its component has gone. */
function storeOf(world: World, target: Entity, component: string): Store | undefined {
  const store = world[STATE].registry.stores.find(({ definition }) =>
    definition.name === component
  );
  return !target || world.alive(target) && store?.holds(idOf(target)) ? store : undefined;
}

const endsOf = (world: World, tween: Entity): typeof TweenEnds =>
  world.has(tween, TweenEnds) ? TweenEnds : TweenLooks;

const reading = query(Tween), running = query(write(Tween));

/** Has the tweens that begin now read their starts, and take their fields from the others. */
function begin(world: World): void {
  const owners = new Map<string, Entity>(), targets = new Set<Entity>();
  world.forEach(reading, (tween, { age, delay, target, component, fields }) => {
    const store = age === delay && storeOf(world, target, component);
    if (!store) return;
    const ends = endsOf(world, tween), { from, given } = world.get(tween, ends);
    const now = store.values(idOf(target)) as Record<string, number>;
    world.set(tween, ends, { from: fields.map((field, i) => given[i] ? from[i] : now[field]) });
    targets.add(target);
    for (const field of fields) {
      const key = `${target} ${component} ${field}`, rival = owners.get(key);
      if (!rival || startedAfter(world, tween, rival)) owners.set(key, tween);
    }
  });
  if (targets.size === 0) return;
  world.forEach(running, (tween, clock) => {
    const { target, component, fields } = clock;
    if (clock.age < clock.delay || !targets.has(target)) return;
    const kept = fields.map((field) =>
      (owners.get(`${target} ${component} ${field}`) ?? tween) === tween
    );
    if (!kept.includes(false)) return;
    if (!kept.includes(true)) return world.despawn(tween);
    const ends = endsOf(world, tween), { from, to, given } = world.get(tween, ends);
    const keep = <T>(list: readonly T[]): T[] => list.filter((_, i) => kept[i]);
    clock.fields = keep(fields);
    world.set(tween, ends, { from: keep(from), to: keep(to), given: keep(given) });
  });
}

function startedAfter(world: World, one: Entity, other: Entity): boolean {
  return world.get(one, Tween).serial > world.get(other, Tween).serial;
}

const COLOR = /^(tint|color)$|(Tint|Color)$/;

/** The value `share` of the way along. A curve that overshoots stops at what the field can hold. */
function between(
  type: Schema[string],
  field: string,
  from: number,
  to: number,
  share: number,
): number {
  if (share === 1) return to;
  if (type === "u32" && COLOR.test(field)) {
    const channel = (shift: number): number =>
      between("u8", "", from >> shift & 0xff, to >> shift & 0xff, share) << shift;
    return channel(16) | channel(8) | channel(0);
  }
  const [min, max, whole] = rangeOf(type)!, value = from + (to - from) * share;
  return Math.max(min, Math.min(max, whole ? Math.round(value) : value));
}

/** Advances each {@link tween} by a tick, and reports {@link TweenEnd}. */
export function tweens(world: World): void {
  QUADRILLE_DEV: noteRun(world, "tweens");
  begin(world);
  const spent: Entity[] = [];
  world.forEach(running, (tween, clock) => {
    const { target, ticks, fields, plays, yoyo } = clock;
    const store = storeOf(world, target, clock.component);
    if (!store) return world.despawn(tween);
    const played = ++clock.age - clock.delay, length = yoyo ? 2 * ticks : ticks;
    if (played <= 0) return;
    const step = (played - 1) % length + 1;
    const share = ease(clock.ease as Easing, (step > ticks ? length - step : step) / ticks);
    const { from, to } = world.get(tween, endsOf(world, tween)),
      values: Record<string, number> = {};
    fields.forEach((field, i) => {
      values[field] = between(store.definition.schema[field], field, from[i], to[i], share);
    });
    store.update(idOf(target), values as Values<Schema>);
    if (played !== plays * length) return;
    publish(world, TweenEnd.definition, { entity: target, tween, name: clock.name });
    spent.push(tween, clock.despawn ? target : NO_ENTITY);
  });
  // Afterwards, so that all of an entity's tweens that end together report.
  for (const entity of spent) world.despawn(entity);
}
