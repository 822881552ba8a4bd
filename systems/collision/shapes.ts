import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Trigger } from "../../components/trigger.ts";
import { withRoom } from "../../src/core/arrays.ts";
import { type Component, type ComponentType, defineComponent } from "../../src/core/component.ts";
import { loopSpans } from "../../src/core/field.ts";
import { storeFinder } from "../../src/core/in_use.ts";
import type { RawColumns } from "../../src/core/registry.ts";
import { MAX_CELLS } from "../../src/core/schema.ts";
import type { Selection } from "../../src/core/selection.ts";
import { derived, STATE } from "../../src/core/state.ts";
import type { Store } from "../../src/core/store.ts";
import { cellOfUnits, onLoop, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { MovingBox } from "../../src/space/impact.ts";
import type { MoverTable } from "../../src/space/mover_table.ts";
import type { PairList } from "../../src/space/pair_list.ts";
import { type Meeting, meetingOf, type Ray } from "../../src/space/ray.ts";
import { type Shapes, shapes } from "../../src/space/shapes/hook.ts";
import { meetCircle, roundCrossing, roundOverlap } from "../../src/space/shapes/round.ts";

const fields = { offsetX: "cells", offsetY: "cells", circle: "bool" } as const;

/**
 * Shifts the box of an entity's `Body` from its position. With `circle`, the body is the largest
 * circle that fits in the middle of that box; `sweep` still takes it as the box.
 */
export const BodyShape: Component<typeof fields> = defineComponent("BodyShape", fields);

/** As {@link BodyShape}, for an entity's `Trigger`. */
export const TriggerShape: Component<typeof fields> = defineComponent("TriggerShape", fields);

const LIMIT = MAX_CELLS * UNITS_PER_CELL;

type Box = { -readonly [K in keyof MovingBox]: number };
const emptyBox = (): Box => ({ x: 0, y: 0, width: 0, height: 0, dx: 0, dy: 0 });

class StoredShapes implements Shapes {
  readonly spanX: number;
  readonly spanY: number;
  readonly members: Selection;
  #x = new Int32Array(0);
  #y = new Int32Array(0);
  readonly #position: RawColumns<typeof Position.definition.schema>;
  readonly #body: RawColumns<typeof Body.definition.schema>;

  constructor(world: World, readonly store: Store) {
    const { registry } = world[STATE], { checkRead } = registry;
    [this.spanX, this.spanY] = loopSpans(world.field);
    // Whether this is made while a cache is being built depends on history, so it must not count.
    registry.checkRead = undefined;
    this.members = registry.select([store as ComponentType]);
    this.#position = registry.columns(Position);
    this.#body = registry.columns(Body);
    registry.checkRead = checkRead;
  }

  offsetX(id: number): number {
    return this.store.holds(id) ? (this.store.columns.offsetXUnits as Int32Array)[id] : 0;
  }

  offsetY(id: number): number {
    return this.store.holds(id) ? (this.store.columns.offsetYUnits as Int32Array)[id] : 0;
  }

  isRound(id: number): boolean {
    return this.store.holds(id) && (this.store.columns.circle as Uint8Array)[id] !== 0;
  }

  corners(ids: Uint32Array): [Int32Array, Int32Array] {
    const { xUnits, yUnits } = this.#position, { length } = xUnits as Int32Array;
    const x = this.#x = withRoom(this.#x, length), y = this.#y = withRoom(this.#y, length);
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      x[id] = xUnits[id] + this.offsetX(id);
      y[id] = yUnits[id] + this.offsetY(id);
    }
    return [x, y];
  }

  narrow(pairs: PairList): void {
    const { ids, size } = pairs, first = emptyBox(), second = emptyBox();
    let end = 0;
    for (let at = 0; at < 2 * size; at += 2) {
      const a = ids[at], b = ids[at + 1], aRound = this.isRound(a), bRound = this.isRound(b);
      if (
        (aRound || bRound) &&
        !roundOverlap(this.#boxOf(a, first), aRound, this.#boxOf(b, second), bRound, this)
      ) continue;
      ids[end++] = a;
      ids[end++] = b;
    }
    pairs.size = end >> 1;
  }

  #boxOf(id: number, box: Box): Box {
    const { xUnits: x, yUnits: y } = this.#position, body = this.#body;
    box.x = (body.cell[id] ? cellOfUnits(x[id]) * UNITS_PER_CELL : x[id]) + this.offsetX(id);
    box.y = (body.cell[id] ? cellOfUnits(y[id]) * UNITS_PER_CELL : y[id]) + this.offsetY(id);
    box.width = body.widthUnits[id];
    box.height = body.heightUnits[id];
    return box;
  }

  shift({ count, id, place }: MoverTable, way: 1 | -1): void {
    const move = (at: number, offset: number, span: number): void => {
      if (!offset) return;
      place[at] = Math.max(-LIMIT, Math.min(LIMIT, onLoop(place[at] + way * offset, span)));
    };
    for (let number = 1; number <= count; number++) {
      move(2 * number, this.offsetX(id[number]), this.spanX);
      move(2 * number + 1, this.offsetY(id[number]), this.spanY);
    }
  }

  overlap(a: MovingBox, aRound: boolean, b: MovingBox, bRound: boolean): boolean {
    return !(aRound || bRound) || roundOverlap(a, aRound, b, bRound, this);
  }

  crosses(a: MovingBox, aRound: boolean, b: MovingBox, bRound: boolean): boolean {
    return roundCrossing(a, aRound, b, bRound, this);
  }

  meet(ray: Ray, box: MovingBox, id: number): Meeting | undefined {
    return (this.isRound(id) ? meetCircle : meetingOf)(ray, box, id);
  }
}

/** Finds one world's shapes of bodies, or of triggers. */
class Finder {
  found: StoredShapes | undefined;
  readonly #findStore: () => Store | undefined;

  constructor(private readonly world: World, component: ComponentType) {
    this.#findStore = storeFinder(world, component);
  }

  get shapes(): Shapes | undefined {
    const store = this.#findStore();
    if (!store) return undefined;
    this.found ??= new StoredShapes(this.world, store);
    if (!this.found.members.count) return undefined;
    this.world[STATE].registry.checkRead?.(store);
    return this.found;
  }
}

const forBodies = (world: World): Finder => new Finder(world, BodyShape);
const forTriggers = (world: World): Finder => new Finder(world, TriggerShape);

const finderOf = (world: World, component: ComponentType): Finder =>
  derived(world, component === Trigger ? forTriggers : forBodies);

// On being loaded and not when first used, since a resumed save has shapes without running `setup`.
shapes.of = (world, component) => finderOf(world, component).shapes;

shapes.watch = (world, component, changes) => {
  const finder = finderOf(world, component);
  let watching = false;
  return () => {
    const { shapes, found } = finder;
    if (found && !watching) {
      found.store.watchers.push(changes);
      watching = changes.everything = true;
    }
    return shapes;
  };
};
