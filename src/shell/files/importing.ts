import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import { isReplay, readRecording } from "../../time/format/read_replay.ts";
import type { Belongings } from "../storage/player_data.ts";
import type { Cabinet, Levels, LevelSet } from "../cabinet/cabinet.ts";
import { stemOf } from "./browser_files.ts";
import type { Item } from "../storage/library.ts";
import { isLibraryFile } from "../storage/library_format.ts";
import type { ImportTarget, TextFile } from "../cabinet/editor_types.ts";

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

function targetFor(belongings: Belongings, items: Item[]): ImportTarget {
  const { library, cabinet: { kinds = [] } } = belongings;
  /** By the name in the file, which may differ from the one that it got in the library. */
  const brought = new Map<string, Item>();
  function find(kind: string, name: string): Item | undefined {
    const known = kinds.find((each) => each.kind === kind);
    return brought.get(`${kind}/${name}`) ??
      (known ? belongings.itemsOf(known) : library.ofKind(kind)).findLast((item) =>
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
    choose: (name, value) => belongings.choose(name, find(name, `${value}`)?.id ?? value),
    async rank(entries): Promise<void> {
      await belongings.rank(
        undefined,
        ...entries.map(({ time, score }) => ({ time, score, imported: true })),
      );
    },
  };
}

async function importStandard(
  belongings: Belongings,
  file: TextFile,
  { items, messages }: Imported,
): Promise<void> {
  const { library, cabinet: { game, levels } } = belongings, { name, text } = file;
  if (isLibraryFile(file)) {
    const count = await (await import("../storage/library_file.ts")).importLibrary(
      belongings.storage,
      file,
    );
    await belongings.load();
    messages.push(`Imported ${name}, with ${count} ${count === 1 ? "item" : "items"}.`);
  } else if (isReplay(text)) {
    const { history } = readRecording(game, text, name, true);
    items.push(await library.add(history.saved ? "save" : "replay", stemOf(name), text));
  } else if (levels?.read) {
    const set = await readLevels(levels, file);
    items.push(await library.add("levels", set.title, text, name));
  } else throw new Error(`${name} is not a file that this game opens`);
}

/** Puts files in a game's library. Each one that fails says why, and the rest still open. */
export async function importFiles(
  belongings: Belongings,
  files: readonly TextFile[],
): Promise<Imported> {
  const { importer } = belongings.cabinet, result: Imported = { items: [], messages: [] };
  const target = targetFor(belongings, result.items);
  const orderOf = (file: TextFile): number | Promise<number> =>
    isReplay(file.text) || isLibraryFile(file) ? 0 : importer?.order(file) ?? 0;
  const queue = await Promise.all(
    files.map(async (file) => ({ file, order: await orderOf(file) })),
  );
  const opened: string[] = [];
  await belongings.library.load();
  for (const { file, order } of queue.sort((a, b) => a.order - b.order)) {
    try {
      if (order === 0) await importStandard(belongings, file, result);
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
