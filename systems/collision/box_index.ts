import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Tile } from "../../components/tile.ts";
import { Trigger } from "../../components/trigger.ts";
import { IdSet } from "../../src/core/arrays.ts";
import type { QueryMembers } from "../../src/core/changes.ts";
import type { ComponentType } from "../../src/core/component.ts";
import { loopSpans } from "../../src/core/field.ts";
import { not } from "../../src/core/query.ts";
import { derived, STATE } from "../../src/core/state.ts";
import { cellOfUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { type Shapes, shapes } from "../../src/space/shapes/hook.ts";
import { SpatialHash } from "../../src/space/spatial_hash.ts";

interface Sizes {
  readonly widthUnits: { readonly [id: number]: number };
  readonly heightUnits: { readonly [id: number]: number };
  readonly cell: { readonly [id: number]: number };
}

interface Boxes {
  set(id: number, x: number, y: number, width: number, height: number): void;
}

/** An empty hash that loops where the world's field does. */
function createFieldHash({ field }: World): SpatialHash {
  return new SpatialHash(...loopSpans(field));
}

/** Returns a function that puts an entity's box in `boxes`. Without sizes, it is one whole cell. */
export function boxPlacer(
  world: World,
  component: ComponentType,
  boxes: Boxes,
  sizes?: Sizes,
): (id: number, shaped?: Shapes) => void {
  const { registry } = world[STATE], position = registry.columns(Position);
  return (id, shaped) => {
    let x = position.xUnits[id], y = position.yUnits[id];
    if (!sizes || sizes.cell[id]) {
      x = cellOfUnits(x) * UNITS_PER_CELL;
      y = cellOfUnits(y) * UNITS_PER_CELL;
    }
    const width = sizes ? sizes.widthUnits[id] : UNITS_PER_CELL;
    const height = sizes ? sizes.heightUnits[id] : UNITS_PER_CELL;
    if (width <= 0 || height <= 0) {
      // The lowest, since the order in which boxes are placed depends on the cache's history.
      const first = registry.select([Position, component]).ids.find((other) =>
        sizes!.widthUnits[other] <= 0 || sizes!.heightUnits[other] <= 0
      )!;
      const what = `The ${component.definition.name} of entity ${registry.entityOf(first)}`;
      throw new RangeError(`${what} needs a width and a height above 0`);
    }
    if (shaped) x += shaped.offsetX(id), y += shaped.offsetY(id);
    boxes.set(id, x, y, width, height);
  };
}

/**
 * Returns a function that gives the hash of the entities with `component` and not `without`, brought
 * up to date. It is no `defineCache`, since every box may move in every tick, and raw columns
 * allocate nothing.
 */
export function indexBoxes(
  world: World,
  component: ComponentType,
  sizes?: Sizes,
  without?: ComponentType,
): () => SpatialHash {
  const { registry } = world[STATE];
  const hash = createFieldHash(world), placer = boxPlacer(world, component, hash, sizes);
  const changes = registry.watch(Position, component, ...without ? [without] : []);
  const wanted = [Position, component, ...without ? [not(without)] : []];
  const watchShapes = sizes && shapes.watch?.(world, component, changes);
  let shaped: Shapes | undefined;
  const place = (id: number): void => placer(id, shaped);
  const members = registry.store(component.definition),
    placed = registry.store(Position.definition),
    leftOut = without && registry.store(without.definition);
  const update = (id: number): void =>
    members.holds(id) && placed.holds(id) && !leftOut?.holds(id) ? place(id) : hash.remove(id);

  /** Each look-up inside `world.columns` comes here, so it passes quickly over what has not moved. */
  function updateLent({ terms, written }: QueryMembers): void {
    const { ids } = registry.select([...terms, ...wanted]);
    if (written.includes(members) || (shaped && written.includes(shaped.store))) {
      return ids.forEach(place);
    }
    const { xUnits: x, yUnits: y } = registry.columns(Position), { x: knownX, y: knownY } = hash;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const left = x[id] + (shaped?.offsetX(id) ?? 0), top = y[id] + (shaped?.offsetY(id) ?? 0);
      if (left !== knownX[id] || top !== knownY[id]) place(id);
    }
  }

  function refresh(): void {
    if (changes.everything) {
      hash.clear();
      registry.select(wanted).ids.forEach(update);
    } else {
      changes.single.forEach(update);
      for (const group of changes.bulk) {
        if (group.lent) updateLent(group);
        else group.ids.forEach(update);
      }
    }
    changes.clear();
  }

  return () => {
    // To a cache that is being built, a look-up reads these two, whatever else a refresh touches.
    const { checkRead } = registry;
    checkRead?.(members);
    checkRead?.(placed);
    shaped = watchShapes?.();
    if (!changes.any) return hash;
    registry.checkRead = undefined;
    try {
      refresh();
    } finally {
      registry.checkRead = checkRead;
    }
    return hash;
  };
}

const indexBodies = (world: World): () => SpatialHash =>
  indexBoxes(world, Body, world[STATE].registry.columns(Body));
const indexTriggers = (world: World): () => SpatialHash =>
  indexBoxes(world, Trigger, world[STATE].registry.columns(Trigger));
const indexTiles = (world: World): () => SpatialHash => indexBoxes(world, Tile);

export const bodyHash = (world: World): SpatialHash => derived(world, indexBodies)();
export const triggerHash = (world: World): SpatialHash => derived(world, indexTriggers)();
export const tileHash = (world: World): SpatialHash => derived(world, indexTiles)();

const createScratch = (): IdSet => new IdSet();

/** An emptied set for one search. The next call empties it again. */
export function scratchIds(world: World): IdSet {
  const ids = derived(world, createScratch);
  ids.clear();
  return ids;
}

/** Adds to `found` the boxes in `hash` that overlap the box that `id` has in `source`. */
export function searchAround(
  hash: SpatialHash,
  source: SpatialHash,
  id: number,
  found: IdSet,
): IdSet {
  hash.search(source.x[id], source.y[id], source.width[id], source.height[id], found);
  return found;
}
