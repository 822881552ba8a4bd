// What the player can do with one library item.
import type { AnySettings } from "../../host/game.ts";
import { resume } from "../../host/simulate.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import type { ItemKind, TextFile } from "../cabinet/editor_types.ts";
import { freshId } from "../cabinet/origin.ts";
import type { Wording } from "../cabinet/wording.ts";
import type { Shell } from "../state/shell.ts";
import type { Item, Note } from "../storage/library.ts";
import { download } from "./browser_files.ts";

const KIND_WORDS = new Map<string, Parameters<Wording>[0]>([
  ["save", "savedGame"],
  ["replay", "replay"],
  ["levels", "levels"],
]);

export function kindLabel(
  { cabinet, word }: Pick<Shell, "cabinet" | "word">,
  kind: string,
): string {
  const standard = KIND_WORDS.get(kind);
  return cabinet.kinds?.find((each) => each.kind === kind)?.label ??
    (standard ? word(standard) : kind);
}

/** Another release of the game may have stored a kind of item that this one does not have. */
export function canOpen({ levels, kinds = [] }: Cabinet, kind: string): boolean {
  if (kind === "levels") return !!levels?.read;
  return KIND_WORDS.has(kind) || kinds.some((each) => each.kind === kind);
}

export function editorFor(cabinet: Cabinet, kind: string): ItemKind<AnySettings>["editor"] {
  if (cabinet.library === false) return undefined;
  return kind === "levels"
    ? cabinet.levels?.editor
    : cabinet.kinds?.find((each) => each.kind === kind)?.editor;
}

/** Says where an item is now: in the library, or only in memory. */
export function whereKept({ data: { library }, word }: Shell, item: Item): string {
  return word(library.isStored(item) ? "itemSaved" : "itemHeld", { name: item.name });
}

function warnIfHeld({ data: { library }, notices, word }: Shell, item: Item): void {
  if (!library.isStored(item)) notices.say(word("changeHeld"));
}

/** All that holds an item's name: a drawn level has it in its text, and a file in its file name. */
async function withName(cabinet: Cabinet, item: Item, name: string): Promise<Partial<Item>> {
  if (item.fileName) return { name, fileName: name + (item.fileName.match(/\.\w+$/)?.[0] ?? "") };
  const editor = editorFor(cabinet, item.kind);
  if (item.kind !== "levels" || !editor || !("palette" in editor)) return { name };
  return { name, text: editor.write(await editor.read(item.text), name) };
}

export async function renameItem(shell: Shell, { id, name: old }: Item): Promise<void> {
  const { cabinet, questions, word, data: { library, shelf } } = shell;
  const name = (await questions.ask({
    title: word("itemRename"),
    field: { label: word("name"), value: old },
    options: [word("itemRename")],
  }))?.trim();
  if (!name || name === old) return;
  await library.load();
  const item = library.find(id);
  if (!item) return;
  if (library.named(item.kind, name)) throw new Error(word("itemNameTaken", { name }));
  const changes = await withName(cabinet, item, name);
  await library.change(item, ({ text }) => text === item.text ? changes : { name });
  await shelf?.refresh();
  warnIfHeld(shell, item);
}

export async function deleteItem(shell: Shell, item: Item): Promise<void> {
  const { data: { library }, notices, word } = shell, undo = await library.remove(item);
  if (!undo) return;
  // The last message may say that this item is in the library.
  notices.say("");
  notices.offerUndo({ text: word("itemDeleted", { name: item.name }), about: "screen", undo });
  warnIfHeld(shell, item);
}

export async function deleteNote(shell: Shell, item: Item, note: Note): Promise<void> {
  const { data: { library }, notices, word } = shell;
  if (await library.writeNote(item, note, "") === "both") return notices.say(word("noteKeptBoth"));
  notices.offerUndo({
    text: word("noteDeleted"),
    about: "screen",
    undo: () => library.restoreNote(item, note),
  });
  warnIfHeld(shell, item);
}

/** Without a note, it adds one. */
export async function editNote(
  shell: Shell,
  item: Item,
  note: Note = { id: freshId(), text: "" },
): Promise<void> {
  const { questions, notices, word, data: { library } } = shell;
  const text = (await questions.ask({
    title: word("noteTitle"),
    field: { label: word("noteField"), value: note.text, long: true },
    options: [word("noteConfirm")],
  }))?.trim();
  if (text === undefined || text === note.text) return;
  if (!text) return deleteNote(shell, item, note);
  if (await library.writeNote(item, note, text) === "both") notices.say(word("noteKeptBoth"));
  warnIfHeld(shell, item);
}

function fileOf({ kinds }: Cabinet, { kind, name, text, fileName }: Item): TextFile {
  const own = kinds?.find((each) => each.kind === kind)?.fileName(name);
  // Downloads are UTF-8. A byte order mark says so, whatever an XML declaration may claim.
  const mark = text.startsWith("<?xml") ? "\ufeff" : "";
  return {
    name: own ?? fileName ?? `${name}.${kind === "levels" ? "txt" : kind}`,
    text: mark + text,
  };
}

/** Downloads an item, first asking in which format if there are several. */
export async function exportItem({ cabinet, questions, word }: Shell, item: Item): Promise<void> {
  const { game, exporters = [], levels } = cabinet, { kind, name, text } = item;
  const ways = new Map<string, () => unknown>([[
    word(kind === "levels" ? "exportAsItCame" : "exportOwnFormat"),
    () => download(fileOf(cabinet, item)),
  ]]);
  for (const { label, write } of kind === "save" || kind === "replay" ? exporters : []) {
    ways.set(
      label,
      async () => (await write(resume(game, text, { fileName: name }), name)).forEach(download),
    );
  }
  for (const { label, write } of kind === "levels" ? levels?.exporters ?? [] : []) {
    ways.set(label, async () => download(await write({ name, text })));
  }
  const labels = [...ways.keys()];
  const chosen = labels.length > 1
    ? await questions.ask({ title: word("itemExport"), options: labels })
    : labels[0];
  if (chosen) await ways.get(chosen)!();
}
