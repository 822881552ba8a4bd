import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Tile } from "../../components/tile.ts";
import { Trigger } from "../../components/trigger.ts";
import { IdSet } from "../../src/core/arrays.ts";
import type { Group } from "../../src/core/changes.ts";
import type { ComponentType } from "../../src/core/component.ts";
import { loopSpans } from "../../src/core/field.ts";
import { derived, STATE } from "../../src/core/state.ts";
import { cellOfUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { SpatialHash } from "../../src/space/spatial_hash.ts";

interface Shape {
  readonly widthUnits: { readonly [id: number]: number };
  readonly heightUnits: { readonly [id: number]: number };
  readonly cell: { readonly [id: number]: number };
}

interface Boxes {
  set(id: number, x: number, y: number, width: number, height: number): void;
}

/** An empty hash that loops where the world's field does. */
export function createFieldHash({ field }: World): SpatialHash {
  return new SpatialHash(...loopSpans(field));
}

/** Returns a function that puts an entity's box in `boxes`. Without a shape, it is one whole cell. */
export function boxPlacer(
  world: World,
  component: ComponentType,
  boxes: Boxes,
  shape?: Shape,
): (id: number) => void {
  const { registry } = world[STATE], position = registry.columns(Position);
  return (id) => {
    let x = position.xUnits[id], y = position.yUnits[id];
    if (!shape || shape.cell[id]) {
      x = cellOfUnits(x) * UNITS_PER_CELL;
      y = cellOfUnits(y) * UNITS_PER_CELL;
    }
    const width = shape ? shape.widthUnits[id] : UNITS_PER_CELL;
    const height = shape ? shape.heightUnits[id] : UNITS_PER_CELL;
    if (width <= 0 || height <= 0) {
      // The lowest, since the order in which boxes are placed depends on the cache's history.
      const first = registry.select([Position, component]).ids.find((other) =>
        shape!.widthUnits[other] <= 0 || shape!.heightUnits[other] <= 0
      )!;
      const what = `The ${component.definition.name} of entity ${registry.entityOf(first)}`;
      throw new RangeError(`${what} needs a width and a height above 0`);
    }
    boxes.set(id, x, y, width, height);
  };
}

/**
 * Returns a function that gives the hash of the entities with `component`, brought up to date. It is
 * no `defineCache`, since every box may move in every tick, and raw columns allocate nothing.
 */
function indexBoxes(world: World, component: ComponentType, shape?: Shape): () => SpatialHash {
  const { registry } = world[STATE];
  const hash = createFieldHash(world), place = boxPlacer(world, component, hash, shape);
  const changes = registry.watch(Position, component);
  const members = registry.store(component.definition),
    placed = registry.store(Position.definition);
  const update = (id: number): void =>
    members.holds(id) && placed.holds(id) ? place(id) : hash.remove(id);

  /** Each look-up inside `world.columns` comes here, so it passes quickly over what has not moved. */
  function updateLent({ terms, written }: Group): void {
    const { ids } = registry.select([...terms, Position, component]);
    if (written.includes(members)) return ids.forEach(place);
    const { xUnits: x, yUnits: y } = registry.columns(Position), { x: knownX, y: knownY } = hash;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (x[id] !== knownX[id] || y[id] !== knownY[id]) place(id);
    }
  }

  function refresh(): void {
    if (changes.everything) {
      hash.clear();
      registry.select([Position, component]).ids.forEach(update);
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
