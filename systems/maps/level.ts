import { Position } from "../../components/position.ts";
import { Sprite } from "../../components/sprite.ts";
import { defineSingleton } from "../../src/core/component.ts";
import { describe, messageOf, unknownName } from "../../src/core/describe.ts";
import type { Entity } from "../../src/core/entity.ts";
import type { World } from "../../src/core/world.ts";
import type { LevelInfo } from "../../src/maps/map.ts";
import { setSolid } from "../tiles/solid.ts";
import { tileLayers } from "../tiles/tile_layers.ts";
import type { MapArt } from "./art.ts";
import { addLayer, arrangeLayers } from "./layers.ts";
import { looksOf } from "./looks.ts";
import { knownNames } from "./names.ts";
import { kindOf, type LevelObject, spriteParts, toObject } from "./objects.ts";
import { filtersOf, rulesOf, wallOf } from "./solids.ts";
import type { MapLevel, PlaceOptions, Spawner } from "./types.ts";

/**
 * The level in a world, the tile layers that it made, and the kinds of object that it spawned. It is
 * not hashed, since a level's name can depend on what else a program has loaded.
 */
const Placed = /* @__PURE__ */ defineSingleton("PlacedMap", {
  level: "text",
  layers: { list: "text" },
  spawned: { list: "text" },
}, { presentation: true });

const OPTIONS = ["solid", "oneWay", "objects"];

function checkOptions(options: PlaceOptions): void {
  for (const key in options) if (!OPTIONS.includes(key)) throw unknownName("option", key, OPTIONS);
  const known = knownNames("object class");
  for (const [kind, spawner] of Object.entries(options.objects ?? {})) {
    if (!known.has(kind)) throw unknownName("object class", kind, known);
    if (typeof spawner !== "function" && !Array.isArray(spawner)) {
      throw new TypeError(
        `${describe(kind)} needs a list of parts, or a function that returns one`,
      );
    }
  }
}

function spawn(world: World, each: LevelObject, spawner: Spawner, art: MapArt): Entity | undefined {
  const { object } = each, parts = typeof spawner === "function" ? spawner(object, world) : spawner;
  if (!parts) return undefined;
  if (!Array.isArray(parts)) throw new TypeError("its function must return a list of parts");
  const hasSprite = parts.some((part) => part?.of === Sprite.definition);
  const sprite = hasSprite ? [] : spriteParts(each, art, world.rate);
  const entity = world.spawn(Position.at(object.x, object.y), ...sprite, ...parts);
  if (world.has(entity, Sprite) && world.get(entity, Sprite).layer === 0) {
    world.set(entity, Sprite, { layer: object.depth });
  }
  return entity;
}

/** Says in which map, and where in it, something went wrong. */
function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${place}: ${messageOf(cause)}`, { cause });
  }
}

/** `label` is what messages call the level. */
export function createLevel(info: LevelInfo, art: MapArt, name: string, label: string): MapLevel {
  const cellSize = info.tileWidth, layers = arrangeLayers(info);
  const objects = layers.flatMap((layer) =>
    layer.info.kind === "objects"
      ? layer.info.objects.map((object) => toObject(object, layer, cellSize))
      : []
  );
  for (const { object } of objects) {
    if (kindOf(object)) knownNames("object class").add(kindOf(object));
  }
  for (const layer of layers) knownNames("layer").add(layer.name);
  // Made now too, since it adds the image layers to the sheet.
  let looks = looksOf(info, layers, objects, art), looksKey = "[]";
  const isPlaced = (world: World): boolean => world.get(Placed).level === name;

  function place(world: World, options: PlaceOptions): Map<number | string, Entity> {
    // All that can be refused comes first, so that a slip leaves the world as it was.
    checkOptions(options);
    const filters = filtersOf(options), spawners = new Map(Object.entries(options.objects ?? {}));
    const rules = layers.flatMap((layer) =>
      layer.planes.map((plane) =>
        [plane.name, rulesOf(filters, layer, plane, art.file.tiles, cellSize)] as const
      )
    );
    const walls = objects.map((each) =>
      spawners.has(kindOf(each.object)) ? undefined : wallOf(filters, each)
    );

    for (const old of world.get(Placed).layers) {
      setSolid(world, old, []);
      tileLayers(world).remove(old);
    }
    for (const layer of layers) addLayer(world, info, layer);
    for (const [plane, solid] of rules) if (solid.length > 0) setSolid(world, plane, solid);
    const spawned = [...spawners.keys()].sort();
    world.set(Placed, { level: name, layers: rules.map(([plane]) => plane), spawned });

    const entities = new Map<number | string, Entity>();
    objects.forEach((each, i) => {
      const { object } = each, spawner = spawners.get(kindOf(object)), wall = walls[i];
      const entity = at(
        `layer ${describe(object.layer)}, object ${object.id}`,
        () => spawner ? spawn(world, each, spawner, art) : wall && world.spawn(...wall),
      );
      if (entity !== undefined) entities.set(object.id || -1 - i, entity);
    });
    return entities;
  }

  return {
    name,
    field: {
      width: Math.ceil(info.pixelWidth / cellSize),
      height: Math.ceil(info.pixelHeight / cellSize),
    },
    cellSize,
    origin: { x: info.origin.x / cellSize, y: info.origin.y / cellSize },
    background: info.background,
    properties: info.properties,
    layers: layers.map(({ name, depth, info }) => (
      { name, depth, kind: info.kind, class: info.class, properties: info.properties }
    )),
    objects: objects.map(({ object }) => object),
    tiles: art.tiles,
    warnings: art.file.warnings,
    sheet: art.sheet,
    place: (world, options = {}) => at(label, () => place(world, options)),
    isPlaced,
    looks(world) {
      if (!isPlaced(world)) return [];
      const { spawned } = world.get(Placed), key = JSON.stringify(spawned);
      if (key !== looksKey) {
        const decor = objects.filter(({ object }) => !spawned.includes(kindOf(object)));
        [looks, looksKey] = [looksOf(info, layers, decor, art), key];
      }
      return looks;
    },
  };
}
