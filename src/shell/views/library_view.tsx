/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { edit } from "../editor/editing.ts";
import { downloadLibrary, formatTime } from "../files/file_actions.ts";
import {
  deleteItem,
  deleteNote,
  editNote,
  editorFor,
  exportItem,
  kindLabel,
  renameItem,
} from "../files/item_actions.ts";
import { LIBRARY_START, libraryPlace } from "../files/library_place.ts";
import { openItem } from "../files/open_files.ts";
import type { Item, Note } from "../storage/library.ts";
import { ignoreSecondClick } from "./input/second_click.ts";
import { ImportButtons } from "./widgets/import_buttons.tsx";
import { Button, Pager, Panel, type View } from "./widgets/panel.tsx";

const ITEMS_A_PAGE = 8;

type Marked<T> = T & { readonly gone?: boolean };

/**
 * A list in which what the player deletes keeps its place, marked as gone, so that nothing moves
 * under their finger. Call the function that it gives just before each deletion.
 */
function useKeptPlaces<T extends { readonly id: string }>(
  present: readonly T[],
): [Marked<T>[], (entry: T) => void] {
  const [places, setPlaces] = useState<readonly { entry: T; index: number }[]>([]);
  const all: Marked<T>[] = [...present];
  for (const { entry, index } of places.toSorted((a, b) => a.index - b.index)) {
    if (!all.some(({ id }) => id === entry.id)) all.splice(index, 0, { ...entry, gone: true });
  }
  const keepPlace = (entry: T): void =>
    setPlaces([...places, { entry, index: all.findIndex(({ id }) => id === entry.id) }]);
  return [all, keepPlace];
}

function ItemRow(
  { shell, item, keepPlace }: View & { item: Marked<Item>; keepPlace(item: Item): void },
): VNode {
  const { word, cabinet, storage, data: { library } } = shell, { gone } = item;
  const [notes, keepNotePlace] = useKeptPlaces<Note>(item.notes), row = useRef<HTMLLIElement>(null);
  const doing =
    (work: () => unknown) => (): void => (ignoreSecondClick(), void shell.attempt(work));
  // The row takes the focus from the button, so a second Enter does nothing either.
  const deleting = (work: () => unknown): () => void =>
    doing(() => (row.current!.focus({ preventScroll: true }), work()));
  const action = (name: Parameters<typeof word>[0], onPress: () => void): VNode => (
    <Button plain label={word(name)} disabled={gone} onPress={onPress} />
  );
  const isHeld = !gone && storage.failing.value && !library.isStored(item);
  return (
    <li
      class={`q-item ${gone ? "q-gone" : ""}`}
      aria-label={gone ? word("itemDeleted", { name: item.name }) : item.name}
      tabIndex={-1}
      ref={row}
    >
      <h3>
        <bdi>{item.name}</bdi>{" "}
        <span class="q-small">{kindLabel(shell, item.kind)}, {formatTime(item.time)}</span>{" "}
        {isHeld && <span class="q-small q-problem">{word("itemUnsaved")}</span>}
      </h3>
      <div class="q-commands">
        {action(
          item.kind === "replay" ? "itemWatch" : "itemOpen",
          doing(() => openItem(shell, item)),
        )}
        {editorFor(cabinet, item.kind) && !item.fileName &&
          action("itemEdit", doing(() => edit(shell, item.kind, item)))}
        {action("itemRename", doing(() => renameItem(shell, item)))}
        {action("noteAdd", doing(() => editNote(shell, item)))}
        {action("itemExport", doing(() => exportItem(shell, item)))}
        {action("itemDelete", deleting(() => (keepPlace(item), deleteItem(shell, item))))}
      </div>
      {notes.map((note) => (
        <div class={`q-note ${note.gone ? "q-gone" : ""}`} key={note.id}>
          <p dir="auto" aria-hidden={gone || note.gone}>{note.text}</p>
          <Button
            label={word("noteEdit")}
            icon="pencil"
            disabled={gone || note.gone}
            onPress={doing(() => editNote(shell, item, note))}
          />
          <Button
            label={word("noteDelete")}
            icon="close"
            disabled={gone || note.gone}
            onPress={deleting(() => (keepNotePlace(note), deleteNote(shell, item, note)))}
          />
        </div>
      ))}
    </li>
  );
}

export function LibraryView({ shell }: View): VNode {
  const { word, data: { library } } = shell, place = libraryPlace(shell), { search } = place.value;
  useEffect(() => void shell.attempt(() => library.load()), []);
  function close(): void {
    shell.stage.send({ type: "close" });
    place.value = LIBRARY_START;
  }
  const [all, keepPlace] = useKeptPlaces(library.items.value);
  const terms = search.toLowerCase().split(/\s+/);
  const items = all.filter(({ name, kind, notes }) => {
    const text = [name, kindLabel(shell, kind), ...notes.map(({ text }) => text)].join(" ")
      .toLowerCase();
    return terms.every((term) => text.includes(term));
  });
  const pages = Math.ceil(items.length / ITEMS_A_PAGE);
  const page = Math.max(0, Math.min(place.value.page, pages - 1));
  return (
    <Panel title={word("libraryHeading")} kind="q-wide q-library" shortcuts={{ Escape: close }}>
      {(search || all.length > ITEMS_A_PAGE) && (
        <div class="q-row">
          <input
            type="search"
            aria-label={word("librarySearch")}
            placeholder={word("librarySearchHint")}
            value={search}
            onInput={(event) => place.value = { search: event.currentTarget.value, page: 0 }}
          />
          <Pager
            page={page}
            pages={pages}
            turn={(step) =>
              place.value = { search, page: page + step }}
          />
        </div>
      )}
      <ul class="q-items">
        {items.slice(page * ITEMS_A_PAGE, (page + 1) * ITEMS_A_PAGE).map((item) => (
          <ItemRow key={item.id} shell={shell} item={item} keepPlace={keepPlace} />
        ))}
      </ul>
      {items.every(({ gone }) =>
        gone
      ) && <p>{word(search ? "libraryNoMatch" : "libraryEmpty")}</p>}
      <p class="q-small">{word("libraryHelp")}</p>
      <div class="q-row q-sticks">
        <ImportButtons shell={shell} />
        <Button
          label={word("libraryExportAll")}
          onPress={() => shell.attempt(() => downloadLibrary(shell))}
        />
        <Button label={word("back")} onPress={close} />
      </div>
    </Panel>
  );
}
