/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { newOrigin } from "../../cabinet/origin.ts";
import type { RankingEntry } from "../../cabinet/ranking_entry.ts";
import { formatTime, watchText } from "../../files/file_actions.ts";
import { marksOf } from "../marks.ts";
import { rankedScores } from "../viewer.tsx";
import { Button, Pager, Panel, Select, sideways, type View } from "../widgets/panel.tsx";
import { listId, rankingLists } from "./ranking_lists.ts";

const ROWS_A_PAGE = 6;

interface Position {
  readonly list: string;
  readonly page: number;
}

/** Where each shell's ranking stood when a replay was opened from it, to come back to. */
const leftAt = new WeakMap<object, Position>();

interface RowProps extends View {
  readonly entry: RankingEntry;
  readonly place: number;
  readonly current: boolean;
  onWatch(): void;
}

function Row({ shell: { word }, entry, place, current, onWatch }: RowProps): VNode {
  return (
    <tr aria-current={current || undefined}>
      <td>{place}</td>
      <td>
        {formatTime(entry.time)}{" "}
        <span class="q-small">
          {[entry.detail, ...marksOf(entry, word)].filter(Boolean).join(", ")}
        </span>
      </td>
      <td class="q-number">{entry.score}</td>
      <td>
        {entry.replay && (
          <Button label={word("watchPlace", { place })} icon="play" onPress={onWatch} />
        )}
      </td>
    </tr>
  );
}

export function RankingView({ shell }: View): VNode {
  const { word, stage } = shell, score = shell.cabinet.scoreLabel ?? word("score");
  const [all, setAll] = useState<Awaited<ReturnType<typeof rankingLists>>>();
  const [position, setPosition] = useState(leftAt.get(shell));
  useEffect(() => void leftAt.delete(shell), []);
  useEffect(
    () => void shell.attempt(async () => setAll(await rankingLists(shell))),
    [shell.data.rankings.version.value],
  );
  const list = all?.lists.find(({ id }) => id === (position?.list ?? all.opening)) ?? all?.lists[0];
  const outcome = stage.inGame ? shell.results.last.value : undefined;
  const own = outcome && listId(outcome.game.place?.id, outcome.list) === list?.id
    ? outcome.rank
    : -1;
  const rows = list?.rows ?? [], pages = Math.ceil(rows.length / ROWS_A_PAGE);
  const page = position?.page ?? Math.floor(Math.max(0, own) / ROWS_A_PAGE),
    first = page * ROWS_A_PAGE;
  function turn(step: number): void {
    if (list) setPosition({ list: list.id, page: Math.max(0, Math.min(pages - 1, page + step)) });
  }
  async function watch({ replay, origin, imported, score }: RankingEntry): Promise<void> {
    // A row from before games had origins is the player's own, unless it was imported.
    await watchText(shell, replay!, undefined, origin ?? (imported ? undefined : newOrigin()));
    leftAt.set(shell, { list: list!.id, page });
    rankedScores.set(stage.run, score);
    stage.moved();
  }
  const close = (): void => stage.send({ type: "close" });
  return (
    <Panel title={word("ranking")} kind="q-wide" actions={{ ...sideways(turn), back: close }}>
      {all && list && (
        <div class="q-ranked">
          {all.lists.length === 1 ? <p>{list.name}</p> : (
            <Select
              label={word("rankingList")}
              options={all.lists}
              chosen={list.id}
              onPick={(list) => setPosition({ list, page: 0 })}
            />
          )}
          <p class="q-small">{word("rankedBy", { score })}</p>
        </div>
      )}
      {list && rows.length === 0 && <p>{word("emptyRanking")}</p>}
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>{word("placeColumn")}</th>
              <th>{word("gameColumn")}</th>
              <th class="q-number">{score}</th>
              <th class="q-number">{word("replay")}</th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(first, first + ROWS_A_PAGE).map((entry, i) => (
              <Row
                key={first + i}
                shell={shell}
                entry={entry}
                place={first + i + 1}
                current={first + i === own}
                onWatch={() => shell.attempt(() => watch(entry))}
              />
            ))}
          </tbody>
        </table>
      )}
      <Pager page={page} pages={pages} turn={turn} />
      <div class="q-row q-sticks">
        <Button label={word("back")} first onPress={close} />
      </div>
    </Panel>
  );
}
