import { Position } from "../../components/position.ts";
import { allowFieldChanges, changeField } from "../../src/core/change_field.ts";
import {
  type ComponentType,
  defineEvent,
  defineSingleton,
  type Definition,
  type EventType,
} from "../../src/core/component.ts";
import { checkInteger, checkKeys, describe, failAt, unknownName } from "../../src/core/describe.ts";
import type { Entity } from "../../src/core/entity.ts";
import { createField, type FieldOptions } from "../../src/core/field.ts";
import { needsSystem } from "../../src/core/missing_systems.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { waitDuring } from "../logic/waiting.ts";
import type { MapLevel, MapObject } from "../maps/types.ts";
import { Fade } from "./fade.ts";
import { arrive, bringInside, gather, leaveBehind, standIn } from "./travellers.ts";
import type { GoOptions, Room, Rooms, RoomsOptions } from "./types.ts";

/** A room was entered, and is filled. For the first room it comes on tick 1, and `from` is empty. */
export const RoomEntered: EventType<{ room: "text"; from: "text" }> = /* @__PURE__ */ defineEvent(
  "RoomEntered",
  { room: "text", from: "text" },
);

const Current = /* @__PURE__ */ defineSingleton("CurrentRoom", { name: "text", isNew: "bool" });

/** The move that is on its way, if `to` is not empty. */
const Move = /* @__PURE__ */ defineSingleton("RoomMove", {
  to: "text",
  due: "u32",
  fade: "u16",
  /** The x and y to arrive at, or nothing. */
  point: { list: "cells" },
  /** The place in the level's list of the object to arrive at, or -1. */
  object: "i32",
  entities: { list: "entity" },
  singletons: { list: "text" },
});

QUADRILLE_DEV: needsSystem(Current, {
  system: "changeRoom",
  warning: "The rooms were started, but their system has not run",
  waits: ({ columns }) => columns.isNew[0] !== 0,
});

/** Where tile layers, solids and a placed map live. By name, so that rooms need not carry their code. */
const GROUND = ["TileLayers", "TileChunks", "TileSolids", "PlacedMap"];

const DEFAULT_FADE = 15, MAX_FADE = 0xffff;

function definitionOf(what: string, data: unknown, ...kinds: string[]): Definition {
  const { definition } = (data ?? {}) as { definition?: Definition };
  if (definition && kinds.includes(definition.kind)) return definition;
  throw new TypeError(
    `${what} takes a ${kinds.join(" or a ")}, not ${definition?.name ?? describe(data)}`,
  );
}

function toRoom<S>(name: string, given: Room<S> | MapLevel): Room<S> & { field: FieldOptions } {
  try {
    if (given instanceof Promise) {
      throw new TypeError("It is a promise: write await before loadMap");
    }
    const room = typeof given?.place === "function"
      ? { level: given as MapLevel }
      : given as Room<S>;
    checkKeys("option", room, ["field", "level", "place", "setup"]);
    const field = room?.field ?? room?.level?.field;
    if (!name || !field) throw new Error("It needs a name, and a field or a level");
    createField(field);
    return { ...room, field };
  } catch (cause) {
    failAt(`Room ${describe(name)}`, cause);
  }
}

function findObject(room: string, objects: readonly MapObject[], at: string | number): number {
  for (const key of ["name", "id", "class"] as const) {
    const index = objects.findIndex((object) => object[key] === at);
    if (index >= 0) return index;
  }
  const known = new Set(objects.map((object) => object.name || object.class).filter(Boolean));
  throw unknownName(`${room} object`, at, known);
}

function resetSingletons(world: World, names: readonly string[]): void {
  for (const store of world[STATE].registry.stores) {
    if (!names.includes(store.definition.name)) continue;
    store.write(0, store.fields.map(({ initial }) => initial));
  }
}

