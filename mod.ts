// Preact's types bring those of the DOM, which a project that links us may not have asked for.
// JSR allows no direct reference to a `lib`.
/// <reference types="preact" />
/// <reference types="@webgpu/types" />

/**
 * Quadrille: an ECS framework for 2D games. A game is a function of its settings, its
 * seed and its inputs.
 *
 * @module
 */

// Games
export { defineGame } from "./entries/define_game.ts";
export type { Driver, DriverFrame } from "./src/host/driver.ts";
export type { Game, GameOptions } from "./src/host/game.ts";
export { mount, type Mounted, type MountOptions } from "./src/host/mount.ts";
export {
  type PictureOptions,
  replay,
  type ReplayOptions,
  resume,
  simulate,
  type Simulation,
} from "./src/host/simulate.ts";
export type { RendererKind } from "./src/host/surface.ts";
export type { SavedGame } from "./src/time/migration.ts";
export type { RunObserver } from "./src/time/observers.ts";
export type { Move } from "./src/time/rules.ts";
export type { Run, RunOptions } from "./src/time/run.ts";
export { DivergenceError } from "./src/time/timeline.ts";

// The world
export {
  type Component,
  type ComponentType,
  type DataOptions,
  defineComponent,
  defineEvent,
  defineSingleton,
  type EventType,
  type Part,
  type Singleton,
} from "./src/core/component.ts";
export { type CacheSource, type CacheSteps, defineCache } from "./src/core/cache.ts";
export { checksum } from "./src/core/checksum.ts";
export { type Entity, type Id, NO_ENTITY } from "./src/core/entity.ts";
export type { Edge, Field, FieldOptions } from "./src/core/field.ts";
export { type Ids, not, type Query, query, type Term, write } from "./src/core/query.ts";
export { createRandom, type Random } from "./src/core/random.ts";
export type { FieldType, Schema, Values } from "./src/core/schema.ts";
export type { Snapshot } from "./src/core/snapshot.ts";
export type { Status } from "./src/core/state.ts";
export { SystemError } from "./src/core/system_error.ts";
export { type System, World, type WorldOptions } from "./src/core/world.ts";

// Numbers and grids
export {
  cellOf,
  type Direction,
  DIRECTIONS,
  OFFSETS,
  opposite,
  type Point,
  type Rect,
} from "./src/core/geometry.ts";
export { atan2, cos, length, sin } from "./src/core/math.ts";
export { UNITS_PER_CELL } from "./src/core/units.ts";

// Components
export { Animation } from "./components/animation.ts";
export { ALL_LAYERS, Body } from "./components/body.ts";
export { Position } from "./components/position.ts";
export { Sprite } from "./components/sprite.ts";
export { Tile } from "./components/tile.ts";
export { Timer } from "./components/timer.ts";
export { Segment, Trail } from "./components/trail.ts";
export { Trigger } from "./components/trigger.ts";
export { Velocity } from "./components/velocity.ts";

// Systems, with their events and helpers
export { animate, animation } from "./systems/drawing/animation.ts";
export { collision, forEachOverlap, Overlap } from "./systems/collision/collision.ts";
export { type FreeCellOptions, randomFreeCell } from "./systems/collision/free_cell.ts";
export { defineGrid, type GridState } from "./systems/grid/grid.ts";
export { isGrounded } from "./systems/collision/grounded.ts";
export { bodiesAt, bodiesIn, tilesAt, triggersAt } from "./systems/collision/lookup.ts";
export { movement } from "./systems/motion/movement.ts";
export { myopia, type MyopiaOptions } from "./systems/drawing/myopia.ts";
export { Blocked, push, Step, Stepped } from "./systems/motion/push.ts";
export { raycast, type RayHit } from "./systems/collision/raycast.ts";
export { findRoute, neighbour } from "./systems/grid/routes.ts";
export { defineStates, type States } from "./systems/logic/states.ts";
export { Contact, sweep } from "./systems/collision/sweep.ts";
export { Alarm, timers } from "./systems/logic/timers.ts";
export { cutTrail, growTrail, segmentsOf, trail } from "./systems/motion/trail.ts";
export { TriggerEnter, TriggerLeave, triggers } from "./systems/collision/triggers.ts";
export { EdgeHit, wraparound } from "./systems/motion/wraparound.ts";

// Tiles
export type {
  DecorLayerLook,
  DecorTile,
  ImageLayerLook,
  LayerLook,
  LayerStyle,
  TileFrame,
  TileLayerLook,
  TileLook,
  Tileset,
  TileSource,
} from "./src/render/tiles/looks.ts";
export type { TileDrawing } from "./src/render/look.ts";
export { drawTiles } from "./systems/tiles/draw_tiles.ts";
export { TILE_FLIP } from "./src/render/tiles/tile.ts";
export {
  type TileLayer,
  type TileLayerOptions,
  type TileLayers,
  tileLayers,
} from "./systems/tiles/tile_layers.ts";
export type { TilePlace } from "./src/space/cells/solid_cells.ts";
export { setSolid, solidAt, TileSolids } from "./systems/tiles/solid.ts";
export { TileBlocked, TileContact } from "./systems/tiles/solid_events.ts";
export type { SolidOptions } from "./systems/tiles/solid_rules.ts";

