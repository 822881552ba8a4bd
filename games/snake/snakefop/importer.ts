import type { Importer, ImportTarget, TextFile } from "@quadrille/core/shell";
import { readConfig, writeConfig } from "../files/config.ts";
import { kindOfSnakeFile } from "../files/kind.ts";
import { readMap, writeMap } from "../files/map.ts";
import { readLast, type SnakeNames } from "../files/names.ts";

/** Configs and maps come first, since records and last.txt name them. 0 leaves a file to another game. */
const ORDER = { config: 1, map: 1, record: 2, last: 2, qtsave: 0 };

/** The texts of the config and the map that a file names. It throws if either is missing. */
function textsFor(
  library: ImportTarget,
  fileName: string,
  { configName, mapName }: SnakeNames,
): [config: string, map: string] {
  const config = library.find("config", configName), map = library.find("map", mapName);
  if (config !== undefined && map !== undefined) return [config, map];
  const missing = [
    config === undefined && `${configName}.config`,
    map === undefined && `${mapName}.map`,
  ];
  throw new Error(
    `${fileName} needs ${missing.filter(Boolean).join(" and ")}: import them all together`,
  );
}

async function openLast({ name, text }: TextFile, library: ImportTarget): Promise<void> {
  const names = readLast(text, name);
  textsFor(library, name, names);
  await library.choose("config", names.configName);
  await library.choose("map", names.mapName);
}

async function openRecord(file: TextFile, name: string, library: ImportTarget): Promise<void> {
  const { playRecord, recordNames } = await import("../files/record.ts");
  const names = recordNames(file.text, file.name),
    [config, map] = textsFor(library, file.name, names);
  const { run, problem } = playRecord(
    file.text,
    file.name,
    readConfig(config, names.configName),
    readMap(map, names.mapName),
  );
  await library.add("replay", name, run.record());
  if (problem) throw new Error(`${problem}. The replay goes up to that line.`);
}

export const importer: Importer = {
  order({ text }): number {
    const kind = kindOfSnakeFile(text);
    return kind ? ORDER[kind] : 0;
  },
  async open(file, library): Promise<void> {
    const { text } = file, kind = kindOfSnakeFile(text);
    const name = file.name.replace(/(?<=.)\.\w+$/, "");
    if (kind === "config") await library.add(kind, name, writeConfig(readConfig(text, file.name)));
    else if (kind === "map") await library.add(kind, name, writeMap(readMap(text, file.name)));
    else if (kind === "last") await openLast(file, library);
    else await openRecord(file, name, library);
  },
};