/** Declares a game's rooms, each a {@link Room} or a map's level. A run starts in the first. */
export function defineRooms<const Name extends string, Settings = unknown>(
  given: Readonly<Record<Name, Room<Settings> | MapLevel>>,
  options: RoomsOptions = {},
): Rooms<Name, Settings> {
  checkKeys("option of rooms", options, ["keep", "hero", "reset", "fade", "place"]);
  const rooms = new Map(
    (Object.keys(given) as Name[]).map((name) => [name as string, toRoom(name, given[name])]),
  );
  const [first] = rooms.keys(), { hero } = options;
  if (hero) definitionOf("hero", hero, "component");
  const keep = [...hero ? [hero] : [], ...options.keep ?? []];
  if (!first) throw new Error("defineRooms needs a room");
  for (const each of keep) {
    definitionOf(
      "Singletons are kept unless they are in reset. The rooms' keep",
      each,
      "component",
    );
  }
  const reset = (options.reset ?? []).map((each) => definitionOf("reset", each, "singleton").name);
  const usualFade = checkInteger("A fade", options.fade ?? DEFAULT_FADE, 0, MAX_FADE);
  allowFieldChanges();

  function roomOf(name: string): Room<Settings> & { field: FieldOptions } {
    const room = rooms.get(name);
    if (!room) throw unknownName("room", name, rooms.keys());
    return room;
  }

  function current(world: World): Name {
    const { name } = world.get(Current);
    if (!name) throw new Error("No room has been entered: call the rooms' start in setup");
    return name as Name;
  }

  function go(world: World, to: Name, move: GoOptions = {}): boolean {
    checkKeys("option of go", move, ["at", "keep", "fade"]);
    const { level } = roomOf(to), { at, keep: more = [] } = move;
    const fade = checkInteger("A fade", move.fade ?? usualFade, 0, MAX_FADE);
    const isNamed = typeof at === "string" || typeof at === "number";
    const object = isNamed ? findObject(to, level?.objects ?? [], at) : -1;
    const point = at === undefined || isNamed ? [] : [at?.x, at?.y];
    if (!point.every(Number.isFinite)) {
      throw new TypeError(`at is a point or a map object's name, not ${describe(at)}`);
    }
    const entities: Entity[] = [], singletons: string[] = [];
    for (const each of more) {
      const definition = typeof each !== "number" &&
        definitionOf("keep", each, "component", "singleton");
      if (!definition) entities.push(each as Entity);
      else if (definition.kind === "singleton") singletons.push(definition.name);
      else for (const entity of world.each(each as ComponentType)) entities.push(entity);
    }
    if (world.get(Move).to) return false;
    const due = world.tick + fade;
    world.set(Move, { to, due, fade, point, object, entities, singletons });
    world.set(Fade, { middle: due, ticks: fade });
    waitDuring(world, world.tick + 1, due);
    return true;
  }

  /** Returns the entities of the level's objects. */
  function fill(world: World, name: string, settings: Settings): Map<string | number, Entity> {
    const { level, place = options.place, setup } = roomOf(name);
    world.set(Current, { name });
    const placed = level?.place(world, place) ?? new Map();
    setup?.(world, settings);
    return placed;
  }

  function change(world: World, settings: Settings): void {
    const { to, fade, point, object, entities, singletons } = world.get(Move), room = roomOf(to);
    const travellers = gather(world, [
      ...keep.flatMap((each) => [...world.each(each)]),
      ...entities,
    ]);
    const dropped = reset.filter((name) => !singletons.includes(name));
    leaveBehind(world, travellers, dropped);
    const before = world.field;
    changeField(world, room.field);
    resetSingletons(world, [...GROUND, ...dropped, Move.definition.name]);
    // The tick of the change is played, so that pausable rules hear of it and put things in place.
    waitDuring(world, world.tick + 1, world.tick + fade);

    // Before the room is filled, so that its setup finds the hero where it will stand.
    const door = room.level?.objects[object];
    if (door) arrive(world, travellers, door);
    else if (point.length > 0) arrive(world, travellers, { x: point[0], y: point[1] });
    else bringInside(world, travellers, before);
    const heroes = (): Entity[] => hero ? [...world.each(hero)] : [];
    const arrived = heroes().length, placed = fill(world, to, settings);

    // A room that can be started in spawns a hero, who gives way to the one that has come.
    const doubles = arrived > 0 ? heroes().filter((each) => !travellers.has(each)) : [];
    const mark = doubles.find((each) => world.has(each, Position));
    if (mark && !door && point.length === 0) arrive(world, travellers, world.get(mark, Position));
    for (const entity of gather(world, doubles).keys()) {
      if (!travellers.has(entity)) world.despawn(entity);
    }
    if (door && placed.has(door.id)) standIn(world, travellers, placed.get(door.id)!);
  }

  return {
    field: roomOf(first).field,
    start(world, settings, room = first as Name): void {
      changeField(world, roomOf(room).field);
      fill(world, room, settings as Settings);
      world.set(Current, { isNew: true });
    },
    system: function changeRoom(world, settings): void {
      const from = current(world), { to, due } = world.get(Move);
      if (world.get(Current).isNew) {
        world.set(Current, { isNew: false });
        world.emit(RoomEntered, { room: from });
      }
      if (!to || world.tick < due) return;
      change(world, settings);
      world.emit(RoomEntered, { room: to, from });
    },
    go,
    current,
  };
}
