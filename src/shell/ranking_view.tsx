/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { View } from "./menus.tsx";
import { Button, Pager, Panel, sideways } from "./panel.tsx";
import { ROWS_A_PAGE } from "./ranking.ts";

/** Local time, as 2024-03-09 18:02. */
export function formatTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

export function RankingView({ session }: View): VNode {
  const { ranking, place } = session, pages = Math.ceil(ranking.length / ROWS_A_PAGE);
  const [page, setPage] = useState(Math.floor(Math.max(0, place) / ROWS_A_PAGE));
  const turn = (step: number): void => setPage(Math.max(0, Math.min(pages - 1, page + step)));
  const close = (): void => session.showDialog(undefined), first = page * ROWS_A_PAGE;
  return (
    <Panel title="Ranking" kind="q-wide" shortcuts={{ ...sideways(turn), Escape: close }}>
      {ranking.length === 0 ? <p>No games yet. Finish one, and it will be here.</p> : (
        <table>
          <thead>
            <tr>
              <th>Place</th>
              <th>Time</th>
              <th class="q-number">Score</th>
            </tr>
          </thead>
          <tbody>
            {ranking.slice(first, first + ROWS_A_PAGE).map(({ time, score, detail }, i) => (
              <tr key={first + i} aria-current={first + i === place || undefined}>
                <td>{first + i + 1}</td>
                <td>
                  {formatTime(time)} <span class="q-small">{detail}</span>
                </td>
                <td class="q-number">{score}</td>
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
