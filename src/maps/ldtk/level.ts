import * as v from "valibot";
import { describe } from "../../core/describe.ts";
import {
  check,
  COLOR,
  COUNT,
  FLAG,
  inside,
  LIST,
  NUMBER,
  or,
  TEXT,
  whole,
  within,
} from "../fields.ts";
import { checkLayerCount, MAX_LEVEL_SIDE, MAX_TILE_SIDE } from "../limits.ts";
import type { LayerBase, LayerInfo, LevelInfo, ObjectInfo, TileLayerInfo } from "../map.ts";
import type { Reading } from "../reading.ts";
import { type EntityContext, readEntity, readFields } from "./entities.ts";
import { stackTiles } from "./tiles.ts";
import type { Tilesets } from "./tilesets.ts";

export const LAYER_DEFINITION = v.object({
  uid: COUNT,
  parallaxFactorX: or(NUMBER, 0),
  parallaxFactorY: or(NUMBER, 0),
  parallaxScaling: or(FLAG, false),
  tilePivotX: or(NUMBER, 0),
  tilePivotY: or(NUMBER, 0),
  intGridValues: v.nullish(
    v.array(v.object({ value: v.nullish(COUNT), identifier: or(TEXT, "") })),
    [],
  ),
});

const PAIR = v.tuple([NUMBER, NUMBER]), SIDE = whole(1, MAX_LEVEL_SIDE);
const LEVEL = v.object({
  identifier: TEXT,
  worldX: or(NUMBER, 0),
  worldY: or(NUMBER, 0),
  pxWid: whole(1, 1e9),
  pxHei: whole(1, 1e9),
  __bgColor: v.nullish(COLOR),
  bgRelPath: or(TEXT, ""),
  bgPos: or(TEXT, ""),
  __bgPos: v.nullish(v.object({
    topLeftPx: PAIR,
    scale: PAIR,
    cropRect: v.tuple([within(0, 1e5), within(0, 1e5), within(0, 1e5), within(0, 1e5)]),
  })),
  fieldInstances: LIST,
  layerInstances: LIST,
});
const SIZE = v.object({ "width in cells": SIDE, "height in cells": SIDE });

