import { checkInteger, describe, unknownName } from "../../src/core/describe.ts";
import { nameOfFile } from "../../src/core/files.ts";
import type { MapFile } from "../../src/maps/map.ts";
import { readMap } from "../../src/maps/read.ts";
import { MapArt } from "./art.ts";
import { createLevel } from "./level.ts";
import { knownNames, Names } from "./names.ts";
import { noteLevel } from "./placed.ts";
import type { MapLevel } from "./types.ts";

function noteNames({ classes, tiles, levels }: MapFile): void {
  const note = (kind: Parameters<typeof knownNames>[0], names: readonly unknown[]): void => {
    for (const name of names) if (name) knownNames(kind).add(`${name}`);
  };
  note("object class", classes);
  for (const tile of tiles.values()) {
    note("tile class", tile.classes);
    note("tile property", Object.keys(tile.properties));
  }
  for (const layer of levels.flatMap(({ layers }) => layers)) {
    note("layer", layer.groups);
    for (const each of [layer, ...layer.kind === "objects" ? layer.objects : []]) {
      note("tile class", [each.class]);
      note("tile property", Object.keys(each.properties));
    }
    if (layer.kind === "tiles") note("int grid value", [...layer.values?.names ?? []].flat());
  }
}

export function levelsOf(file: MapFile, fileName: string): MapLevel[] {
  noteNames(file);
  const art = new MapArt(file, fileName), names = new Names();
  return file.levels.map((info, i) => {
    const id = noteLevel(info, names.claim(info.name, i), fileName);
    const label = file.format === "LDtk" ? `${fileName}, level ${describe(info.name)}` : fileName;
    return createLevel(info, art, id, label);
  });
}

/** Sprites take their names in the order in which maps were asked for, whichever arrives first. */
let queue: Promise<unknown> | undefined;

/**
 * Reads every level of an LDtk project, or the one of a Tiled map, with the files that it needs.
 * Give it `new URL("./world.ldtk", import.meta.url)`, and await it before the game is defined.
 */
export function loadLevels(url: URL): Promise<MapLevel[]> {
  if (!(url instanceof URL)) {
    const hint = `new URL(${describe(url)}, import.meta.url)`;
    return Promise.reject(new TypeError(`A map is given as a URL: write ${hint}`));
  }
  const levels = Promise.all([readMap(url), queue])
    .then(([file]) => levelsOf(file, nameOfFile(url)));
  queue = Promise.allSettled([queue, levels]).then(() => {});
  return levels;
}

/** As {@link loadLevels}, for one level: by its name or its number from 1, or else the first. */
export async function loadMap(url: URL, level: string | number = 1): Promise<MapLevel> {
  const levels = await loadLevels(url), fileName = nameOfFile(url);
  if (typeof level !== "string") {
    return levels[checkInteger(`${fileName}: the level`, level, 1, levels.length) - 1];
  }
  const names = levels.map(({ name }) => name);
  if (names.includes(level)) return levels[names.indexOf(level)];
  throw new Error(`${fileName}: ${unknownName("level", level, names).message}`);
}
