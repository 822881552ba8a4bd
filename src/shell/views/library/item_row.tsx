/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { edit } from "../../editor/editing.ts";
import { formatTime } from "../../files/file_actions.ts";
import {
  canOpen,
  deleteItem,
  deleteNote,
  editNote,
  editorFor,
  exportItem,
  renameItem,
} from "../../files/item_actions.ts";
import { openItem } from "../../files/open_files.ts";
import type { Item, Note } from "../../storage/library.ts";
import { ignoreSecondClick } from "../input/second_click.ts";
import { Button, type View } from "../widgets/panel.tsx";
import { type Marked, useKeptPlaces } from "./kept_places.ts";
import type { Previewer, ShownPreview } from "./previewer.ts";

interface Props extends View {
  readonly item: Marked<Item>;
  readonly previewer: Previewer;
  keepPlace(item: Item): void;
}

/** It is asked for when the row comes into view, and given up if the row goes first. */
function usePreview(
  previewer: Previewer,
  item: Item,
  row: RefObject<Element | null>,
): ShownPreview | undefined {
  const [preview, setPreview] = useState<ShownPreview>();
  useEffect(() => {
    const wanted = new AbortController();
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      const made = await previewer.request(item, wanted.signal);
      if (made) setPreview(made);
    });
    observer.observe(row.current!);
    return () => (observer.disconnect(), wanted.abort());
  }, [item.text]);
  return preview;
}

export function ItemRow(
  { shell, item, previewer, keepPlace }: Props,
): VNode {
  const { word, cabinet, storage, data: { library } } = shell, { gone } = item;
  const [notes, keepNotePlace] = useKeptPlaces<Note>(item.notes), row = useRef<HTMLLIElement>(null);
  const preview = usePreview(previewer, item, row);
  const doing =
    (work: () => unknown) => (): void => (ignoreSecondClick(), void shell.attempt(work));
  // The row takes the focus from the button, so a second Enter does nothing either.
  const deleting = (work: () => unknown): () => void =>
    doing(() => (row.current!.focus({ preventScroll: true }), work()));
  const action = (name: Parameters<typeof word>[0], onPress: () => void): VNode => (
    <Button plain label={word(name)} disabled={gone} onPress={onPress} />
  );
  // The name that is offered for a game has its time in it already.
  const time = formatTime(item.time), isDated = item.name.includes(time);
  const isHeld = !gone && storage.failing.value && !library.isStored(item);
  return (
    <li
      class={`q-item ${gone ? "q-gone" : ""}`}
      aria-label={gone ? word("itemDeleted", { name: item.name }) : item.name}
      tabIndex={-1}
      ref={row}
    >
      <div
        class="q-item-picture"
        aria-hidden="true"
        ref={(box) => box?.replaceChildren(preview?.picture ?? (preview?.problem ? "?" : ""))}
      />
      <h4>
        <bdi>{item.name}</bdi> {!isDated && <span class="q-small">{time}</span>}{" "}
        {isHeld && <span class="q-small q-problem">{word("itemUnsaved")}</span>}
      </h4>
      <p class={`q-facts ${preview?.problem ? "q-problem" : ""}`} title={preview?.problem}>
        {preview?.problem ?? preview?.facts.join(" · ")}
      </p>
      <div class="q-commands">
        {canOpen(cabinet, item.kind) && action(
          item.kind === "replay" ? "itemWatch" : "itemOpen",
          doing(() => openItem(shell, item)),
        )}
        {editorFor(cabinet, item.kind) && !item.fileName &&
          action("edit", doing(() => edit(shell, item.kind, item)))}
        {action("itemRename", doing(() => renameItem(shell, item)))}
        {action("noteAdd", doing(() => editNote(shell, item)))}
        {action("itemExport", doing(() => exportItem(shell, item)))}
        {action("delete", deleting(() => (keepPlace(item), deleteItem(shell, item))))}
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
