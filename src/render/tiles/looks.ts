import type { World } from "../../core/world.ts";

/** One picture of an animated tile. */
export interface TileFrame {
  readonly sprite: string;
  /** In milliseconds of the game's time. */
  readonly duration: number;
}

/** How one kind of tile is drawn. Lengths are in cells of the field. */
export interface TileLook {
  /** A sprite of the game's sheets, or frames that go round by the world's tick. */
  readonly sprite: string | readonly TileFrame[];
  /** The default is the layer's tile width. A wider one reaches to the right. */
  readonly width?: number;
  /** The default is the layer's tile height. A taller one reaches up from its cell's bottom. */
  readonly height?: number;
  /** Shifts the picture to the right, whatever its flips. */
  readonly offsetX?: number;
  /** Shifts the picture down, whatever its flips. */
  readonly offsetY?: number;
}

/** A sprite's name or a look for each tile's number, or each letter of a grid. Others are not drawn. */
export type Tileset =
  | Readonly<Record<string, string | TileLook | undefined>>
  | readonly (string | TileLook | undefined)[];

/** A tile layer's name, or a grid from `defineGrid`. */
export type TileSource = string | ((world: World) => { readonly rows: readonly string[] });

/** What every kind of layer may say of how it is drawn. Lengths are in cells. */
export interface LayerStyle {
  /** Its place among sprites, from -128 to 127. It is under sprites of its own. The default is 0. */
  readonly layer?: number;
  /** The default is true. */
  readonly visible?: boolean;
  /** From 0 (unseen) to 1 (opaque, the default). */
  readonly alpha?: number;
  /** A colour, as 0xRRGGBB, that multiplies the pictures. */
  readonly tint?: number;
  /** Shifts the picture, and not what is solid. */
  readonly offsetX?: number;
  /** Shifts the picture, and not what is solid. */
  readonly offsetY?: number;
  /** How fast it scrolls: 1, the default, with the field, and 0 not at all. */
  readonly parallaxX?: number;
  /** How fast it scrolls: 1, the default, with the field, and 0 not at all. */
  readonly parallaxY?: number;
  /** Where the middle of the screen is when parallax shifts nothing. The default is 0. */
  readonly parallaxOriginX?: number;
  /** Where the middle of the screen is when parallax shifts nothing. The default is 0. */
  readonly parallaxOriginY?: number;
}

/** Draws a tile layer or a grid of the world. While the world has no such layer, it draws nothing. */
export interface TileLayerLook extends LayerStyle {
  readonly source: TileSource;
  readonly tileset: Tileset;
  /** The way along each row, then the way from row to row. Later tiles cover earlier ones. */
  readonly order?: "right-down" | "right-up" | "left-down" | "left-up";
}

/** Draws one sprite as a backdrop, with its top left corner at the offset. */
export interface ImageLayerLook extends LayerStyle {
  readonly image: string;
  readonly width: number;
  readonly height: number;
  /** Repeats it without end to the left and right. */
  readonly repeatX?: boolean;
  /** Repeats it without end above and below. */
  readonly repeatY?: boolean;
}

/** A tile at any place. Lengths are in cells. */
export interface DecorTile {
  /** Its number, with any flips. */
  readonly tile: number;
  /** Its left edge, before it is turned. */
  readonly x: number;
  /** Its top edge, before it is turned. */
  readonly y: number;
  /** The default is its look's, or else 1. */
  readonly width?: number;
  /** The default is its look's, or else 1. */
  readonly height?: number;
  /** Multiplies the layer's. */
  readonly alpha?: number;
  /** Clockwise about its middle, in radians. */
  readonly rotation?: number;
}

/** Draws tiles that rules never see. They may lie off the grid, and later ones cover earlier ones. */
export interface DecorLayerLook extends LayerStyle {
  readonly decor: readonly DecorTile[];
  readonly tileset: Tileset;
}

/** One layer of a game's `tiles`. Among those of the same `layer`, later is on top. */
export type LayerLook = TileLayerLook | ImageLayerLook | DecorLayerLook;
