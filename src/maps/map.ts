// What the Tiled and LDtk readers make. Lengths here are in pixels, unless they say otherwise.
import type { Point, Rect } from "../core/geometry.ts";

/** A custom property's value: a Tiled class is a record, and a list an array. */
export type MapValue = string | number | boolean | null | readonly MapValue[] | MapProperties;

/** Tiled's custom properties or LDtk's fields, by name. */
export interface MapProperties {
  readonly [name: string]: MapValue;
}

/** A cell holds a tile's number, 0 for none, under these flags. The diagonal flip comes first. */
export const FLIP_X = 0x8000_0000, FLIP_Y = 0x4000_0000, FLIP_DIAGONAL = 0x2000_0000;
export const TILE_NUMBER = 0x0fff_ffff;

/** An image file, not yet decoded. */
export interface MapImage {
  /** What messages call it. */
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly height: number;
  /** The colour that is drawn clear. */
  readonly key?: number;
}

/** A part of an image. */
export interface Cutout extends Rect {
  readonly image: MapImage;
  /** LDtk can fade a single tile. */
  readonly opacity?: number;
}

export interface TileInfo {
  readonly tileset: string;
  /** Its number within the tileset. */
  readonly id: number;
  /** Tiled's class, or LDtk's enum tags. */
  readonly classes: readonly string[];
  readonly properties: MapProperties;
  readonly picture: Cutout;
  /** Where it is drawn, from the top left of its cell. */
  readonly area: Rect;
  readonly frames: readonly { readonly picture: Cutout; readonly milliseconds: number }[];
  /** Its collision rectangles, from the top left of its picture. */
  readonly boxes: readonly Rect[];
  /** The first of its collision shapes that is no upright rectangle. */
  readonly otherShape?: string;
}

/** A rectangle of cells, row by row. Its place and size are in cells. */
export interface Block extends Rect {
  readonly cells: Uint32Array;
}

export interface ObjectInfo extends Rect {
  readonly id: number | string;
  readonly name: string;
  readonly class: string;
  readonly shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text";
  /** Clockwise, in radians, about `origin`. */
  readonly rotation: number;
  /** From 0 to 1 across and down its box. */
  readonly origin: Point;
  readonly visible: boolean;
  readonly opacity: number;
  /** From the top left of its box. */
  readonly points: readonly Point[];
  readonly text: string;
  readonly properties: MapProperties;
  /** Its tile, with flags, and where that is drawn from the top left of its box. */
  readonly tile?: { readonly cell: number; readonly area: Rect };
}

/** What all layers have, with the share of their groups worked in. */
export interface LayerBase {
  readonly name: string;
  /** The names of the groups that it is in, outermost first. */
  readonly groups: readonly string[];
  readonly class: string;
  readonly properties: MapProperties;
  readonly visible: boolean;
  readonly opacity: number;
  readonly tint: number;
  readonly offset: Point;
  /** How fast it scrolls: 1 is with the field, and 0 not at all. */
  readonly parallax: Point;
}

export interface TileLayerInfo extends LayerBase {
  readonly kind: "tiles";
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** From the bottom up. There are several only where LDtk stacks tiles. */
  readonly planes: readonly (readonly Block[])[];
  /** An int grid's values, and their names. */
  readonly values?: Block & { readonly names: ReadonlyMap<number, string> };
}

export interface ObjectLayerInfo extends LayerBase {
  readonly kind: "objects";
  /** In the order in which they are drawn. */
  readonly objects: readonly ObjectInfo[];
}

export interface ImageLayerInfo extends LayerBase {
  readonly kind: "image";
  readonly picture?: Cutout;
  readonly width: number;
  readonly height: number;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
}

export type LayerInfo = TileLayerInfo | ObjectLayerInfo | ImageLayerInfo;

export interface LevelInfo {
  readonly name: string;
  /** The LDtk world that it is in. */
  readonly world: string;
  /** Where its top left lies in the editor. Everything in the level is counted from there. */
  readonly origin: Point;
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly background?: number;
  /** With the middle of the view here, layers lie where they would with no parallax. */
  readonly parallaxOrigin: Point;
  readonly renderOrder: "right-down" | "right-up" | "left-down" | "left-up";
  readonly properties: MapProperties;
  /** From the bottom up. */
  readonly layers: readonly LayerInfo[];
}

export interface MapFile {
  readonly format: "Tiled" | "LDtk";
  readonly levels: readonly LevelInfo[];
  /** By the number that cells hold. */
  readonly tiles: ReadonlyMap<number, TileInfo>;
  /** The classes that the file declares, whether or not a level uses them. */
  readonly classes: readonly string[];
  /** What the file uses that is left out or done otherwise. */
  readonly warnings: readonly string[];
}
