/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { edit } from "../editor/editing.ts";
import { pickAndOpen } from "../files/file_actions.ts";
import { type Best, BUILT_IN } from "../storage/level_shelf.ts";
import { Button, Pager, Panel, type View } from "./widgets/panel.tsx";
import { Icon, Picture } from "./widgets/pixels.tsx";

/** Only one page is drawn, so the list is as quick at 10,000 levels as at 10. */
const LEVELS_A_PAGE = 20;

function describeBest(best: Best): string {
  return Object.entries(best).map(([label, count]) => `${count} ${label.toLowerCase()}`).join(", ");
}

function LevelButton({ shell, index }: View & { index: number }): VNode {
  const shelf = shell.data.shelf!,
    level = shelf.set.value.levels[index],
    best = shelf.bestOf(level);
  const state = level.error
    ? "cannot be played"
    : best
    ? `solved ${describeBest(best)}`.trim()
    : "";
  return (
    <button
      type="button"
      class={`q-level ${level.error ? "q-broken" : best ? "q-solved" : ""}`}
      data-first={index === shelf.index.value || undefined}
      title={[level.title, level.note, level.error ?? state].filter(Boolean).join("\n")}
      onClick={() =>
        level.error
          ? shell.notices.say(level.error)
          : shell.attempt(() => shell.games.pick(shelf.placeOf(index)))}
    >
      <span class="q-unseen">{`Level ${index + 1}: ${level.title}${state && `, ${state}`}`}</span>
      <span class="q-badge" aria-hidden="true">
        {index + 1}
        {(best || level.error) && <Icon name={best ? "tick" : "close"} />}
      </span>
      {level.thumbnail && !level.error
        ? <Picture bitmap={level.thumbnail()} />
        : <span class="q-picture" />}
      <span class="q-name" aria-hidden="true">{level.title}</span>
      <span class="q-small" aria-hidden="true">
        {level.error ? "unplayable" : Object.values(best ?? {}).join(" / ") || "\u00a0"}
      </span>
    </button>
  );
}

function SetChooser({ shell }: View): VNode {
  const shelf = shell.data.shelf!;
  const choose = (id: string): Promise<void> => shelf.choose(id);
  return (
    <select
      aria-label="Level set"
      value={shelf.set.value.id}
      onChange={({ currentTarget: { value } }) => shell.attempt(() => choose(value))}
      onKeyDown={(event) => event.code.startsWith("Arrow") && event.stopPropagation()}
    >
      <option value={BUILT_IN}>Built-in levels</option>
      {shell.data.library.ofKind("levels").map(({ id, name }) => (
        <option key={id} value={id}>{name}</option>
      ))}
    </select>
  );
}

export function LevelPicker({ shell }: View): VNode {
  const shelf = shell.data.shelf!, { levels, credit } = shelf.set.value;
  const pages = Math.ceil(levels.length / LEVELS_A_PAGE),
    close = (): void => shell.stage.send({ type: "close" });
  const [page, setPage] = useState(Math.floor(shelf.index.value / LEVELS_A_PAGE));
  const go = (to: number): void => setPage(Math.max(0, Math.min(pages - 1, to)));
  const solved = levels.filter((level) => shelf.bestOf(level)).length;
  const broken = levels.flatMap(({ error }) => error ?? []);
  return (
    <Panel
      title="Levels"
      kind="q-widest"
      shortcuts={{ Escape: close, PageUp: () => go(page - 1), PageDown: () => go(page + 1) }}
    >
      <div class="q-row">
        {shelf.levels.read && <SetChooser shell={shell} />}
        <span role="status">
          {levels.length} {levels.length === 1 ? "level" : "levels"}, {solved} solved
        </span>
        {pages > 1 && (
          <label>
            Find level{" "}
            <input
              type="number"
              min={1}
              max={levels.length}
              onInput={(event) =>
                go(Math.floor(((event.currentTarget.valueAsNumber || 1) - 1) / LEVELS_A_PAGE))}
            />
          </label>
        )}
      </div>
      {credit && <p class="q-small q-scrolls" tabIndex={0}>{credit}</p>}
      {broken.length > 0 && (
        <p class="q-small q-scrolls q-problem" tabIndex={0}>{broken.slice(0, 100).join("\n")}</p>
      )}
      <div class="q-levels">
        {levels.slice(page * LEVELS_A_PAGE, (page + 1) * LEVELS_A_PAGE).map((_, i) => (
          <LevelButton
            key={page * LEVELS_A_PAGE + i}
            shell={shell}
            index={page * LEVELS_A_PAGE + i}
          />
        ))}
      </div>
      <Pager page={page} pages={pages} turn={(step) => go(page + step)} />
      {shelf.levels.read && (
        <p class="q-small">You can also drop a level file on the page, or paste levels here.</p>
      )}
      <div class="q-row q-sticks">
        {shelf.levels.read && (
          <Button
            label="Open file"
            onPress={() => shell.attempt(() => pickAndOpen(shell))}
          />
        )}
        {shelf.levels.editor && (
          <Button
            label="New level"
            onPress={() => shell.attempt(() => edit(shell, "levels"))}
          />
        )}
        <Button label="Back" onPress={close} />
      </div>
    </Panel>
  );
}