// Shapes, crowds and platforms
export { bodyBox, centerOf } from "./systems/collision/body_box.ts";
export { centeredCircle } from "./systems/collision/circle.ts";
export { bodiesWithin, nearestBody, type NearestOptions } from "./systems/collision/nearby.ts";
export { BodyShape, TriggerShape } from "./systems/collision/shapes.ts";
export { Separable, separate } from "./systems/motion/separate.ts";
export { Carrier } from "./systems/motion/carrier.ts";
export { CornerSlide } from "./systems/motion/corner_slide.ts";
export { dropThrough } from "./systems/motion/drop_through.ts";

// Finding the way
export { GridMover } from "./components/grid_mover.ts";
export type { Path } from "./systems/paths/a_star.ts";
export type { DistanceField } from "./systems/paths/distance_field.ts";
export {
  CellReached,
  gridMovement,
  type GridMovementOptions,
} from "./systems/paths/grid_movement.ts";
export type { Place } from "./systems/paths/place.ts";
export {
  defineTerrain,
  type PathOptions,
  type SearchOptions,
  type Terrain,
  type TerrainOptions,
} from "./systems/paths/terrain.ts";

// Tweens and attachments
export { Attachment } from "./components/attachment.ts";
export { attach, attachments } from "./systems/motion/attachments.ts";
export { ease, type Easing } from "./systems/logic/easing.ts";
export {
  tween,
  TweenEnd,
  type TweenOptions,
  tweens,
  type TweenValues,
} from "./systems/logic/tweens.ts";

// Rooms and menus
export { drawFade, fadeOf } from "./systems/rooms/fade.ts";
export { defineRooms, RoomEntered } from "./systems/rooms/rooms.ts";
export type { GoOptions, Room, Rooms, RoomsOptions } from "./systems/rooms/types.ts";
export { pausable } from "./systems/logic/waiting.ts";
export { drawMenu, menuActions, menuRow, type MenuStyle } from "./systems/menus/draw_menu.ts";
export {
  closeMenu,
  currentMenu,
  MenuCancelled,
  MenuChosen,
  type MenuItem,
  MenuMoved,
  type MenuOptions,
  menus,
  type OpenMenu,
  openMenu,
} from "./systems/menus/menu.ts";

// Drawing
export { follow, type FollowOptions } from "./systems/drawing/follow.ts";
export { pngSheet, type SheetLayout } from "./src/render/art/png_sheet.ts";
export type { Frame, Look } from "./src/render/look.ts";
export type { Pass } from "./src/render/pass.ts";
export type { Pen } from "./src/render/pen.ts";
export type { Camera } from "./src/render/projection.ts";
export { type Bitmap, type SpriteSheet, textSheet } from "./src/render/art/sheet.ts";
export type { Style } from "./src/render/style.ts";
export { nineSlice, type NineSliceStyle } from "./src/render/nine_slice.ts";
export { smoothSheet } from "./src/render/smooth_sheet.ts";
export type { EffectStyle } from "./src/render/style.ts";
export { SpriteDepth, YSort } from "./systems/drawing/depth_sorter.ts";
export { SpriteEffect } from "./systems/drawing/sprite_effects.ts";
export { SmoothCamera } from "./components/smooth_camera.ts";
export { smoothCameras } from "./systems/drawing/smooth_camera.ts";

// Art and text
export type { Clip } from "./src/render/art/clip.ts";
export { type LoadedSheet, loadSheet, type SheetOptions } from "./src/render/art/load_sheet.ts";
export type { SheetRect, SheetRects } from "./src/render/art/png_sheet.ts";
export { AnimationClock } from "./components/animation.ts";
export {
  animateClip,
  AnimationEnd,
  animationEnded,
  type ClipOptions,
} from "./systems/drawing/clips.ts";
export { type FontOptions, loadFont } from "./src/render/text/load_font.ts";
export { measureText } from "./src/render/text/measure.ts";
export type { Font, TextStyle } from "./src/render/text/text_style.ts";
export { wrapText } from "./src/render/text/wrap.ts";

// Input
export type { Input, InputEvent } from "./src/core/input.ts";
export {
  type Action,
  type Actions,
  arrows,
  type PadButton,
  playerArrows,
} from "./src/host/input/actions.ts";
export { localPlayer, playerActions } from "./src/host/input/players.ts";
export type { Side } from "./src/host/input/actions.ts";
export { hotspot } from "./src/host/input/add_hotspot.ts";
export { bindStick, type StickOptions } from "./src/host/input/touch_stick.ts";
export { aimActions, aimVector, moveActions, moveVector } from "./src/host/input/vectors.ts";

// Music, sound and particles
export type { TuneVoice } from "./src/host/sound/score.ts";
export type { Track } from "./src/host/sound/track.ts";
export {
  musicFile,
  type MusicFileOptions,
  soundFile,
  type TrackOptions,
  tune,
  type TuneOptions,
} from "./src/host/sound/tracks.ts";
export type { Sound, SoundFile, Tone } from "./src/host/sound/audio.ts";
export type { Burst, Effects } from "./src/host/effects.ts";
