/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { resume } from "../../host/simulate.ts";
import { edit, editorFor } from "../editor/editing.ts";
import {
  downloadLibrary,
  exportItem,
  formatTime,
  openItem,
  pickAndOpen,
} from "../files/file_actions.ts";
import { download } from "../files/browser_files.ts";
import type { Item, Note } from "../storage/library.ts";
import { Button, Pager, Panel, type View } from "./widgets/panel.tsx";
import { freshId } from "../cabinet/origin.ts";
import type { Shell } from "../state/shell.ts";

const ITEMS_A_PAGE = 8;
const KIND_LABELS = new Map([["save", "Save"], ["replay", "Replay"], ["levels", "Levels"]]);

async function rename({ questions, data }: Shell, item: Item): Promise<void> {
  const name = (await questions.ask({
    title: "Rename",
    field: { label: "Name", value: item.name },
    options: ["Rename"],
  }))?.trim();
  if (!name || name === item.name) return;
  if (data.library.ofKind(item.kind).some((other) => other.name === name)) {
    throw new Error(`"${name}" is taken: choose another name`);
  }
  await data.library.change(item, () => ({ name }));
}

async function writeNote(
  { questions, data }: Shell,
  item: Item,
  note: Note = { id: freshId(), text: "" },
): Promise<void> {
  const text = await questions.ask({
    title: "Sticky note",
    field: { label: "Note", value: note.text, long: true },
    options: ["Stick it on"],
  });
  if (text !== undefined) await data.library.writeNote(item, { ...note, text: text.trim() });
}

function offerUndo({ notices }: Shell, what: string, undo: () => Promise<void>): void {
  notices.offerUndo({ text: `Deleted ${what}.`, about: "screen", undo });
}

function kindLabel({ cabinet }: Shell, { kind }: Item): string {
  return cabinet.kinds?.find((each) => each.kind === kind)?.label ?? KIND_LABELS.get(kind) ?? kind;
}

async function chooseExport(shell: Shell, item: Item): Promise<void> {
  const { game, exporters = [], levels } = shell.cabinet, { kind, name, text } = item;
  const ways = new Map<string, () => unknown>([[
    kind === "levels" ? "The file as it came" : "Quadrille file",
    () => exportItem(shell, item),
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
    ? await shell.questions.ask({ title: "Export", options: labels })
    : labels[0];
  if (chosen) await ways.get(chosen)!();
}

function ItemRow({ shell, item }: View & { item: Item }): VNode {
  const { library } = shell.data,
    doing = (work: () => unknown) => (): void => void shell.attempt(work);
  return (
    <li class="q-item" aria-label={item.name}>
      <h3>
        <bdi>{item.name}</bdi>{" "}
        <span class="q-small">{kindLabel(shell, item)}, {formatTime(item.time)}</span>
      </h3>
      <div class="q-commands">
        <Button
          plain
          label={item.kind === "replay" ? "Watch" : "Open"}
          onPress={doing(() => openItem(shell, item))}
        />
        {editorFor(shell, item.kind) && !item.fileName && (
          <Button
            plain
            label="Edit"
            onPress={doing(() => edit(shell, item.kind, item))}
          />
        )}
        <Button plain label="Rename" onPress={doing(() => rename(shell, item))} />
        <Button plain label="Add note" onPress={doing(() => writeNote(shell, item))} />
        <Button plain label="Export" onPress={doing(() => chooseExport(shell, item))} />
        <Button
          plain
          label="Delete"
          onPress={doing(async () =>
            offerUndo(shell, `"${item.name}"`, await library.remove(item))
          )}
        />
      </div>
      {item.notes.map((note) => (
        <div class="q-note" key={note.id}>
          <p dir="auto">{note.text}</p>
          <Button
            label="Edit note"
            icon="pencil"
            onPress={doing(() => writeNote(shell, item, note))}
          />
          <Button
            label="Delete note"
            icon="close"
            onPress={doing(async () => {
              await library.writeNote(item, { ...note, text: "" });
              offerUndo(shell, "the note", () => library.writeNote(item, note));
            })}
          />
        </div>
      ))}
    </li>
  );
}

export function LibraryView({ shell }: View): VNode {
  const { library } = shell.data, close = (): void => shell.stage.send({ type: "close" });
  useEffect(() => void shell.attempt(() => library.load()), []);
  const [wanted, setPage] = useState(0), [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const items = library.items.value.filter((item) => {
    const text = [item.name, kindLabel(shell, item), ...item.notes.map(({ text }) => text)].join(
      " ",
    ).toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const pages = Math.ceil(items.length / ITEMS_A_PAGE),
    page = Math.max(0, Math.min(wanted, pages - 1));
  return (
    <Panel title="Library" kind="q-wide" shortcuts={{ Escape: close }}>
      {(search || pages > 1) && (
        <div class="q-row">
          <input
            type="search"
            aria-label="Search"
            placeholder="Name, kind or note"
            value={search}
            onInput={(event) => (setSearch(event.currentTarget.value), setPage(0))}
          />
          <Pager page={page} pages={pages} turn={(step) => setPage(page + step)} />
        </div>
      )}
      {items.length === 0 && (
        <p>
          {search
            ? "Nothing matches."
            : "Nothing yet. What you save, make or import for this game is kept here."}
        </p>
      )}
      <ul class="q-items">
        {items.slice(page * ITEMS_A_PAGE, (page + 1) * ITEMS_A_PAGE).map((item) => (
          <ItemRow key={item.id} shell={shell} item={item} />
        ))}
      </ul>
      <p class="q-small">
        Files can be dropped on the page too. Export all makes one file of every game's library,
        scores and progress.
      </p>
      <div class="q-row q-sticks">
        <Button label="Import" onPress={() => shell.attempt(() => pickAndOpen(shell))} />
        <Button label="Export all" onPress={() => shell.attempt(() => downloadLibrary(shell))} />
        <Button label="Back" onPress={close} />
      </div>
    </Panel>
  );
}
