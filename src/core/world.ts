import {
  type ComponentType,
  decodeRow,
  type Definition,
  encodeRow,
  type EventType,
  type Part,
  type Singleton,
} from "./component.ts";
import { checkInteger, describe, unknownName } from "./describe.ts";
import { type Entity, type Id, idOf } from "./entity.ts";
import { checkEventOrder, eventsOf, noteReader, publish } from "./events.ts";
import { createField, type Field, type FieldOptions } from "./field.ts";
import { hashParts, joinParts } from "./hash.ts";
import { type Input, type InputEvent, InputState } from "./input.ts";
import { warnOfMissingSystems } from "./missing_systems.ts";
import { type Ids, type Lent, type Query, type Rows, type Term, termsOf } from "./query.ts";
import { type Random, RandomStream } from "./random.ts";
import { Registry } from "./registry.ts";
import { ENGINE_REVISION } from "./revision.ts";
import { forEachRow } from "./rows.ts";
import type { Schema, Values } from "./schema.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { STATE, type State, type Status } from "./state.ts";
import type { Store } from "./store.ts";
import { nameOf, SystemError } from "./system_error.ts";
import { EntityIterator } from "./walk.ts";
import { WriteCheck } from "./write_check.ts";

/** One rule of a game. It runs once a tick and keeps all its state in the world. */
export type System<Settings = unknown> = (world: World, settings: Settings) => void;

/** What a {@link World} starts from. */
export interface WorldOptions {
  readonly field: FieldOptions;
  /** A whole number from 0 to 2³² - 1. The default is 0. */
  readonly seed?: number;
  /** Ticks a second. The default is 60. */
  readonly rate?: number;
  /** The version of the rules to play by. The default is 1. */
  readonly version?: number;
  /** The revision of the built-in systems to play by. The default is the newest. */
  readonly revision?: number;
  /** The names of the actions that its inputs may use. */
  readonly actions?: readonly string[];
  /** Fails a system that writes a column without declaring it. It costs a scan per system, and is not in a build. */
  readonly checkWrites?: boolean;
  /** Fails a tick in which a system reads an event before it is emitted. The default is true, but a build has no such check. */
  readonly checkOrder?: boolean;
}

const NO_EVENTS: readonly never[] = Object.freeze([]);

/** Set by a game with rooms, so that the field follows a restore. */
export const restoreHook: { after?(world: World): void } = {};

/** All the state of one game in progress. */
export class World {
  /** @internal */
  readonly [STATE]: State;
  /** The playing field. It changes only as a run moves between rooms. */
  readonly field: Field;
  /** The version of the rules to play by: the game's own, or an old replay's. */
  readonly version: number;
  /** The revision of the built-in systems that it plays by: the newest, or an old replay's. */
  readonly revision: number;
  /** The only source of chance that rules may use. */
  readonly random: Random;
  /** What the player did. */
  readonly input: Input;
  readonly #registry = new Registry();
  readonly #writeCheck: WriteCheck | undefined;

  constructor(
    {
      field,
      seed = 0,
      rate = 60,
      version = 1,
      revision = ENGINE_REVISION,
      actions = [],
      checkWrites,
      checkOrder = true,
    }: WorldOptions,
  ) {
    const random = this.random = new RandomStream(seed);
    const input = this.input = new InputState(actions);
    this[STATE] = {
      tick: 0,
      rate,
      status: "playing",
      registry: this.#registry,
      random,
      input,
      events: new Map(),
      system: -1,
      timings: undefined,
      loans: 0,
      checkOrder,
      emitters: new Map(),
      readers: new Map(),
      derived: new Map(),
    };
    this.field = createField(field);
    this.rate = rate;
    this.version = version;
    this.revision = checkInteger("The revision", revision, 1, ENGINE_REVISION);
    QUADRILLE_DEV: this.#writeCheck = checkWrites ? new WriteCheck(this.#registry) : undefined;
  }

  /** The number of the tick in progress, or of the last one. It is 0 during setup. */
  get tick(): number {
    return this[STATE].tick;
  }

  /** Ticks a second. Rules may change it. */
  get rate(): number {
    return this[STATE].rate;
  }

  set rate(rate: number) {
    if (!(rate > 0 && rate <= 1000)) {
      throw new RangeError(`The rate must be above 0 and at most 1000, not ${describe(rate)}`);
    }
    this[STATE].rate = rate;
  }

  /** `"playing"` until {@link end} is called. */
  get status(): Status {
    return this[STATE].status;
  }

  /** Ends the game once this tick is over. The first call decides. */
  end(outcome: "won" | "lost"): void {
    if (outcome !== "won" && outcome !== "lost") {
      throw unknownName("outcome", outcome, ["won", "lost"]);
    }
    if (this.status === "playing") this[STATE].status = outcome;
  }

