/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { groupBy } from "../../core/group.ts";
import { downloadLibrary } from "../files/file_actions.ts";
import { kindLabel } from "../files/item_actions.ts";
import { LIBRARY_START, libraryPlace } from "../files/library_place.ts";
import { ItemRow } from "./library/item_row.tsx";
import { useKeptPlaces } from "./library/kept_places.ts";
import { Previewer } from "./library/previewer.ts";
import { ImportButtons } from "./widgets/import_buttons.tsx";
import { Button, Pager, Panel, type View } from "./widgets/panel.tsx";

const ITEMS_A_PAGE = 8;

export function LibraryView({ shell }: View): VNode {
  const { word, data: { library } } = shell, place = libraryPlace(shell), { search } = place.value;
  useEffect(() => void shell.attempt(() => library.load()), []);
  function close(): void {
    shell.stage.send({ type: "close" });
    place.value = LIBRARY_START;
  }
  const [all, keepPlace] = useKeptPlaces(library.items.value);
  const terms = search.toLowerCase().split(/\s+/);
  const found = all.filter(({ name, kind, notes }) => {
    const text = [name, kindLabel(shell, kind), ...notes.map(({ text }) => text)].join(" ")
      .toLowerCase();
    return terms.every((term) => text.includes(term));
  });
  // The kind with the newest item comes first, so that what was just saved or imported is at the top.
  const groups = groupBy(found, ({ kind }) => kind), items = [...groups.values()].flat();
  const pages = Math.ceil(items.length / ITEMS_A_PAGE);
  const page = Math.max(0, Math.min(place.value.page, pages - 1));
  const onPage = items.slice(page * ITEMS_A_PAGE, (page + 1) * ITEMS_A_PAGE);
  const [previewer] = useState(() => new Previewer(shell.data));
  const headingOf = (kind: string): string =>
    word("libraryGroup", {
      kind: kindLabel(shell, kind),
      count: groups.get(kind)!.filter(({ gone }) => !gone).length,
    });
  const [jump, setJump] = useState<{ kind: string }>(), jumpedTo = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => jumpedTo.current?.focus(), [jump]);
  function jumpTo(kind: string): void {
    const first = items.findIndex((item) => item.kind === kind);
    place.value = { search, page: Math.floor(first / ITEMS_A_PAGE) };
    setJump({ kind });
  }
  return (
    <Panel title={word("library")} kind="q-wide q-library" shortcuts={{ Escape: close }}>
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
            turn={(step) => place.value = { search, page: page + step }}
          />
        </div>
      )}
      {pages > 1 && groups.size > 1 && (
        <div class="q-commands">
          {[...groups.keys()].map((kind) => (
            <Button
              plain
              key={kind}
              label={headingOf(kind)}
              onPress={() => jumpTo(kind)}
            />
          ))}
        </div>
      )}
      {[...groupBy(onPage, ({ kind }) => kind)].map(([kind, rows]) => (
        <div class="q-kind" key={kind}>
          <h3 tabIndex={-1} ref={kind === jump?.kind ? jumpedTo : null}>{headingOf(kind)}</h3>
          <ul class="q-items">
            {rows.map((item) => (
              <ItemRow
                key={item.id}
                {...{ shell, item, previewer, keepPlace }}
              />
            ))}
          </ul>
        </div>
      ))}
      {items.every(({ gone }) => gone) && <p>{word(search ? "libraryNoMatch" : "libraryEmpty")}</p>}
      <p class="q-small">{word("libraryHelp")}</p>
      <div class="q-row q-sticks">
        <ImportButtons shell={shell} />
        <Button
          label={word("exportAll")}
          onPress={() => shell.attempt(() => downloadLibrary(shell))}
        />
        <Button label={word("back")} onPress={close} />
      </div>
    </Panel>
  );
}
