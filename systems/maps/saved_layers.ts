// Draws the layers of a save whose map has been edited since, as well as can be guessed.
import { groupBy } from "../../src/core/group.ts";
import { derived } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import type { LevelLayer } from "./layers.ts";
import { unnumbered } from "./names.ts";

const createWarned = (): Set<string> => new Set();

/** Drawing goes on, since the rules of the run are sound. */
export function warnOnce(world: World, message: string): void {
  const warned = derived(world, createWarned);
  if (!warned.has(message)) console.warn(message);
  warned.add(message);
}

/**
 * A level's layers, with planes added for those of a save that the level has no longer. Names that
 * went are paired in order with names that came. `lost` is those that found no layer.
 */
export function fitLayers(
  layers: readonly LevelLayer[],
  saved: readonly string[],
): { layers: readonly LevelLayer[]; lost: string[] } {
  const owners = new Map(layers.flatMap((layer) => layer.planes.map(({ name }) => [name, layer])));
  const gone = saved.filter((name) => !owners.has(name));
  const stemOf = (name: string): string =>
    saved.includes(unnumbered(name)) ? unnumbered(name) : name;
  const went = gone.filter((name) => stemOf(name) === name);
  const tiled = layers.filter(({ planes }) => planes.length > 0);
  const came = tiled.filter(({ name }) => !saved.includes(name));
  const stems = saved.filter((name) => stemOf(name) === name);
  went.forEach((name, i) => {
    const layer = went.length === came.length ? came[i] : tiled[stems.indexOf(name)];
    if (came.includes(layer)) owners.set(name, layer);
  });
  const added = groupBy(gone, (name) => owners.get(stemOf(name)));
  return {
    layers: layers.map((layer) => {
      const planes = added.get(layer)?.map((name) => (
        { name, blocks: [], isGrid: layer.planes[0].isGrid && stemOf(name) === name }
      ));
      return planes ? { ...layer, planes: [...layer.planes, ...planes] } : layer;
    }),
    lost: added.get(undefined) ?? [],
  };
}