  /** Creates an entity from parts. */
  spawn(...parts: readonly Part[]): Entity {
    this.#refuseWhileLent("spawn");
    const stores = parts.map((part) => this.#storeOfPart(part));
    const id = this.#registry.entities.create();
    this.#attach(id, stores, parts);
    return this.#registry.entityOf(id);
  }

  /** Removes an entity. A stale handle is ignored, so two rules may remove the same one. */
  despawn(entity: Entity): void {
    this.#refuseWhileLent("despawn");
    if (this.alive(entity)) this.#registry.destroy(idOf(entity));
  }

  /** Whether the handle still names an entity. */
  alive(entity: Entity): boolean {
    return this.#registry.alive(entity);
  }

  /** Gives an entity components. One that it already holds starts again from the part's values. */
  add(entity: Entity, ...parts: readonly Part[]): void {
    this.#refuseWhileLent("add");
    this.#attach(this.#liveId(entity), parts.map((part) => this.#storeOfPart(part)), parts);
  }

  /** Takes a component from an entity, if it holds it. */
  remove(entity: Entity, component: ComponentType): void {
    this.#refuseWhileLent("remove");
    this.#registry.detach(this.#liveId(entity), this.#registry.store(component.definition));
  }

  /** Whether the entity is alive and holds the component. */
  has(entity: Entity, component: ComponentType): boolean {
    return this.alive(entity) && this.#registry.store(component.definition).holds(idOf(entity));
  }

  /** A copy of a singleton's values, or of an entity's values for a component. */
  get<S extends Schema>(singleton: Singleton<S>): Values<S>;
  get<S extends Schema>(entity: Entity, component: ComponentType<S>): Values<S>;
  get(subject: Entity | Singleton, component?: ComponentType): Values<Schema> {
    return this.#storeHolding(subject, component).values(
      typeof subject === "number" ? idOf(subject) : 0,
    );
  }

  /** Changes the given fields of a singleton, or of an entity's component. */
  set<S extends Schema>(singleton: Singleton<S>, values: Partial<Values<NoInfer<S>>>): void;
  set<S extends Schema>(
    entity: Entity,
    component: ComponentType<S>,
    values: Partial<Values<NoInfer<S>>>,
  ): void;
  set(subject: Entity | Singleton, second: object, third?: object): void {
    const store = this.#storeHolding(subject, second as ComponentType);
    if (typeof subject === "number") store.update(idOf(subject), third!);
    else store.update(0, second);
    store.use();
  }

