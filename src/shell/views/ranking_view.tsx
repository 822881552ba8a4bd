/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatTime, watchText } from "../files/file_actions.ts";
import { Button, Pager, Panel, sideways, type View } from "./widgets/panel.tsx";
import type { RankingEntry } from "../cabinet/ranking_entry.ts";

const ROWS_A_PAGE = 6;

export function RankingView({ shell }: View): VNode {
  const { data } = shell,
    outcome = shell.results.last.value,
    place = shell.stage.inGame ? outcome?.rank ?? -1 : -1;
  const levelId = (outcome?.game.place ?? data.shelf?.chosen)?.id,
    list = outcome?.list ?? data.listOf(data.choices.settings());
  const [ranking, setRanking] = useState<RankingEntry[]>();
  useEffect(
    () => void data.rankings.lists(levelId).then((lists) => setRanking(lists.get(list) ?? [])),
    [data.rankings.version.value],
  );
  const [page, setPage] = useState(Math.floor(Math.max(0, place) / ROWS_A_PAGE));
  const pages = Math.ceil((ranking?.length ?? 0) / ROWS_A_PAGE), first = page * ROWS_A_PAGE;
  const turn = (step: number): void => setPage(Math.max(0, Math.min(pages - 1, page + step)));
  const close = (): void => shell.stage.send({ type: "close" });
  return (
    <Panel title="Ranking" kind="q-wide" shortcuts={{ ...sideways(turn), Escape: close }}>
      {ranking?.length === 0 ? <p>No games yet. Finish one, and it will be here.</p> : (
        <table>
          <thead>
            <tr>
              <th>Place</th>
              <th>Time</th>
              <th class="q-number">Score</th>
              <th class="q-number">Replay</th>
            </tr>
          </thead>
          <tbody>
            {ranking?.slice(first, first + ROWS_A_PAGE).map((
              { time, score, detail, replay, rewound, imported },
              i,
            ) => (
              <tr key={first + i} aria-current={first + i === place || undefined}>
                <td>{first + i + 1}</td>
                <td>
                  {formatTime(time)}{" "}
                  <span class="q-small">
                    {[detail, rewound && "rewound", imported && "imported"].filter(Boolean).join(
                      ", ",
                    )}
                  </span>
                </td>
                <td class="q-number">{score}</td>
                <td>
                  {replay && (
                    <Button
                      label={`Watch number ${first + i + 1}`}
                      icon="play"
                      onPress={() => shell.attempt(() => watchText(shell, replay))}
                    />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Pager page={page} pages={pages} turn={turn} />
      <div class="q-menu">
        <Button label="Back" first onPress={close} />
      </div>
    </Panel>
  );
}
