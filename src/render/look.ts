import type { Entity } from "../core/entity.ts";
import type { Point, Rect } from "../core/geometry.ts";
import type { World } from "../core/world.ts";
import type { Atlas } from "./art/atlas.ts";
import type { Pass } from "./pass.ts";
import type { Pen } from "./pen.ts";
import type { Camera, Projection, Target } from "./projection.ts";
import type { QuadTable } from "./quad_table.ts";
import type { SpriteSheet } from "./art/sheet.ts";

/** What drawing code knows besides the world. */
export interface Frame<Settings = unknown> {
  /** The settings that the game was started with. */
  readonly settings: Settings;
  /** The canvas's width over its height, for a layout that suits a phone. */
  readonly aspect: number;
  /** How far this frame is from the last tick to the current one, from 0 to 1. */
  readonly progress: number;
  /** True in a replay or a demo, and for a spectator: nobody at this screen has the controls. */
  readonly watching?: boolean;
  /** Where an entity is drawn in this frame, between its last two positions. */
  placeOf(entity: Entity): Point;
  /** @internal What is drawn on, for a camera that fills it. */
  target?: Target;
  /** @internal Set by a following camera, to put its sprite on a whole pixel. It returns its undoing. */
  steady?(projection: Projection, quads: QuadTable): () => void;
}

/** What `run.text()` needs to know of a sprite or a tile. */
export interface TextCell extends Rect {
  readonly name: string;
  readonly layer: number;
  readonly alpha: number;
}

/** What `drawTiles` returns, for a game's `tiles`. */
export interface TileDrawing<Settings = unknown> {
  /** @internal Returns a function that gives each frame's quads. */
  open(
    world: World,
    atlas: Atlas,
    settings: Settings,
  ): (screen: Projection, passes: readonly Pass[]) => QuadTable[];
  /** @internal */
  cells(world: World, settings: Settings): TextCell[];
}

/** How a game looks. These functions read the world, and must not change it. */
export interface Look<Settings> {
  /** The game's pictures, beside the built-in ones. */
  readonly sprites?: readonly SpriteSheet[];
  /** The colour behind everything, as 0xRRGGBB. */
  readonly background?: number;
  /** How its tile layers and grids are drawn, from `drawTiles`. */
  readonly tiles?: TileDrawing<NoInfer<Settings>>;
  /** What the screen shows. What it leaves out is as for the whole field. */
  camera?(world: World, frame: Frame<Settings>): Partial<Camera>;
  /** Draws on the field, among the entities' sprites. */
  draw?(world: World, pen: Pen, frame: Frame<Settings>): void;
  /** The passes that this frame goes through, in order. */
  passes?(world: World, frame: Frame<Settings>): readonly Pass[];
  /** Draws over everything, in cells from the screen's top left, whatever the camera does. */
  hud?(world: World, pen: Pen, frame: Frame<Settings>): void;
}

/** The entities' quads. The renderer knows no components, so a game hands this over. */
export interface SpriteSource {
  readonly quads: QuadTable;
  /** Brings the quads up to date with the world. */
  sync(): void;
  placeOf(entity: Entity, progress: number): Point;
}

/** A look with the standard parts filled in. */
export interface FullLook<Settings> extends Look<Settings> {
  readonly sprites: readonly SpriteSheet[];
  readonly background: number;
  /** @internal */
  drawSprites(world: World, atlas: Atlas): SpriteSource;
}
