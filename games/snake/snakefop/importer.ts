import type { Importer, ImportTarget, TextFile } from "@quadrille/core/shell";
import { readConfig, writeConfig } from "../files/config.ts";
import { kindOfSnakeFile } from "../files/kind.ts";
import { readMap, writeMap } from "../files/map.ts";
import { readLast, type SnakeNames } from "../files/names.ts";

interface Named {
  readonly name: string;
  readonly text: string;
}

/** Configs and maps come first, since records and last.txt name them. */
const ORDER = { config: 1, map: 1, record: 2, last: 2, qtsave: 0 };
/** The highest number that is looked for after a taken name, as in "quick (2)". */
const MAX_COPY = 20;

/** The configs and maps that came in each import, as "kind/name". */
const brought = new WeakMap<ImportTarget, Set<string>>();

function bring(library: ImportTarget, kind: string, name: string, text: string): Promise<void> {
  brought.set(library, new Set(brought.get(library)).add(`${kind}/${name}`));
  return library.add(kind, name, text);
}

/** What a name in a file may mean, newest first: an earlier import numbered it if it was taken. */
function itemsNamed(library: ImportTarget, kind: string, wanted: string): Named[] {
  const copies = brought.get(library)?.has(`${kind}/${wanted}`) ? 1 : MAX_COPY;
  return Array.from({ length: copies }, (_, i) => i === 0 ? wanted : `${wanted} (${i + 1})`)
    .flatMap((name) => {
      const text = library.find(kind, name);
      return text === undefined ? [] : [{ name, text }];
    }).reverse();
}

/** Each pair of a config and a map that a file may mean. It throws if there is none. */
function pairsFor(
  library: ImportTarget,
  fileName: string,
  { configName, mapName }: SnakeNames,
): { config: Named; map: Named }[] {
  const configs = itemsNamed(library, "config", configName),
    maps = itemsNamed(library, "map", mapName);
  const missing = [
    configs.length === 0 && `${configName}.config`,
    maps.length === 0 && `${mapName}.map`,
  ].filter(Boolean);
  if (missing.length > 0) {
    throw new Error(`${fileName} needs ${missing.join(" and ")}: import them all together`);
  }
  return configs.flatMap((config) => maps.map((map) => ({ config, map })));
}

function guessed(fileName: string, config: Named, map: Named): string {
  return `${fileName} could mean more than one config or map here. It uses the config "${config.name}" and the map "${map.name}": for others, import them together with it.`;
}

async function openLast({ name, text }: TextFile, library: ImportTarget): Promise<void> {
  const [{ config, map }, other] = pairsFor(library, name, readLast(text, name));
  await library.choose("config", config.name);
  await library.choose("map", map.name);
  if (other) throw new Error(guessed(name, config, map));
}

/** Plays a record on the newest pair that it fits, and says so if another would have done. */
async function openRecord(file: TextFile, name: string, library: ImportTarget): Promise<void> {
  const { playRecord, recordNames } = await import("../files/record.ts");
  const pairs = pairsFor(library, file.name, recordNames(file.text, file.name));
  const play = ({ config, map }: typeof pairs[number]): ReturnType<typeof playRecord> =>
    playRecord(
      file.text,
      file.name,
      readConfig(config.text, config.name),
      readMap(map.text, map.name),
    );
  const fitting = pairs.length === 1
    ? pairs
    : pairs.values().filter((pair) => !play(pair).problem).take(2).toArray();
  const pair = fitting[0] ?? pairs[0], { run, problem } = play(pair);
  await library.add("replay", name, run.record());
  const messages = [
    problem && `${problem}. The replay goes up to that line.`,
    fitting.length !== 1 && guessed(file.name, pair.config, pair.map),
  ].filter(Boolean);
  if (messages.length > 0) throw new Error(messages.join("\n"));
}

export const importer: Importer = {
  order: ({ text }) => ORDER[kindOfSnakeFile(text) ?? "qtsave"],
  async open(file, library): Promise<void> {
    const { text } = file, kind = kindOfSnakeFile(text);
    const name = file.name.replace(/(?<=.)\.\w+$/, "");
    if (kind === "config") {
      await bring(library, kind, name, writeConfig(readConfig(text, file.name)));
    } else if (kind === "map") await bring(library, kind, name, writeMap(readMap(text, file.name)));
    else if (kind === "last") await openLast(file, library);
    else await openRecord(file, name, library);
  },
};
