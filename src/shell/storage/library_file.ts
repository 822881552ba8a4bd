// All that the shell stores, as one JSON file. docs/formats.md describes it.
import * as v from "valibot";
import { messageOf } from "../../core/describe.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { freshId } from "../cabinet/origin.ts";
import { createWording, type Wording } from "../cabinet/wording.ts";
import type { Change } from "./database.ts";
import { lowestOf } from "./level_shelf.ts";
import { freeName, type Item } from "./library.ts";
import { LIBRARY_FORMAT } from "./library_format.ts";
import { ranked } from "./ranking.ts";
import { bestSolutions } from "./solutions.ts";
import type { Storage } from "./storage.ts";

const VERSION = 3;
const LATEST_TIME = 2 ** 47;

const time = v.pipe(v.number(), v.minValue(-LATEST_TIME), v.maxValue(LATEST_TIME));
const flag = v.optional(v.boolean()), words = v.optional(v.string());
const origin = v.optional(
  v.object({
    game: v.string(),
    help: v.optional(v.pipe(v.array(v.picklist(["hints", "replay"])), v.readonly())),
  }),
);

/** For each kind of key: what it holds, and how a file's value joins one that is there already. */
interface Section<T> {
  readonly schema: v.GenericSchema<T>;
  merge?(mine: T, theirs: T): T;
}

const section = <T>(schema: v.GenericSchema<T>, merge?: Section<T>["merge"]): Section<unknown> =>
  ({ schema, merge }) as Section<unknown>;

const SECTIONS: Readonly<Record<string, Section<unknown>>> = {
  muted: section(v.boolean()),
  choices: section(
    v.record(v.string(), v.union([v.string(), v.number()])),
    // Progress that has been reset has nothing to lose, and a reset is how to get a backup's.
    (mine, theirs) => mine.values === "{}" ? theirs : { ...theirs, ...mine },
  ),
  place: section(v.object({ set: v.string(), index: v.number() })),
  current: section(
    v.object({ time, detail: v.string(), text: v.string(), origin, level: words, set: words }),
  ),
  helped: section(v.boolean(), (mine, theirs) => mine || theirs),
  best: section(v.record(v.string(), v.number()), lowestOf),
  solutions: section(
    v.array(v.object({ text: v.string(), counts: v.record(v.string(), v.number()), time })),
    (mine, theirs) => bestSolutions(...mine, ...theirs),
  ),
  ranking: section(
    v.array(
      v.object({
        time,
        score: v.number(),
        detail: words,
        replay: words,
        rewound: flag,
        imported: flag,
        origin,
        list: words,
        doubtful: flag,
      }),
    ),
    (mine, theirs) => ranked(mine, theirs),
  ),
  item: section(
    v.object({
      id: v.string(),
      kind: v.string(),
      name: v.string(),
      text: v.string(),
      time,
      fileName: words,
      imported: v.optional(v.object({ name: v.string(), time })),
      origin,
      notes: v.array(v.object({ id: v.string(), text: v.string() })),
    }),
    (mine, theirs) => {
      const added = theirs.notes.filter((note) =>
        !mine.notes.some(({ text }) => text === note.text)
      );
      return {
        ...mine,
        notes: [...mine.notes, ...added.map(({ text }) => ({ id: freshId(), text }))],
      };
    },
  ),
};

/** JSON would have null for a score that a game divided by zero, and the whole file would be refused. */
function finite(_key: string, value: unknown): unknown {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  return (Math.sign(value) || 0) * Number.MAX_VALUE;
}

export async function exportLibrary(storage: Storage): Promise<TextFile> {
  const entries = Object.fromEntries(await storage.list(""));
  return {
    name: `${LIBRARY_FORMAT}.json`,
    text: JSON.stringify({ format: LIBRARY_FORMAT, version: VERSION, entries }, finite, 1),
  };
}

