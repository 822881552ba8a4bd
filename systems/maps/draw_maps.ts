import { describe } from "../../src/core/describe.ts";
import type { World } from "../../src/core/world.ts";
import type { Atlas } from "../../src/render/art/atlas.ts";
import type { TextCell, TileDrawing } from "../../src/render/look.ts";
import type { LayerLook } from "../../src/render/tiles/looks.ts";
import { drawTiles } from "../tiles/draw_tiles.ts";
import { solidAt } from "../tiles/solid.ts";
import { type LevelDrawing, levelDrawings } from "./level.ts";
import { unnumbered } from "./names.ts";
import { fitOf, isLoaded, Placed } from "./placed.ts";
import { warnOnce } from "./saved_layers.ts";
import type { MapLevel } from "./types.ts";

function drawingOf(level: MapLevel): LevelDrawing {
  const drawing = levelDrawings.get(level?.looks);
  if (drawing) return drawing;
  const hint = Array.isArray(level)
    ? "spread the list, as in drawMaps(...levels)"
    : level instanceof Promise
    ? "write await before loadMap or loadLevels"
    : `not ${describe(level)}`;
  throw new TypeError(`drawMaps needs levels from loadMap or loadLevels: ${hint}`);
}

/** The looks of the level that fits the world best. A save's level may since have been renamed. */
function looksAmong(levels: readonly LevelDrawing[], world: World): readonly LayerLook[] {
  const stored = world.get(Placed);
  if (!stored.level) return [];
  let best: LevelDrawing | undefined, most = 0;
  for (const level of levels) {
    const fit = fitOf(level.id, stored);
    if (fit > most) [best, most] = [level, fit];
  }
  if (best) return best.looks(world);
  if (isLoaded(stored)) {
    warnOnce(world, `Level ${describe(stored.level)} is placed, but was not given to drawMaps`);
    return [];
  }
  const alike = levels.filter(({ planes }) => `${planes}` === `${stored.layers}`);
  const [guess, rival] = levels.length === 1 ? levels : alike, only = rival ? undefined : guess;
  warnOnce(
    world,
    `The saved level ${describe(stored.level)} is none of this game's, so ${
      only ? `it is drawn as ${describe(only.id.level)}` : "its tiles are not drawn"
    }. If it was renamed, call renameInSave in the game's migrate`,
  );
  return only?.looks(world) ?? [];
}

const aliased = /* @__PURE__ */ new WeakSet<Atlas>();

/** The "#2" of a sprite depends on what else was loaded, so one that a game lacks is its namesake. */
function addAliases(atlas: Atlas, levels: readonly MapLevel[]): void {
  if (aliased.has(atlas)) return;
  aliased.add(atlas);
  const framesOf = atlas.framesOf.bind(atlas), { frames } = atlas;
  const own = new Map<string, string>();
  for (const tiles of new Set(levels.map(({ tiles }) => tiles).reverse())) {
    for (const { sprite } of tiles.values()) own.set(unnumbered(sprite), sprite);
  }
  atlas.framesOf = (name) =>
    framesOf(
      frames.has(name) || frames.has(`${name}.0`) ? name : own.get(unnumbered(`${name}`)) ?? name,
    );
}

/** Every tile of a tileset has one first letter, so "#" goes before the names of the solid ones. */
function markSolids(world: World, tiles: readonly TextCell[]): TextCell[] {
  const { width, height } = world.field, cells = new Array<TextCell>(width * height);
  for (const tile of tiles) {
    cells[tile.y * width + tile.x] = { ...tile, name: unnumbered(tile.name) };
  }
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!solidAt(world, { x: x + 0.5, y: y + 0.5 })) continue;
      const { name = "", layer = -128 } = cells[y * width + x] ?? {};
      cells[y * width + x] = { name: `#${name}`, x, y, width: 1, height: 1, layer, alpha: 1 };
    }
  }
  return cells.filter(Boolean);
}

/** For a game's `tiles`: draws whichever of these levels is placed in the world. */
export function drawMaps(...levels: readonly MapLevel[]): TileDrawing {
  const among = levels.map(drawingOf), drawing = drawTiles((world) => looksAmong(among, world));
  return {
    open(world, atlas, settings) {
      addAliases(atlas, levels);
      return drawing.open(world, atlas, settings);
    },
    cells: (world, settings) => markSolids(world, drawing.cells(world, settings)),
  };
}
