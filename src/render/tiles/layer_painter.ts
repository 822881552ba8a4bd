import { describe, unknownName } from "../../core/describe.ts";
import type { Rect } from "../../core/geometry.ts";
import { toUnits } from "../../core/units.ts";
import type { World } from "../../core/world.ts";
import type { Atlas } from "../art/atlas.ts";
import type { Pass } from "../pass.ts";
import { type Projection, unproject } from "../projection.ts";
import type { QuadTable } from "../quad_table.ts";
import { chainProjections } from "../scene.ts";
import { Backdrop } from "./backdrop.ts";
import { DecorWindow } from "./decor.ts";
import { type Box, LayerQuads } from "./layer_quads.ts";
import type { LayerLook, Tileset, TileSource } from "./looks.ts";
import type { TileReader } from "./tile.ts";
import { TileArt } from "./tile_art.ts";
import { TileWindow } from "./tile_window.ts";

const ORDERS = ["right-down", "right-up", "left-down", "left-up"];

/** The part of the field that either renderer may draw, with a pixel to spare for rounding. */
function drawnPart(screen: Projection, passes: readonly Pass[]): Box {
  // Canvas 2D skips the passes that have no fallback.
  const [a, b] = [passes, passes.filter((pass) => pass.fallback)]
    .map((each): Rect => chainProjections(screen, each)[0].area);
  const spare = 1 / screen.scale;
  return {
    left: Math.min(a.x, b.x) - spare,
    top: Math.min(a.y, b.y) - spare,
    right: Math.max(a.x + a.width, b.x + b.width) + spare,
    bottom: Math.max(a.y + a.height, b.y + b.height) + spare,
  };
}

function checkLook(look: LayerLook, index: number): void {
  if (
    !look || typeof look !== "object" || !("source" in look || "image" in look || "decor" in look)
  ) {
    throw new TypeError(
      `Layer ${index} of the game's tiles needs a source, an image or decor, not ${describe(look)}`,
    );
  }
  const { tint = 0, alpha = 1, layer = 0 } = look;
  if (!Number.isInteger(tint) || !Number.isFinite(alpha + layer)) {
    throw new RangeError(
      `Layer ${index} of the game's tiles needs a tint such as 0xff0000, and numbers for alpha and layer`,
    );
  }
  if ("order" in look && look.order !== undefined && !ORDERS.includes(look.order)) {
    throw unknownName("order of tiles", look.order, ORDERS);
  }
}

/** What is kept of one look from frame to frame. */
interface Kept {
  readonly quads: LayerQuads;
  readonly view: TileWindow | DecorWindow | Backdrop;
}

/** Turns one world's layers into tables of quads, frame after frame. */
export class LayerPainter {
  /** By place in the list of looks. */
  readonly #kept: (Kept | undefined)[] = [];
  /** By tileset, then by a grid's letters. */
  readonly #art = new WeakMap<Tileset, Map<unknown, TileArt>>();

  constructor(
    private readonly world: World,
    private readonly atlas: Atlas,
    private readonly read: (world: World, source: TileSource) => TileReader | undefined,
  ) {}

  paint(looks: readonly LayerLook[], screen: Projection, passes: readonly Pass[]): QuadTable[] {
    const drawn = drawnPart(screen, passes), tables: QuadTable[] = [];
    this.#kept.length = looks.length;
    looks.forEach((look, index) => {
      checkLook(look, index);
      const hidden = look.visible === false || (look.alpha ?? 1) <= 0;
      const table = hidden ? undefined : this.#paintOne(look, index, screen, drawn);
      if (table) tables.push(table);
      else this.#kept[index] = undefined;
    });
    return tables;
  }

  #paintOne(look: LayerLook, index: number, screen: Projection, drawn: Box): QuadTable | undefined {
    const { world } = this, { field } = world, { x, y } = shiftOf(look, screen);
    if (!Number.isFinite(x + y)) {
      throw new RangeError(`Layer ${index} of the game's tiles needs a finite offset and parallax`);
    }
    const reader = "source" in look ? this.read(world, look.source) : undefined;
    if ("source" in look && !(reader && reader.width * reader.height > 0)) return;
    const kind = "source" in look ? TileWindow : "decor" in look ? DecorWindow : Backdrop;
    if (!(this.#kept[index]?.view instanceof kind)) {
      const quads = new LayerQuads(kind === Backdrop ? undefined : field);
      const view = kind === Backdrop
        ? new Backdrop(quads, this.atlas)
        : new (kind as typeof TileWindow | typeof DecorWindow)(quads, field);
      this.#kept[index] = { quads, view };
    }
    const { quads, view } = this.#kept[index]!, restyled = quads.restyle(look);
    quads.shiftTo(toUnits(x), toUnits(y));
    const box = {
      left: drawn.left - x,
      top: drawn.top - y,
      right: drawn.right - x,
      bottom: drawn.bottom - y,
    };
    try {
      if (!("source" in look || "decor" in look)) {
        (view as Backdrop).update(look, box, restyled);
        return quads.finish(0);
      }
      const art = this.#artOf(look.tileset, reader?.letters);
      art.showAt(world.tick * 1000 / world.rate);
      if ("source" in look) (view as TileWindow).update(reader!, art, look, box, restyled);
      else (view as DecorWindow).update(look.decor, art, box, restyled);
      return quads.finish(art.version);
    } catch (error) {
      // Half of it may be laid out, so the next frame starts from nothing.
      this.#kept[index] = undefined;
      throw error;
    }
  }

  #artOf(tileset: Tileset, letters?: readonly string[]): TileArt {
    const known = this.#art.get(tileset)?.get(letters);
    if (known) return known;
    const art = new TileArt(this.atlas, tileset, letters);
    this.#art.set(tileset, (this.#art.get(tileset) ?? new Map()).set(letters, art));
    return art;
  }
}

/** A layer's offset and parallax, in cells. Parallax moves in whole pixels, as the camera does. */
function shiftOf(look: LayerLook, screen: Projection): { x: number; y: number } {
  const { offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1 } = look;
  const { parallaxOriginX = 0, parallaxOriginY = 0 } = look, { viewport, scale } = screen;
  const middle = unproject(screen, {
    x: viewport.x + (viewport.width >> 1),
    y: viewport.y + (viewport.height >> 1),
  });
  // The small extra settles a half the same way in every frame.
  const whole = (cells: number): number => Math.round(cells * scale + 1e-6) / scale;
  return {
    x: offsetX + whole((middle.x - parallaxOriginX) * (1 - parallaxX)),
    y: offsetY + whole((middle.y - parallaxOriginY) * (1 - parallaxY)),
  };
}
