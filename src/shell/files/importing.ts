import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import { isReplay, readRecording } from "../../time/format/read_replay.ts";
import type { PlayerData } from "../storage/player_data.ts";
import type { Cabinet, Levels, LevelSet } from "../cabinet/cabinet.ts";
import { stemOf } from "./browser_files.ts";
import type { Item } from "../storage/library.ts";
import { isLibraryFile } from "../storage/library_format.ts";
import type { ImportTarget, TextFile } from "../cabinet/editor_types.ts";
import { newOrigin } from "../cabinet/origin.ts";

/** What came of opening some files. */
export interface Imported {
  readonly items: Item[];
  readonly messages: string[];
}

/** Whether a file is of a cabinet's own formats. It throws if the cabinet has a reason to give for refusing it. */
export async function claims({ importer, levels }: Cabinet, file: TextFile): Promise<boolean> {
  return !!await importer?.order(file) || !!(levels?.read && await readLevels(levels, file));
}

/** A file with no level that can be played may well be another game's. */
async function readLevels(
  levels: Levels<AnySettings>,
  file: TextFile,
): Promise<LevelSet<AnySettings>> {
  const set = await levels.read!(file);
  if (set.levels.some(({ error }) => !error)) return set;
  throw new Error(set.levels[0]?.error ?? `${file.name} holds no level`);
}

function targetFor(data: PlayerData, items: Item[]): ImportTarget {
  const { library, cabinet: { kinds = [] } } = data;
  /** By the name in the file, which may differ from the one that it got in the library. */
  const brought = new Map<string, Item>();
  function find(kind: string, name: string): Item | undefined {
    const known = kinds.find((each) => each.kind === kind);
    return brought.get(`${kind}/${name}`) ??
      (known ? data.choices.itemsOf(known) : library.ofKind(kind)).findLast((item) =>
        item.name === name
      );
  }
  return {
    async add(kind, name, text): Promise<void> {
      const item = await library.add(kind, name, text);
      brought.set(`${kind}/${name}`, item);
      items.push(item);
    },
    find: (kind, name) => find(kind, name)?.text,
    choose: (name, value) => data.choices.choose(name, find(name, `${value}`)?.id ?? value),
    async rank(entries): Promise<void> {
      await data.rankings.add(
        undefined,
        ...entries.map(({ time, score }) => ({ time, score, imported: true, list: data.listOf() })),
      );
    },
  };
}

async function importStandard(
  data: PlayerData,
  file: TextFile,
  { items, messages }: Imported,
): Promise<void> {
  const { library, cabinet: { game, levels } } = data, { name, text } = file;
  if (isLibraryFile(file)) {
    const count = await (await import("../storage/library_file.ts")).importLibrary(
      data.storage,
      file,
    );
    await data.load();
    messages.push(`Imported ${name}, with ${count} ${count === 1 ? "item" : "items"}.`);
  } else if (isReplay(text)) {
    const { history } = readRecording(game, text, name, true);
    const kind = history.saved ? "save" : "replay";
    items.push(await library.add(kind, stemOf(name), text, { origin: newOrigin("replay") }));
  } else if (levels?.read) {
    const set = await readLevels(levels, file);
    items.push(await library.add("levels", set.title, text, { fileName: name }));
  } else throw new Error(`${name} is not a file that this game opens`);
}

/** Puts files in a game's library. Each one that fails says why, and the rest still open. */
export async function importFiles(
  data: PlayerData,
  files: readonly TextFile[],
): Promise<Imported> {
  const { importer } = data.cabinet, result: Imported = { items: [], messages: [] };
  const target = targetFor(data, result.items);
  const orderOf = (file: TextFile): number | Promise<number> =>
    isReplay(file.text) || isLibraryFile(file) ? 0 : importer?.order(file) ?? 0;
  const queue = await Promise.all(
    files.map(async (file) => ({ file, order: await orderOf(file) })),
  );
  const opened: string[] = [];
  await data.library.load();
  for (const { file, order } of queue.sort((a, b) => a.order - b.order)) {
    try {
      if (order === 0) await importStandard(data, file, result);
      else await importer!.open(file, target).then(() => opened.push(file.name));
    } catch (error) {
      result.messages.push(messageOf(error));
    }
  }
  if (opened.length > 0) {
    result.messages.push(
      `Imported ${opened.length > 3 ? `${opened.length} files` : opened.join(", ")}.`,
    );
  }
  return result;
}