export function readEntries(
  { name, text }: TextFile,
  word: Wording = createWording(),
): [string, unknown][] {
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new Error(word("libraryFileDamaged", { name, cause: messageOf(error) }));
  }
  if (file.version > VERSION) {
    throw new Error(word("libraryFileNewer", { name, version: file.version }));
  }
  if (
    !v.is(
      v.object({
        version: v.picklist([1, 2, VERSION]),
        entries: v.record(v.string(), v.unknown()),
      }),
      file,
    )
  ) {
    throw new Error(word("libraryFileShape", { name, version: VERSION }));
  }
  return Object.entries(file.entries).map(([key, value]) => {
    const [kind] = key.split("/");
    if (!Object.hasOwn(SECTIONS, kind)) {
      throw new Error(word("libraryFileKind", { name, key }));
    }
    const { issues } = v.safeParse(SECTIONS[kind].schema, value, { abortEarly: true });
    if (issues) {
      const field = v.getDotPath(issues[0]) ?? "", cause = issues[0].message;
      throw new Error(
        word(field ? "libraryFileField" : "libraryFileEntry", { name, key, field, cause }),
      );
    }
    // With any fields that a newer release, which shares the database, has added.
    return [key, value];
  });
}

/** An item or an unfinished game. Two under one key with different texts cannot be merged. */
type Document = Pick<Item, "text" | "time">;

function clashes(key: string, mine: unknown, theirs: unknown): boolean {
  return /^(item|current)(\/|$)/.test(key) && (mine as Document).text !== (theirs as Document).text;
}

/** Joins a file's value to what is stored under its key. One that clashes leaves that alone. */
function joining(key: string, theirs: unknown, onClash: () => void): Change {
  const { merge } = SECTIONS[key.split("/")[0]];
  return (mine) => {
    if (mine === undefined) return theirs;
    if (!clashes(key, mine, theirs)) return merge ? merge(mine, theirs) : mine;
    onClash();
    return mine;
  };
}

/** A key beside another, the same each time, so that importing a file again adds nothing. */
function keyBeside(key: string, { time }: Document): string {
  return `${key}${key.split("/").length > 2 ? "-" : "/"}${time}`;
}

/** What came of importing a library file. */
export interface LibraryImport {
  readonly items: number;
  /** The keys that were written. */
  readonly keys: readonly string[];
}

/**
 * Checks the whole file before it stores any of it, and overwrites nothing. An item whose name is
 * taken, by a stored item or by one that `cabinets` come with, gets a number.
 */
export async function importLibrary(
  storage: Storage,
  file: TextFile,
  cabinets: readonly Cabinet[] = [],
  word: Wording = createWording(),
): Promise<LibraryImport> {
  const entries = readEntries(file, word), stored = await storage.list<Item>("item/");
  const nameKey = (game: string, kind: string, name: string): string =>
    JSON.stringify([game, kind, name]);
  const taken = new Set([
    ...[...stored].map(([rest, { kind, name }]) => nameKey(rest.split("/")[0], kind, name)),
    ...cabinets.flatMap(({ game, kinds = [] }) =>
      kinds.flatMap(({ kind, builtIn }) =>
        Object.keys(builtIn).map((name) => nameKey(game.name, kind, name))
      )
    ),
  ]);

  function itemFor(key: string, item: Item, beside: boolean): Item {
    const [, game, ...rest] = key.split("/"), id = rest.join("/");
    if (stored.has(`${game}/${id}`)) return { ...item, id };
    const wanted = beside ? word("importedCopy", { name: item.name }) : item.name;
    const name = freeName(wanted, (name) => taken.has(nameKey(game, item.kind, name)));
    taken.add(nameKey(game, item.kind, name));
    return { ...item, id, name };
  }

  /** Where both have changed the same item or played on in the same game, both versions stay. */
  async function store(entries: [string, unknown][], beside: boolean): Promise<string[]> {
    const clashed = new Map<string, [string, unknown]>();
    let isLater = false;
    const changes = entries.map(([key, theirs]): [string, Change] => [
      key,
      joining(key, key.startsWith("item/") ? itemFor(key, theirs as Item, beside) : theirs, () => {
        if (clashed.has(key)) return;
        clashed.set(key, [keyBeside(key, theirs as Document), theirs]);
        // A write that was refused may meet the clash only when it is tried again.
        if (isLater) store([clashed.get(key)!], true);
      }),
    ]);
    await storage.updateAll(new Map(changes));
    isLater = true;
    const keys = entries.map(([key]) => key).filter((key) => !clashed.has(key));
    return clashed.size > 0 ? [...keys, ...await store([...clashed.values()], true)] : keys;
  }

  const keys = await store(entries, false);
  return { items: keys.filter((key) => key.startsWith("item/")).length, keys };
}
