import { dirname, join } from "node:path";
import { readConfig } from "../snake/files/config.ts";
import { readMap } from "../snake/files/map.ts";
import { type PlayedRecord, playRecord, recordNames } from "../snake/files/record.ts";
import { readText } from "../../src/tools/disk.ts";

/** Looks in the original's folder for the kind, and then beside the record. The extension's case is free. */
async function companion(
  record: string,
  kind: string,
  folder: string,
  name: string,
): Promise<[string, string]> {
  const places = [join(dirname(record), "..", folder), dirname(record)];
  for (const place of places) {
    const files = await Array.fromAsync(Deno.readDir(place)).catch(() => []);
    const found = files.find((file) =>
      file.name.startsWith(name) && file.name.slice(name.length).toLowerCase() === `.${kind}`
    );
    if (found) {
      return [await readText(join(place, found.name)), join(place, found.name)];
    }
  }
  throw new Error(
    `${record} needs the ${kind} "${name}", but ${name}.${kind} is in neither ${
      places.join(" nor ")
    }`,
  );
}

/** Plays a SnakeFoP record from disk, with the config and the map that it names. */
export async function playRecordFile(text: string, path: string): Promise<PlayedRecord> {
  const { configName, mapName } = recordNames(text, path);
  const config = readConfig(...await companion(path, "config", "config", configName));
  return playRecord(text, path, config, readMap(...await companion(path, "map", "maps", mapName)));
}
