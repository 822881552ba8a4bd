import { groupBy } from "../../core/group.ts";
import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import { isReplay, readRecording } from "../../time/format/read_replay.ts";
import type { PlayerData } from "../storage/player_data.ts";
import { type Cabinet, titleOf } from "../cabinet/cabinet.ts";
import type { Levels, LevelSet } from "../cabinet/levels.ts";
import { createWording, type Wording } from "../cabinet/wording.ts";
import { kindLabel } from "./item_actions.ts";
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

/** More files than this are counted, not named. */
const MAX_NAMED = 3;

/** Whether a file is of a cabinet's own formats. It throws if the cabinet has a reason to give for refusing it. */
export async function claims(
  { importer, levels, words }: Cabinet,
  file: TextFile,
): Promise<boolean> {
  return !!await importer?.order(file) ||
    !!(levels?.read && await readLevels(levels, file, createWording(words)));
}

/** A file with no level that can be played may well be another game's. */
async function readLevels(
  levels: Levels<AnySettings>,
  file: TextFile,
  word: Wording,
): Promise<LevelSet<AnySettings>> {
  const set = await levels.read!(file);
  if (set.levels.some(({ error }) => !error)) return set;
  throw new Error(set.levels[0]?.error ?? word("fileHasNoLevel", { name: file.name }));
}

/** One file on its way in. */
class Arrival {
  /** What it is called in the message that says it came. */
  label: string;
  readonly items: Item[] = [];
  /** The keys that it wrote, other than its items'. */
  keys: readonly string[] = [];

  /** `brought` is shared by files that come together. It goes by the name in the file, not in the library. */
  constructor(
    private readonly data: PlayerData,
    private readonly file: TextFile,
    private readonly messages: string[],
    private readonly brought: Map<string, Item>,
  ) {
    this.label = file.name;
  }

  get isStored(): boolean {
    const { library, storage } = this.data;
    return this.items.every((item) => library.isStored(item)) &&
      this.keys.every((key) => storage.isStored(key));
  }

  /** Opens a file of one of the shell's formats, or a level set. */
  async openStandard(cabinets: readonly Cabinet[]): Promise<void> {
    const { data, file } = this, { cabinet: { game, levels }, word } = data, { name, text } = file;
    if (isLibraryFile(file)) {
      const { importLibrary } = await import("../storage/library_file.ts");
      const { items: count, keys } = await importLibrary(data.storage, file, cabinets, word);
      this.label = word("importLibraryFile", { name, count });
      this.keys = keys;
      await data.load().catch((error) => this.messages.push(messageOf(error)));
    } else if (isReplay(text)) {
      const kind = readRecording(game, text, name, true).history.saved ? "save" : "replay";
      await this.#add(kind, stemOf(name), text, { origin: newOrigin("replay") });
    } else if (levels?.read) {
      await this.#add("levels", (await readLevels(levels, file, word)).title, text, {
        fileName: name,
      });
    } else throw new Error(word("fileNotOfGame", { name }));
  }

  /** Opens a file of the game's own formats. */
  openOwn(): Promise<void> {
    const { data } = this, { game, importer, kinds = [] } = data.cabinet;
    const target: ImportTarget = {
      add: async (kind, name, text) => {
        const imported = { name, time: Date.now() },
          isChoice = kinds.some((each) => each.kind === kind);
        const item = await this.#add(kind, name, text, isChoice ? { imported } : {});
        this.brought.set(`${kind}/${name}`, item);
        // It was here already, and is once more the one that this name means.
        if (
          isChoice && this.#known(kind, name)[0] !== data.library.find(item.id) &&
          data.library.find(item.id)
        ) {
          await data.library.change(item, () => ({ imported }));
        }
      },
      find: (kind, name) => this.#find(kind, name)?.text,
      choose: (name, value) => {
        this.keys = [...this.keys, `choices/${game.name}`];
        return data.choices.choose(name, this.#find(name, `${value}`)?.id ?? value);
      },
      rank: (entries) => {
        this.keys = [...this.keys, `ranking/${game.name}`];
        const list = data.listOf();
        return data.rankings.add(
          undefined,
          ...entries.map(({ time, score }) => ({ time, score, imported: true, list })),
        );
      },
    };
    return importer!.open(this.file, target);
  }

  async #add(kind: string, wanted: string, text: string, more: Partial<Item>): Promise<Item> {
    const { data } = this;
    const item = await data.library.add(kind, wanted, text, more, { loaded: true });
    this.items.push(item);
    if (item.name !== wanted) {
      this.messages.push(
        data.word("importRenamed", { kind: kindLabel(data, kind), wanted, name: item.name }),
      );
    }
    return item;
  }

  /** The items that have this name or came under it, the latest first. */
  #known(kind: string, name: string): Item[] {
    const { library } = this.data;
    const timeOf = ({ time, imported }: Item): number => Math.max(time, imported?.time ?? 0);
    return [...library.ofKind(kind), ...library.builtIn(kind)]
      .filter((item) => item.name === name || item.imported?.name === name)
      .sort((a, b) => timeOf(b) - timeOf(a) || +!a.imported - +!b.imported);
  }

  /** Where a name could mean several items, the player is told which one it was taken for. */
  #find(kind: string, name: string): Item | undefined {
    const { data } = this, together = this.brought.get(`${kind}/${name}`);
    if (together) return together;
    const [item, rival] = this.#known(kind, name);
    if (rival) {
      this.messages.push(
        data.word("importUsed", {
          file: this.file.name,
          kind: kindLabel(data, kind),
          name: item.name,
        }),
      );
    }
    return item;
  }
}

/**
 * Puts files in a game's library. Each one that fails says why, and the rest still open. `cabinets`
 * are all the games that a library file may hold items for.
 */
export async function importFiles(
  data: PlayerData,
  files: readonly TextFile[],
  cabinets: readonly Cabinet[] = [data.cabinet],
): Promise<Imported> {
  const { cabinet, word } = data, messages: string[] = [], items: Item[] = [];
  if (cabinet.library === false && files.length > 0) {
    return { items, messages: [word("importNoLibrary", { game: titleOf(cabinet) })] };
  }
  const queue: { file: TextFile; order: number }[] = [];
  for (const file of files) {
    try {
      const isStandard = isReplay(file.text) || isLibraryFile(file);
      queue.push({ file, order: isStandard ? 0 : await cabinet.importer?.order(file) ?? 0 });
    } catch (error) {
      messages.push(messageOf(error));
    }
  }
  await data.library.load();
  const brought = new Map<string, Item>(), arrived: Arrival[] = [];
  for (const { file, order } of queue.sort((a, b) => a.order - b.order)) {
    const arrival = new Arrival(data, file, messages, brought);
    try {
      await (order === 0 ? arrival.openStandard(cabinets) : arrival.openOwn());
      arrived.push(arrival);
    } catch (error) {
      messages.push(messageOf(error));
      if (!arrival.isStored) arrived.push(arrival);
    }
    items.push(...arrival.items);
  }
  for (const [isStored, group] of groupBy(arrived, (each) => each.isStored)) {
    const names = group.length > MAX_NAMED
      ? word("importFileCount", { count: group.length })
      : group.map(({ label }) => label).join(", ");
    messages.push(word(isStored ? "importDone" : "importHeld", { names }));
  }
  return { items, messages: [...new Set(messages)] };
}
