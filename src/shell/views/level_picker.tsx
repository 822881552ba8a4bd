/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { canEditCopies, edit, editCopy } from "../editor/editing.ts";
import { editorFor } from "../files/item_actions.ts";
import { BUILT_IN, type OpenSet } from "../storage/level_shelf.ts";
import { ImportButtons } from "./widgets/import_buttons.tsx";
import { Button, Pager, Panel, type View } from "./widgets/panel.tsx";
import { Icon, Picture } from "./widgets/pixels.tsx";

/** Only one page is drawn, so the list is as quick at 10,000 levels as at 10. */
const LEVELS_A_PAGE = 20;

/** A phone has room for two tiles of this many letters. A longer word is broken. */
const MOST_TILE_LETTERS = 21;

function longestWord(titles: readonly string[]): number {
  const words = titles.join(" ").split(/\s+/).filter(({ length }) => length <= MOST_TILE_LETTERS);
  return words.reduce((most, { length }) => Math.max(most, length), 0);
}

/** The index of the level with this number, or else the first whose title is or holds the text. */
function findLevel({ levels }: OpenSet, query: string): number {
  const text = query.trim().toLowerCase();
  if (/^\d+$/.test(text) && levels[Number(text) - 1]) return Number(text) - 1;
  const titles = levels.map(({ title }) => title.toLowerCase()), exact = titles.indexOf(text);
  return exact >= 0 || !text ? exact : titles.findIndex((title) => title.includes(text));
}

function LevelButton(
  { shell, index, found, copies }: View & { index: number; found: boolean; copies: boolean },
): VNode {
  const { word, data: { unfinished } } = shell, shelf = shell.data.shelf!;
  const place = shelf.placeOf(index), { level } = place, best = shelf.bestOf(level);
  const helped = !best && shelf.wasWonWithHelp(level), solved = !!best || helped;
  const figures = Object.entries(best ?? {}).map(([label, count]) =>
    word("levelFigure", { label, count })
  );
  const marks = [
    level.error && word("levelBroken"),
    helped && word("levelSolvedWithHelp"),
    unfinished.all.value.some((game) => game.level === place.id) && word("levelUnfinished"),
  ].filter(Boolean);
  const counts = Object.entries(best ?? {}).map(([label, count]) =>
    word("levelBest", { unit: label.toLowerCase(), count })
  ).join(", ");
  const state = [...best ? [word("levelSolved", { counts }).trim()] : [], ...marks];
  return (
    <button
      type="button"
      class={`q-level ${level.error ? "q-broken" : solved ? "q-solved" : ""} ${
        found ? "q-found" : ""
      }`}
      data-first={index === shelf.index.value || undefined}
      title={[level.title, level.note, level.error].filter(Boolean).join("\n")}
      onClick={() =>
        shell.attempt(() =>
          copies
            ? editCopy(shell, level)
            : level.error
            ? shell.notices.say(level.error)
            : shell.games.pick(place)
        )}
    >
      <span class="q-unseen">
        {[word("levelName", { number: index + 1, title: level.title }), ...state].join(", ")}
      </span>
      <span class="q-badge" aria-hidden="true">
        {index + 1}
        {(solved || level.error) && <Icon name={solved ? "tick" : "close"} />}
      </span>
      {level.thumbnail && !level.error
        ? <Picture bitmap={level.thumbnail()} />
        : <span class="q-picture" />}
      <span class="q-name" aria-hidden="true" dir="auto">{level.title}</span>
      <span class="q-small q-level-state" aria-hidden="true">
        {[...figures, ...marks].join("\n")}
      </span>
    </button>
  );
}

/** Whether a set is being chosen. Another set may bring a new panel, whose list keeps the focus. */
const choosing = new WeakSet<View["shell"]>();

function SetChooser({ shell }: View): VNode {
  const shelf = shell.data.shelf!, list = useRef<HTMLSelectElement>(null), { id } = shelf.set.value;
  useLayoutEffect(() => void (choosing.delete(shell) && list.current!.focus()), [id]);
  function choose(id: string): void {
    choosing.add(shell);
    shell.attempt(() =>
      shelf.choose(id).catch((error) => {
        choosing.delete(shell);
        list.current!.value = shelf.set.peek().id;
        throw error;
      })
    );
  }
  return (
    <select
      aria-label={shell.word("pickerSet")}
      value={id}
      ref={list}
      onChange={(event) => choose(event.currentTarget.value)}
      onKeyDown={(event) => /^Arrow(Up|Down)/.test(event.code) && event.stopPropagation()}
    >
      <option value={BUILT_IN}>{shell.word("pickerBuiltIn")}</option>
      {shell.data.library.ofKind("levels").map(({ id, name }) => (
        <option key={id} value={id}>{name}</option>
      ))}
    </select>
  );
}

