import { ALL_LAYERS } from "../../components/body.ts";
import type { CacheSource } from "../../src/core/cache.ts";
import { defineSingleton } from "../../src/core/component.ts";
import { describe, unknownName } from "../../src/core/describe.ts";
import type { Point, Rect } from "../../src/core/geometry.ts";
import { storeFinder } from "../../src/core/in_use.ts";
import { derived, STATE } from "../../src/core/state.ts";
import { toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { TileSource } from "../../src/render/tiles/looks.ts";
import type { TilePlace } from "../../src/space/cells/solid_cells.ts";
import { gridOf } from "./grid_source.ts";
import { solids } from "./solid_hook.ts";
import { readRule, type SolidOptions, toRule } from "./solid_rules.ts";
import { Solids } from "./solid_world.ts";
import { tileStore } from "./tile_store.ts";

const MAX_RULES = 1024;

/** Each rule as JSON, in order of the name of its layer. */
const Stored = defineSingleton("TileSolids", { rules: { list: "text" } });

/** What {@link setSolid} has said. A cache whose look-ups meet tiles lists it, and those tiles. */
export const TileSolids: CacheSource = Stored;

function openSolids(world: World): () => Solids | undefined {
  const { registry } = world[STATE], findStore = storeFinder(world, Stored);
  let own: Solids | undefined;
  return () => {
    const store = findStore();
    const rules = store?.columns.rules?.[0] as readonly string[] | undefined;
    if (!rules?.length) return undefined;
    registry.checkRead?.(store!);
    return (own ??= new Solids(world)).follow(rules);
  };
}

solids.of = (world) => derived(world, openSolids)();

/**
 * Says which tiles of a layer, or letters of a grid, stop `sweep`, `raycast`, `push` and `findRoute`:
 * by default all but the empty one. It replaces what was said of that layer before. A list puts tiles
 * on different collision layers, and an empty list makes none solid.
 */
export function setSolid(
  world: World,
  source: TileSource,
  tiles: SolidOptions | readonly SolidOptions[] = {},
): void {
  const grid = typeof source === "string" ? undefined : gridOf(source);
  const name = grid?.definition.name ?? source as string, letters = grid?.letters.join("");
  const added = [tiles].flat().map((each) => toRule(name, letters, each));
  if (!letters && added.length > 0 && !tileStore(world).layers.has(name)) {
    throw unknownName("tile layer", name, tileStore(world).layers.keys());
  }
  const kept = world.get(Stored).rules.map(readRule)
    .filter((rule) => rule.name !== name || !rule.letters !== !letters);
  const rules = [...kept, ...added].sort((a, b) => +(a.name > b.name) - +(a.name < b.name));
  if (rules.length > MAX_RULES) {
    throw new RangeError(`A world holds at most ${MAX_RULES} sets of solid tiles: clear some`);
  }
  world.set(Stored, { rules: rules.map((rule) => JSON.stringify(rule)) });
}

/**
 * A solid tile on the layers in `mask` that holds a point or overlaps a box, across joined edges too;
 * `undefined` if there is none. One-way tiles do not count.
 */
export function solidAt(
  world: World,
  place: Point | Rect,
  mask: number = ALL_LAYERS,
): TilePlace | undefined {
  const { x, y, width = 0, height = 0 } = place as Rect;
  if (!Number.isFinite(x + y + width + height) || width < 0 || height < 0) {
    throw new RangeError(`A look-up needs a finite place and size, not ${describe(place)}`);
  }
  return solids.of!(world)
    ?.firstIn(toUnits(x), toUnits(y), toUnits(width) || 1, toUnits(height) || 1, mask);
}
