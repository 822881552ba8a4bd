import type { CacheSource } from "../../src/core/cache.ts";
import type { ComponentType } from "../../src/core/component.ts";
import type { Entity } from "../../src/core/entity.ts";
import type { FieldOptions } from "../../src/core/field.ts";
import type { Point } from "../../src/core/geometry.ts";
import type { System, World } from "../../src/core/world.ts";
import type { MapLevel, PlaceOptions } from "../maps/types.ts";

/** One room: a field, or a map's level, and what else is in it. */
export interface Room<Settings = unknown> {
  /** The default is the level's. */
  readonly field?: FieldOptions;
  readonly level?: MapLevel;
  /** What `level.place` is given, in place of what all the rooms share. */
  readonly place?: PlaceOptions;
  /** Fills the room each time that it is entered, after its level is placed. */
  setup?(world: World, settings: Settings): void;
}

/** What all of a game's rooms share. */
export interface RoomsOptions {
  /** Entities with any of these go on to the next room. */
  readonly keep?: readonly ComponentType[];
  /** Marks the hero, who is kept, and takes the place of any that a room spawns. */
  readonly hero?: ComponentType;
  /** The singletons and grids that go back to their defaults. All others are kept. */
  readonly reset?: readonly CacheSource[];
  /** The ticks of the fade out, and of the fade in. The default is 15. */
  readonly fade?: number;
  /** What each level's `place` is given. */
  readonly place?: PlaceOptions;
}

/** One move between rooms. */
export interface GoOptions {
  /** Where the kept entities arrive: a position, or a map object's name, class or id. */
  readonly at?: Point | string | number;
  /** More to keep this time: entities, those with a component now, or a singleton of `reset`. */
  readonly keep?: readonly (Entity | CacheSource)[];
  /** In place of the rooms' own. */
  readonly fade?: number;
}

/** A game's rooms, of which a world is in one. */
export interface Rooms<Name extends string, Settings = unknown> {
  /** The first room's field, for a game's `field`. */
  readonly field: FieldOptions;
  /** Fills a new world with the first room, or another. It is a game's `setup`, or is called there. */
  start(world: World, settings?: Settings, room?: Name): void;
  /** Changes room when the fade is darkest. List it after the rules that call `go`. */
  readonly system: System<Settings>;
  /** Starts a move to a room, which may be this one. While one is on its way, it returns false. */
  go(world: World, room: Name, options?: GoOptions): boolean;
  /** The room that a world is in. */
  current(world: World): Name;
}