export function LevelPicker({ shell }: View): VNode {
  const { word, cabinet } = shell, shelf = shell.data.shelf!, set = shelf.set.value;
  const { levels, credit } = set, pages = Math.ceil(levels.length / LEVELS_A_PAGE);
  const pageOf = (index: number): number => Math.floor(index / LEVELS_A_PAGE);
  const start = { set, page: pageOf(shelf.index.value), query: "", found: -1 };
  const [last, setView] = useState(start), view = last.set === set ? last : start;
  const { page, query, found } = view, tiles = useRef<HTMLDivElement>(null);
  const turn = (step: number): void =>
    setView({ ...view, page: Math.max(0, Math.min(pages - 1, page + step)) });
  const foundTile = (): HTMLElement | null => tiles.current!.querySelector(".q-found");
  const [jumps, setJumps] = useState(0);
  useLayoutEffect(() => foundTile()?.focus(), [jumps]);
  // Typing shows the level, and Enter goes to it: a number is not whole until then.
  function find(query: string): void {
    const found = findLevel(set, query);
    setView({ set, query, found, page: found < 0 ? page : pageOf(found) });
  }
  const [copying, setCopying] = useState(false);
  const close = (): void => shell.stage.send({ type: "close" });
  const solved =
    levels.filter((level) => shelf.bestOf(level) || shelf.wasWonWithHelp(level)).length;
  const broken = levels.flatMap(({ error }) => error ?? []);
  const onPage = levels.slice(page * LEVELS_A_PAGE, (page + 1) * LEVELS_A_PAGE);
  const imports = !!shelf.levels.read && cabinet.library !== false;
  return (
    <Panel
      title={word("levels")}
      kind="q-widest q-level-picker"
      shortcuts={{
        Escape: copying ? () => setCopying(false) : close,
        PageUp: () => turn(-1),
        PageDown: () => turn(1),
      }}
    >
      <div class="q-row">
        {imports && <SetChooser shell={shell} />}
        {pages > 1 && (
          <label>
            {word("pickerFind")}{" "}
            <input
              class="q-find"
              enterKeyHint="go"
              placeholder={word("pickerFindHint")}
              value={query}
              onInput={(event) => find(event.currentTarget.value)}
              onKeyDown={(event) => {
                if (event.key !== "Enter" || event.isComposing) return;
                event.preventDefault();
                find(event.currentTarget.value);
                setJumps(jumps + 1);
              }}
            />
          </label>
        )}
      </div>
      <p role="status" class={copying ? "q-prompt" : ""}>
        {query.trim() && found < 0
          ? word("pickerNoMatch")
          : copying
          ? word("pickerCopyWhich")
          : word("pickerCount", { count: levels.length, solved })}
      </p>
      {credit && <p class="q-small q-scrolls" tabIndex={0}>{credit}</p>}
      {broken.length > 0 && (
        <p class="q-small q-scrolls q-problem" tabIndex={0}>{broken.slice(0, 100).join("\n")}</p>
      )}
      <Pager page={page} pages={pages} turn={turn} />
      <div
        class="q-levels"
        style={{ "--letters": longestWord(onPage.map(({ title }) => title)) }}
        ref={tiles}
      >
        {onPage.map((_, i) => {
          const index = page * LEVELS_A_PAGE + i;
          return (
            <LevelButton
              key={`${set.id}/${index}`}
              shell={shell}
              index={index}
              found={index === found}
              copies={copying}
            />
          );
        })}
      </div>
      {imports && <p class="q-small">{word("pickerHelp")}</p>}
      <div class="q-row q-sticks">
        {imports && <ImportButtons shell={shell} />}
        {editorFor(cabinet, "levels") && (
          <Button
            label={word("pickerNew")}
            onPress={() => shell.attempt(() => edit(shell, "levels"))}
          />
        )}
        {canEditCopies(shell) && (
          <Button
            label={word(copying ? "cancel" : "edit")}
            onPress={() => setCopying(!copying)}
          />
        )}
        <Button label={word("back")} onPress={close} />
      </div>
    </Panel>
  );
}
