import * as v from "valibot";
import { nameOfFile } from "../../core/files.ts";
import { check, inside, LIST, or, TEXT, whole } from "../fields.ts";
import { MAX_TILE_SIDE } from "../limits.ts";
import type { LevelInfo, MapFile } from "../map.ts";
import { readJson } from "../parse.ts";
import type { Reading } from "../reading.ts";
import { ENTITY_DEFINITION } from "./entities.ts";
import { LAYER_DEFINITION, type Project, readLevel } from "./level.ts";
import { Tilesets } from "./tilesets.ts";

const PROJECT = v.object({
  defaultGridSize: or(whole(1, MAX_TILE_SIDE), 16),
  defs: v.object({
    layers: v.array(LAYER_DEFINITION),
    entities: v.nullish(v.array(ENTITY_DEFINITION), []),
    tilesets: LIST,
  }),
  levels: LIST,
  worlds: v.nullish(v.array(v.object({ identifier: TEXT, levels: LIST })), []),
});
const STUB = v.object({ externalRelPath: or(TEXT, ""), layerInstances: v.nullish(LIST) });

export async function readLdtk(reading: Reading, url: URL, root: unknown): Promise<MapFile> {
  const name = nameOfFile(url), { defs, worlds, ...file } = check(PROJECT, root, name);
  const project: Project = {
    reading,
    url,
    gridSize: file.defaultGridSize,
    tilesets: new Tilesets(reading, url, defs.tilesets, name),
    layers: new Map(defs.layers.map((layer) => [layer.uid, layer])),
    entities: new Map(defs.entities.map((entity) => [entity.uid, entity])),
  };
  const levels: LevelInfo[] = [];
  for (const world of [{ identifier: "", levels: file.levels }, ...worlds]) {
    reading.budget.spend("levels", world.levels.length, name);
    for (let node of world.levels) {
      let place = inside(name, "level", node, "identifier");
      const { externalRelPath, layerInstances } = check(STUB, node, place);
      if (!layerInstances && externalRelPath) {
        const own = reading.resolve(url, externalRelPath, place);
        node = readJson(await reading.text(own, place), place = nameOfFile(own));
      }
      if (!Object(node).layerInstances) throw new Error(`${place}: layerInstances is missing`);
      levels.push(await readLevel(project, node, world.identifier, place));
    }
  }
  if (levels.length === 0) throw new Error(`${name} has no levels`);
  return {
    format: "LDtk",
    levels,
    tiles: project.tilesets.tiles,
    classes: defs.entities.map(({ identifier }) => identifier),
    warnings: [...reading.warnings],
  };
}
