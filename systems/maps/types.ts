import type { Part } from "../../src/core/component.ts";
import type { Entity } from "../../src/core/entity.ts";
import type { Point, Rect } from "../../src/core/geometry.ts";
import type { World } from "../../src/core/world.ts";
import type { MapProperties } from "../../src/maps/map.ts";
import type { SpriteSheet } from "../../src/render/art/sheet.ts";
import type { LayerLook } from "../../src/render/tiles/looks.ts";

/** A Tiled object or an LDtk entity. Its box is in cells, from its top left, before it is turned. */
export interface MapObject extends Rect {
  /** Tiled's number or LDtk's iid, which is what a property that refers to it holds. */
  readonly id: number | string;
  readonly name: string;
  /** Its own, its template's or its tile's. */
  readonly class: string;
  /** The name of its layer. */
  readonly layer: string;
  /** The sprite layer that draws it where the editor does, among the map's layers. */
  readonly spriteLayer: number;
  readonly shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text";
  /** Clockwise about its middle, in radians. */
  readonly rotation: number;
  /** Whether both it and its layer are shown. */
  readonly visible: boolean;
  /** The corners of a polygon or polyline, in cells of the field. */
  readonly points: readonly Point[];
  /** What a text object says. */
  readonly text: string;
  /** The number of its tile, or 0. */
  readonly tile: number;
  readonly properties: MapProperties;
}

/** One tile of a map's tilesets. */
export interface MapTile {
  readonly tileset: string;
  /** Its id in the editor. */
  readonly id: number;
  /** Tiled's class, or LDtk's enum tags. */
  readonly classes: readonly string[];
  /** LDtk's custom data is under `data`. */
  readonly properties: MapProperties;
  /** Its name in the level's sheet. */
  readonly sprite: string;
}

/** One layer of a level. A tile layer has the same name in `tileLayers`. */
export interface MapLayer {
  readonly name: string;
  readonly kind: "tiles" | "objects" | "image";
  readonly class: string;
  readonly properties: MapProperties;
  /** Its names in `tileLayers`: several for an LDtk int grid with tiles, or tiles that are stacked. */
  readonly planes: readonly string[];
  /** The sprite layer that it is drawn on. */
  readonly spriteLayer: number;
}

/** Picks the tiles, and the objects that are not spawned, for which all that it says is true. */
export interface TileFilter {
  /** The name of a layer or of a group. */
  readonly layer?: string;
  /** The class of the tile or of its layer, or an LDtk enum tag. */
  readonly class?: string;
  /** A property that is set, and not false, 0 or empty, on the tile or else on its layer. */
  readonly property?: string;
  /** A value of an LDtk int grid, by number or name. */
  readonly value?: number | string;
  /** Picks the tiles that have collision rectangles, which then block in place of the whole cell. */
  readonly shapes?: boolean;
  /** The collision layers that they are on, as for a `Body`. The default is 1. */
  readonly collisionLayer?: number;
}

/** A layer's name or a filter; or a list of these, which picks what any of them does. */
export type TileChoice = string | TileFilter | readonly (string | TileFilter)[];

/** The parts of an object's entity. A function may return nothing, to spawn none. */
export type Spawner =
  | readonly Part[]
  | ((object: MapObject, world: World) => readonly Part[] | undefined | void);

/** What a game makes of a level. */
export interface PlaceOptions {
  /** The tiles that block. */
  readonly solid?: TileChoice;
  /** The tiles that block only from above. This overrules `solid`. */
  readonly oneWay?: TileChoice;
  /**
   * By class, or by name for an object with no class. Each entity has a `Position`, and a `Sprite`
   * if the object shows a tile, before these parts are added.
   */
  readonly objects?: Readonly<Record<string, Spawner>>;
  /** Makes Tiled's other tile objects entities with a `Sprite`, which `YSort` sorts with the rest. */
  readonly spawnDecor?: boolean;
}

/** A Tiled map, or one level of an LDtk project. It holds no state, so runs can share it. */
export interface MapLevel {
  /** LDtk's name for it, or the file's without its extension. No two in a file have the same. */
  readonly name: string;
  /** Its size in cells, for a game's `field`. A cell is as wide and as high as a tile is wide. */
  readonly field: { readonly width: number; readonly height: number };
  /** The editor's pixels to a cell. */
  readonly cellSize: number;
  /** Where its top left lies in the editor, in cells: in LDtk's world, or in an infinite map. */
  readonly origin: Point;
  /** The editor's background colour, if it has one. */
  readonly background: number | undefined;
  readonly properties: MapProperties;
  /** From the bottom up. */
  readonly layers: readonly MapLayer[];
  /** In the order in which they are drawn, hidden ones too. */
  readonly objects: readonly MapObject[];
  /** By the number that a tile layer holds. */
  readonly tiles: ReadonlyMap<number, MapTile>;
  /** What the file uses that is not supported, and is left out. */
  readonly warnings: readonly string[];
  /** Its pictures, for a game's `sprites`. */
  readonly sheet: SpriteSheet;
  /**
   * Puts its tile layers in a world, in place of those of any level before, and spawns its objects.
   * It returns their entities by the objects' ids; an object's further bodies are under "ID#2" and so on.
   */
  place(world: World, options?: PlaceOptions): Map<number | string, Entity>;
  /** Whether this is the level that was last placed in a world. */
  isPlaced(world: World): boolean;
  /** Its layers' looks while it is placed, and otherwise none, for a `drawTiles` of your own. */
  looks(world: World): readonly LayerLook[];
}
