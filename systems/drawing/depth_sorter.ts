import { Position } from "../../components/position.ts";
import { Sprite } from "../../components/sprite.ts";
import { withRoom } from "../../src/core/arrays.ts";
import type { Changes } from "../../src/core/changes.ts";
import {
  type Component,
  defineComponent,
  defineSingleton,
  type Singleton,
} from "../../src/core/component.ts";
import type { Registry } from "../../src/core/registry.ts";
import { STATE } from "../../src/core/state.ts";
import { cellOfUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import {
  LAYER_COUNT,
  LOWEST_LAYER,
  pageOf,
  type QuadTable,
  type Sorter,
  STALE,
} from "../../src/render/quad_table.ts";
import { drawnBy } from "./sprite_options.ts";

/**
 * Orders an entity's sprite within its layer: a greater `z` is on top, and one without this has 0.
 * In a layer of {@link YSort}, `z` is added to the y of the sprite's foot.
 */
export const SpriteDepth: Component<{ readonly z: "cells" }> = drawnBy(
  sortByDepth,
  defineComponent("SpriteDepth", { z: "cells" }, { presentation: true }),
);

/** The layers in which a sprite is drawn over those whose feet are higher on the screen. */
export const YSort: Singleton<{ readonly layers: { readonly list: "i8" } }> = drawnBy(
  sortByDepth,
  defineSingleton("YSort", { layers: { list: "i8" } }, { presentation: true }),
);

function sortByDepth(world: World, quads: QuadTable): () => void {
  const sorter = quads.sorter = new DepthSorter(world, quads);
  return () => sorter.update();
}

/** A depth and a place in a layer sort as one number, which is exact up to this many places. */
const PLACES = 2 ** 22;
const DEEPEST = 2 ** 31 - 1;

/** Orders sprites within their layers by {@link YSort} and {@link SpriteDepth}, and then by id. */
class DepthSorter implements Sorter {
  depths: Int32Array = new Int32Array(0);
  places: Uint32Array = new Uint32Array(0);
  readonly #registry: Registry;
  readonly #changes: Changes;
  /** By layer, from the lowest: 1 if it is sorted by y, and 1 if a depth in it has changed. */
  readonly #byY = new Uint8Array(LAYER_COUNT);
  readonly #unsorted = new Uint8Array(LAYER_COUNT);
  #anyUnsorted = false;
  #layers: unknown;
  #byLayer: Uint32Array | undefined;
  #order: Uint32Array = new Uint32Array(0);
  #keys = new Float64Array(0);

  constructor(world: World, private readonly quads: QuadTable) {
    this.#registry = world[STATE].registry;
    this.#changes = this.#registry.watch(Position, Sprite, SpriteDepth);
  }

  /** Finds the depths of the entities that have changed. The table's layers must be up to date. */
  update(): void {
    const registry = this.#registry, { quads } = this, changes = this.#changes, byY = this.#byY;
    const layers = registry.store(YSort.definition).columns.layers[0] as readonly number[];
    if (layers !== this.#layers) {
      this.#layers = layers;
      const next = new Uint8Array(LAYER_COUNT);
      for (const layer of layers) next[layer - LOWEST_LAYER] = 1;
      changes.everything ||= next.some((flag, rank) => flag !== byY[rank]);
      byY.set(next);
    }
    if (!changes.any) return;
    const depths = this.depths = withRoom(this.depths, quads.x.length);
    const { heightUnits, offsetYUnits, cell } = registry.columns(Sprite);
    const deep = registry.store(SpriteDepth.definition), { zUnits } = registry.columns(SpriteDepth);
    const styled = registry.store(Sprite.definition), { y, layers: ranks, stale } = quads;
    const find = (id: number): void => {
      if (id >= y.length || !styled.holds(id)) return;
      let depth = deep.holds(id) ? zUnits[id] : 0;
      if (byY[ranks[id]]) {
        depth += (cell[id] ? cellOfUnits(y[id]) * UNITS_PER_CELL : y[id]) + offsetYUnits[id] +
          Math.max(0, heightUnits[id]);
        depth = Math.max(-DEEPEST, Math.min(DEEPEST, depth));
      }
      if (depths[id] === depth) return;
      depths[id] = depth;
      stale[pageOf(id)] |= STALE.layer;
      this.#unsorted[ranks[id]] = 1;
      this.#anyUnsorted = true;
    };
    if (changes.everything) quads.ids.forEach(find);
    changes.drain(find);
  }

  sort(byLayer: Uint32Array, layerEnds: Uint32Array): Uint32Array {
    const isNew = byLayer !== this.#byLayer, old = this.#order;
    if (!isNew && !this.#anyUnsorted) return old;
    this.#byLayer = byLayer;
    const { depths } = this, places = this.places = withRoom(this.places, this.quads.x.length);
    let order = isNew ? byLayer.slice() : old;
    for (let layer = 0, start = 0; layer < LAYER_COUNT; start = layerEnds[layer++]) {
      const end = layerEnds[layer];
      if (start === end || !isNew && !this.#unsorted[layer]) continue;
      if (!isSorted(order, start, end, depths)) {
        if (order === old) order = old.slice();
        const keys = (this.#keys = withRoom(this.#keys, end - start)).subarray(0, end - start);
        for (let i = 0; i < keys.length; i++) keys[i] = depths[byLayer[start + i]] * PLACES + i;
        keys.sort();
        for (let i = 0; i < keys.length; i++) {
          order[start + i] = byLayer[start + (keys[i] - Math.floor(keys[i] / PLACES) * PLACES)];
        }
      } else if (!isNew) continue;
      for (let place = start; place < end; place++) places[order[place]] = place;
    }
    this.#unsorted.fill(0);
    this.#anyUnsorted = false;
    return this.#order = order;
  }
}

function isSorted(order: Uint32Array, start: number, end: number, depths: Int32Array): boolean {
  for (let place = start + 1; place < end; place++) {
    const before = order[place - 1], id = order[place];
    if ((depths[id] - depths[before] || id - before) < 0) return false;
  }
  return true;
}
