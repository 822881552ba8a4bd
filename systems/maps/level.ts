import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Sprite } from "../../components/sprite.ts";
import { checkKeys, describe, failAt, unknownName } from "../../src/core/describe.ts";
import type { Entity } from "../../src/core/entity.ts";
import type { World } from "../../src/core/world.ts";
import type { LevelInfo } from "../../src/maps/map.ts";
import type { LayerLook } from "../../src/render/tiles/looks.ts";
import { setSolid } from "../tiles/solid.ts";
import { tileLayers } from "../tiles/tile_layers.ts";
import type { MapArt } from "./art.ts";
import { addLayer, arrangeLayers } from "./layers.ts";
import { looksOf } from "./looks.ts";
import { knownNames } from "./names.ts";
import { kindOf, type LevelObject, spriteParts, toObject } from "./objects.ts";
import { isStored, type LevelId, Placed, toStored } from "./placed.ts";
import { fitLayers, warnOnce } from "./saved_layers.ts";
import { filtersOf, rulesOf, type Wall, wallsOf } from "./solids.ts";
import type { MapLevel, PlaceOptions, Spawner } from "./types.ts";

/** What `drawMaps` needs of a level. */
export interface LevelDrawing {
  readonly id: LevelId;
  readonly planes: readonly string[];
  /** For the tile layers that a world has, whichever level made them. */
  looks(world: World): readonly LayerLook[];
}

/** By the level's `looks`, which a copy of the level keeps. */
export const levelDrawings: WeakMap<object, LevelDrawing> = /* @__PURE__ */ new WeakMap();

const OPTIONS = ["solid", "oneWay", "objects", "spawnDecor"];

function checkOptions(options: PlaceOptions): void {
  checkKeys("option", options, OPTIONS);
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
    world.set(entity, Sprite, { layer: object.spriteLayer });
  }
  return entity;
}

/** An object that the game has no parts for: a body for each wall, the first with any picture. */
function spawnScenery(
  world: World,
  each: LevelObject,
  walls: readonly Wall[],
  isShown: boolean,
  art: MapArt,
): Entity[] {
  const bodies = walls.map(({ x, y, ...box }) => [Position.at(x, y), Body({ ...box, mask: 0 })]);
  const { x, y } = walls[0] ?? each.object;
  const first = isShown
    ? [spawn(world, { ...each, object: { ...each.object, x, y } }, bodies.shift() ?? [], art)!]
    : [];
  return [...first, ...bodies.map((parts) => world.spawn(...parts))];
}

/** Says in which map, and where in it, something went wrong. */
function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    failAt(place, cause);
  }
}

/** `label` is what messages call the level. */
export function createLevel(info: LevelInfo, art: MapArt, id: LevelId, label: string): MapLevel {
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
  let looks = looksOf(info, layers, objects, art), looksKey = "", lost: string[] = [];
  const planes = layers.flatMap((layer) => layer.planes.map(({ name }) => name));
  const isPlaced = (world: World): boolean => isStored(id, world.get(Placed));

  function looksIn(world: World): readonly LayerLook[] {
    const { spawned, spawnDecor, layers: saved } = world.get(Placed);
    const key = JSON.stringify([spawned, spawnDecor, saved]);
    if (key !== looksKey) {
      const fitted = fitLayers(layers, saved);
      const decor = objects.filter(({ object }) =>
        !spawnDecor && !spawned.includes(kindOf(object))
      );
      [looks, looksKey, lost] = [looksOf(info, fitted.layers, decor, art), key, fitted.lost];
    }
    for (const name of lost) {
      warnOnce(
        world,
        `${label} has no layer ${describe(name)}, so the saved one is not drawn. ` +
          "If it was renamed, call renameInSave in the game's migrate",
      );
    }
    return looks;
  }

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
      spawners.has(kindOf(each.object)) ? [] : wallsOf(filters, each, art.file.tiles)
    );

    for (const old of world.get(Placed).layers) {
      setSolid(world, old, []);
      tileLayers(world).remove(old);
    }
    for (const layer of layers) addLayer(world, info, layer);
    for (const [plane, solid] of rules) if (solid.length > 0) setSolid(world, plane, solid);
    const spawned = [...spawners.keys()].sort(), spawnDecor = !!options.spawnDecor;
    world.set(Placed, { ...toStored(id), layers: planes, spawned, spawnDecor });

    const entities = new Map<number | string, Entity>();
    objects.forEach((each, i) => {
      const { object } = each, spawner = spawners.get(kindOf(object)), key = object.id || -1 - i;
      const isDecor = art.file.format === "Tiled" && !!each.picture && object.visible;
      at(
        `layer ${describe(object.layer)}, object ${object.id}`,
        () =>
          spawner
            ? [spawn(world, each, spawner, art)]
            : spawnScenery(world, each, walls[i], spawnDecor && isDecor, art),
      ).forEach((entity, n) => {
        if (entity !== undefined) entities.set(n > 0 ? `${key}#${n + 1}` : key, entity);
      });
    });
    return entities;
  }

  const level: MapLevel = {
    name: id.level,
    field: {
      width: Math.ceil(info.pixelWidth / cellSize),
      height: Math.ceil(info.pixelHeight / cellSize),
    },
    cellSize,
    origin: { x: info.origin.x / cellSize, y: info.origin.y / cellSize },
    background: info.background,
    properties: info.properties,
    layers: layers.map(({ name, spriteLayer, planes, info: { kind, class: type, properties } }) => (
      { name, spriteLayer, kind, class: type, properties, planes: planes.map(({ name }) => name) }
    )),
    objects: objects.map(({ object }) => object),
    tiles: art.tiles,
    warnings: art.file.warnings,
    sheet: art.sheet,
    place: (world, options = {}) => at(label, () => place(world, options)),
    isPlaced,
    looks: (world) => isPlaced(world) ? looksIn(world) : [],
  };
  levelDrawings.set(level.looks, { id, planes, looks: looksIn });
  return level;
}
