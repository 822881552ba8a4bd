// All that the shell stores, as one JSON file. docs/formats.md describes it.
import * as v from "valibot";
import { LIBRARY_FORMAT } from "../../core/decode.ts";
import { messageOf } from "../../core/describe.ts";
import { lowestOf } from "./level_shelf.ts";
import { freshId } from "../cabinet/origin.ts";
import type { Item } from "./library.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { ranked } from "./ranking.ts";
import type { Storage } from "./storage.ts";

const VERSION = 2;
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
  choices: section(v.record(v.string(), v.union([v.string(), v.number()]))),
  place: section(v.object({ set: v.string(), index: v.number() })),
  current: section(
    v.object({ time, detail: v.string(), text: v.string(), origin, level: words, set: words }),
  ),
  helped: section(v.boolean()),
  best: section(v.record(v.string(), v.number()), lowestOf),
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
    (mine, theirs) => ranked(mine, ...theirs),
  ),
  item: section(
    v.object({
      id: v.string(),
      kind: v.string(),
      name: v.string(),
      text: v.string(),
      time,
      fileName: words,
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

export async function exportLibrary(storage: Storage): Promise<TextFile> {
  const entries = Object.fromEntries(await storage.list(""));
  return {
    name: `${LIBRARY_FORMAT}.json`,
    text: JSON.stringify({ format: LIBRARY_FORMAT, version: VERSION, entries }, null, 1),
  };
}

export function readEntries({ name, text }: TextFile): [string, unknown][] {
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is cut short or damaged: ${messageOf(error)}`);
  }
  if (file.version > VERSION) {
    throw new Error(`${name} is in library format ${file.version}, from a newer Quadrille`);
  }
  if (
    !v.is(
      v.object({ version: v.picklist([1, VERSION]), entries: v.record(v.string(), v.unknown()) }),
      file,
    )
  ) {
    throw new Error(`${name} needs "version": ${VERSION} and an object of "entries"`);
  }
  return Object.entries(file.entries).map(([key, value]) => {
    const [kind, , id] = key.split("/");
    if (!Object.hasOwn(SECTIONS, kind)) {
      throw new Error(`${name}, entry ${key}: there is no such kind of entry`);
    }
    const { issues, output } = v.safeParse(SECTIONS[kind].schema, value, { abortEarly: true });
    if (issues) {
      throw new Error(
        `${name}, entry ${key}, at ${v.getDotPath(issues[0]) ?? "its top"}: ${issues[0].message}`,
      );
    }
    return [key, kind === "item" ? { ...output as Item, id: id ?? "" } : output];
  });
}

/** Checks the whole file before it stores any of it, and overwrites nothing. Returns how many items it held. */
export async function importLibrary(storage: Storage, file: TextFile): Promise<number> {
  const entries = readEntries(file);
  for (const [key, theirs] of entries) {
    const [kind, game] = key.split("/"), { merge } = SECTIONS[kind];
    const conflicts = (mine: unknown): boolean =>
      kind === "item" && (mine as Item).text !== (theirs as Item).text;
    const kept = await storage.update(
      key,
      (mine) =>
        mine === undefined ? theirs : merge && !conflicts(mine) ? merge(mine, theirs) : mine,
    );
    if (!conflicts(kept)) continue;
    // Both have changed the same item, so both versions stay.
    const item = theirs as Item, id = `${item.id}-${item.time}`;
    await storage.update(
      `item/${game}/${id}`,
      (mine) => mine ?? { ...item, id, name: `${item.name} (imported)` },
    );
  }
  return entries.filter(([key]) => key.startsWith("item/")).length;
}