  /**
   * The entities that match, in a fixed order. The loop may spawn and despawn: it skips those that
   * no longer match, and does not visit new ones.
   */
  each(...terms: readonly Term[]): IterableIterator<Entity> {
    return new EntityIterator(this.#registry.entities, this.#registry.select(terms));
  }

  /**
   * Visits the entities that match, as `each` does, with a row for each term. A row's fields are
   * those of the entity being visited, and those of a `write` term can be assigned to. Writes are
   * checked, and it is several times as fast as `get` and `set`.
   */
  forEach<T extends readonly Term[]>(
    query: Query<T>,
    visit: (entity: Entity, ...rows: Rows<T>) => void,
  ): void {
    const selection = this.#registry.select(termsOf(query));
    forEachRow(this.#registry, selection, visit as (entity: Entity, ...rows: object[]) => void);
  }

  /** How many entities match. */
  count(...terms: readonly Term[]): number {
    return this.#registry.select(terms).count;
  }

  /** The one entity that matches. It throws if there are none, or several. */
  only(...terms: readonly Term[]): Entity {
    const { ids, required } = this.#registry.select(terms);
    if (ids.length === 1) return this.#registry.entityOf(ids[0]);
    const names = required.map((store) => store.definition.name).join(" and ");
    throw new Error(`Expected one entity with ${names}, but there are ${ids.length}`);
  }

  /** Lends raw columns for a fast indexed loop. Nothing may spawn, despawn, add or remove in it. */
  columns<T extends readonly Term[]>(
    query: Query<T>,
    visit: (ids: Ids, ...columns: Lent<T>) => void,
  ): void {
    const selection = this.#registry.select(termsOf(query));
    // Revision 1: writes were noted only after the loop, so a look-up inside it could miss them.
    const notesEarly = this.revision > 1;
    if (notesEarly) this.#registry.beginLoan(selection);
    this[STATE].loans++;
    try {
      visit(selection.ids as unknown as Ids, ...selection.columns as Lent<T>);
    } finally {
      this[STATE].loans--;
      if (notesEarly) this.#registry.endLoan();
      selection.markWritten();
    }
  }

  /** The handle for an id that {@link columns} gave. */
  entityOf(id: Id): Entity {
    return this.#registry.entityOf(id);
  }

  /** Tells the systems later in this tick, and then sound and particles, that something happened. */
  emit<S extends Schema>(
    { definition }: EventType<S>,
    values: Partial<Values<NoInfer<S>>> = {},
  ): void {
    publish(this, definition, decodeRow(definition, encodeRow(definition, values)));
  }

  /** The events of this type from the current or the last tick, oldest first. */
  events<S extends Schema>({ definition }: EventType<S>): readonly Values<S>[] {
    noteReader(this[STATE], definition);
    return eventsOf(this[STATE], definition) ?? NO_EVENTS;
  }

  /** Runs one tick: forgets the last tick's events, applies the inputs, then runs each system. */
  step(systems: readonly System[], inputs?: readonly InputEvent[]): void;
  step<S>(systems: readonly System<S>[], inputs: readonly InputEvent[], settings: S): void;
  step(systems: readonly System[], inputs: readonly InputEvent[] = [], settings?: unknown): void {
    const state = this[STATE];
    this.#writeCheck?.verify();
    state.input.apply(inputs, state.tick + 1);
    // Clearing a map allocates, even an empty one.
    if (state.events.size > 0) state.events.clear();
    if (state.emitters.size > 0) state.emitters.clear();
    if (state.readers.size > 0) state.readers.clear();
    state.tick++;
    const { timings } = state;
    for (let i = 0; i < systems.length; i++) {
      try {
        const start = timings ? performance.now() : 0;
        systems[state.system = i](this, settings);
        if (timings) timings[i] = performance.now() - start;
        this.#writeCheck?.verify();
      } catch (error) {
        throw new SystemError(nameOf(systems, i), state.tick, error);
      } finally {
        state.system = -1;
      }
    }
    QUADRILLE_DEV: if (state.checkOrder && state.emitters.size > 0) checkEventOrder(state, systems);
    QUADRILLE_DEV: if (state.checkOrder) warnOfMissingSystems(this, systems);
  }

  /** A copy of all the world's state. */
  snapshot(): Snapshot {
    return takeSnapshot(this[STATE]);
  }

  /** Returns to a snapshot, taken from this world or from another of the same game. */
  restore(snapshot: Snapshot): void {
    this.#refuseWhileLent("restore");
    restoreSnapshot(this[STATE], snapshot);
    restoreHook.after?.(this);
    if (this.revision > 1) return;
    // Revision 1: caches started afresh, which a look-up inside `columns` could tell.
    for (const { watchers } of this.#registry.stores) {
      for (const changes of watchers) changes.everything = true;
    }
  }

  /** A fingerprint of the rule state. It leaves out presentation, and fields at their default. */
  hash(): string {
    return joinParts(hashParts(this[STATE]));
  }

  #attach(id: number, stores: readonly Store[], parts: readonly Part[]): void {
    stores.forEach((store, i) => {
      this.#registry.attach(id, store);
      const { row, firstRevisionRow = row } = parts[i];
      store.write(id, this.revision > 1 ? row : firstRevisionRow);
    });
  }

  #storeOfPart(part: Part): Store {
    QUADRILLE_DEV: if (!part?.row) {
      const name = (part as unknown as ComponentType)?.definition?.name;
      throw new TypeError(
        `Expected a part such as ${name ?? "Body"}(), not ${name ?? describe(part)}`,
      );
    }
    return this.#registry.store(part.of);
  }

  #liveId(entity: Entity): number {
    if (this.alive(entity)) return idOf(entity);
    throw new Error(`Entity ${describe(entity)} is not alive: check world.alive(entity) first`);
  }

  #storeHolding(subject: Entity | Singleton, component?: ComponentType): Store {
    if (typeof subject !== "number" && subject) {
      QUADRILLE_DEV: if ((subject.definition as Definition).kind !== "singleton") {
        throw new TypeError(`${subject.definition.name} is no singleton: name an entity first`);
      }
      const store = this.#registry.store(subject.definition);
      // What a HUD or a test reads between ticks must leave no trace.
      if (this[STATE].system >= 0) store.use();
      return store;
    }
    const id = this.#liveId(subject as Entity), store = this.#registry.store(component!.definition);
    if (store.holds(id)) return store;
    throw new Error(
      `Entity ${subject} has no ${store.definition.name}: check world.has, or add it`,
    );
  }

  #refuseWhileLent(verb: string): void {
    if (this[STATE].loans === 0) return;
    throw new Error(`Cannot ${verb} inside world.columns: do it afterwards, or use world.each`);
  }
}