const LAYER = v.object({
  __identifier: TEXT,
  __type: v.picklist(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  __cWid: SIDE,
  __cHei: SIDE,
  __gridSize: whole(1, MAX_TILE_SIDE),
  __opacity: or(within(0, 1), 1),
  __pxTotalOffsetX: or(NUMBER, 0),
  __pxTotalOffsetY: or(NUMBER, 0),
  __tilesetDefUid: v.nullish(COUNT),
  layerDefUid: COUNT,
  visible: or(FLAG, true),
  intGridCsv: v.nullish(LIST),
  /** Before LDtk 0.8, values were listed by cell, and counted from 0. */
  intGrid: v.nullish(v.array(v.object({ coordId: COUNT, v: COUNT })), []),
  autoLayerTiles: LIST,
  gridTiles: LIST,
  entityInstances: LIST,
});

type Layer = v.InferOutput<typeof LAYER> & { readonly place: string };
type LayerDefinition = v.InferOutput<typeof LAYER_DEFINITION>;

/** What all levels of a project share. */
export interface Project {
  readonly reading: Reading;
  readonly url: URL;
  readonly gridSize: number;
  readonly tilesets: Tilesets;
  readonly layers: ReadonlyMap<number, LayerDefinition>;
  readonly entities: EntityContext["definitions"];
}

const PLAIN: Omit<LayerBase, "name"> = {
  groups: [],
  class: "",
  properties: {},
  visible: true,
  opacity: 1,
  tint: 0xffffff,
  offset: { x: 0, y: 0 },
  parallax: { x: 1, y: 1 },
};

function readValues(layer: Layer, definition: LayerDefinition): TileLayerInfo["values"] {
  const { __cWid: width, __cHei: height, intGridCsv: list, place } = layer;
  const cells = new Uint32Array(width * height);
  if (list && list.length !== cells.length) {
    throw new Error(`${place}: it has ${list.length} cells, where its size needs ${cells.length}`);
  }
  list?.forEach((value, i) => {
    if (typeof value !== "number" || value !== (value & 0xffff)) {
      throw new Error(`${place}: cell ${i + 1} must be from 0 to 65535, not ${describe(value)}`);
    }
    cells[i] = value;
  });
  if (!list) { for (const { coordId, v } of layer.intGrid) cells[coordId] = v + 1 & 0xffff; }
  const names = new Map(
    definition.intGridValues.map(({ value, identifier }, i) => [value ?? i + 1, identifier]),
  );
  return { x: 0, y: 0, width, height, cells, names };
}

async function readLayer(project: Project, layer: Layer, cellSize: number): Promise<LayerInfo> {
  const { place, __identifier: name, __gridSize: size, __cWid: width, __cHei: height } = layer;
  const { tilesets, reading: { budget, warnings } } = project;
  const definition = project.layers.get(layer.layerDefUid);
  if (!definition) throw new Error(`${place}: the project defines no layer ${layer.layerDefUid}`);
  if (definition.parallaxScaling && definition.parallaxFactorX) {
    warnings.add(
      `layer ${describe(name)}: parallax scaling is not supported, so it keeps its size`,
    );
  }
  const base: LayerBase = {
    ...PLAIN,
    name,
    visible: layer.visible,
    opacity: layer.__opacity,
    offset: { x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY },
    parallax: { x: 1 - definition.parallaxFactorX, y: 1 - definition.parallaxFactorY },
  };
  if (layer.__type === "Entities") {
    const context = {
      budget,
      warnings,
      tilesets,
      definitions: project.entities,
      scale: size / cellSize,
    };
    const objects: ObjectInfo[] = [];
    budget.spend("objects", layer.entityInstances.length, place);
    for (const [i, node] of layer.entityInstances.entries()) {
      objects.push(
        await readEntity(node, inside(place, `entity ${i + 1}`, node, "__identifier"), context),
      );
    }
    return { ...base, kind: "objects", objects };
  }

  const isGrid = layer.__type === "IntGrid";
  if (isGrid) budget.spend("cells", width * height, place);
  const values = isGrid ? readValues(layer, definition) : undefined;
  const nodes = layer.__type === "Tiles" ? layer.gridTiles : layer.autoLayerTiles;
  const uid = layer.__tilesetDefUid ?? undefined;
  const set = nodes.length > 0 && uid !== undefined && await tilesets.open(uid, place);
  if (nodes.length > 0 && !set) {
    throw new Error(
      `${place}: its tileset has no image file; LDtk's built-in icons are not supported`,
    );
  }
  const grid = {
    width,
    height,
    size,
    pivotX: definition.tilePivotX,
    pivotY: definition.tilePivotY,
  };
  const planes = set ? stackTiles(nodes, set, grid, place, budget) : [];
  return { ...base, kind: "tiles", tileWidth: size, tileHeight: size, planes, values };
}

async function readBackdrop(
  { reading, url }: Project,
  { bgRelPath, bgPos, __bgPos: position }: v.InferOutput<typeof LEVEL>,
  place: string,
): Promise<LayerInfo[]> {
  if (!bgRelPath || !position) return [];
  const [x, y, width, height] = position.cropRect.map(Math.round), repeats = bgPos === "Repeat";
  if (!width || !height) return [];
  const image = await reading.image(
    url,
    bgRelPath,
    { width: x + width, height: y + height },
    place,
  );
  const picture = repeats
    ? { image, x: 0, y: 0, width: image.width, height: image.height }
    : { image, x, y, width, height };
  return [{
    ...PLAIN,
    kind: "image",
    name: "Background image",
    offset: { x: position.topLeftPx[0], y: position.topLeftPx[1] },
    picture,
    width: repeats ? image.width : position.cropRect[2] * position.scale[0],
    height: repeats ? image.height : position.cropRect[3] * position.scale[1],
    repeatX: repeats,
    repeatY: repeats,
  }];
}

export async function readLevel(
  project: Project,
  node: unknown,
  world: string,
  place: string,
): Promise<LevelInfo> {
  const level = check(LEVEL, node, place), { budget } = project.reading;
  const { pxWid: pixelWidth, pxHei: pixelHeight } = level;
  checkLayerCount(level.layerInstances.length, place);
  budget.spend("layers", level.layerInstances.length, place);
  const listed = level.layerInstances.map((each): Layer => {
    const here = inside(place, "layer", each, "__identifier");
    return { ...check(LAYER, each, here), place: here };
  });
  // Layers can differ in their grids. Rules count in that of the int grid, which holds the walls.
  const size = (listed.find((layer) => layer.__type === "IntGrid") ??
    listed.find((layer) => layer.__type !== "Entities"))?.__gridSize ?? project.gridSize;
  check(SIZE, {
    "width in cells": Math.ceil(pixelWidth / size),
    "height in cells": Math.ceil(pixelHeight / size),
  }, place);

  const layers = await readBackdrop(project, level, place);
  for (const layer of listed.toReversed()) layers.push(await readLayer(project, layer, size));
  return {
    name: level.identifier,
    world,
    origin: { x: level.worldX, y: level.worldY },
    pixelWidth,
    pixelHeight,
    tileWidth: size,
    tileHeight: size,
    background: level.__bgColor?.rgb,
    parallaxOrigin: { x: pixelWidth / 2, y: pixelHeight / 2 },
    renderOrder: "right-down",
    properties: readFields(level.fieldInstances, place, { budget, scale: 1 }),
    layers,
  };
}
