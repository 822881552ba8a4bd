/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { titleOf } from "../../cabinet/cabinet.ts";
import { formatTime } from "../../files/file_actions.ts";
import type { Unfinished } from "../../storage/unfinished.ts";
import { Button, Panel, type View } from "../widgets/panel.tsx";

export function UnfinishedList({ shell }: View): VNode {
  const { games, word } = shell, all = shell.data.unfinished.all.value;
  // A deleted game keeps its row until the list closes, so a second tap cannot hit the next one.
  const [deleted, setDeleted] = useState<readonly Unfinished[]>([]);
  const gone = deleted.filter(({ time, text }) =>
    !all.some((kept) => kept.time === time && kept.text === text)
  );
  const rows = [...all, ...gone].sort((a, b) => b.time - a.time);
  const close = (): void => shell.stage.send({ type: "close" });
  function discard(kept: Unfinished): void {
    setDeleted([...gone, kept]);
    shell.attempt(() => games.discard(kept));
  }
  return (
    <Panel title={word("unfinishedGames")} kind="q-wide" actions={{ back: close }}>
      {rows.length === 0 && <p>{word("noUnfinishedGames")}</p>}
      <ul class="q-unfinished">
        {rows.map((kept) => (
          <li key={kept.id} class={gone.includes(kept) ? "q-gone" : ""}>
            <p>
              {kept.detail || titleOf(shell.cabinet)}{" "}
              <span class="q-small">{formatTime(kept.time)}</span>
            </p>
            <Button
              plain
              label={word("continue")}
              disabled={gone.includes(kept)}
              onPress={() => shell.attempt(() => games.continueUnfinished(kept))}
            />
            <Button
              plain
              label={word("delete")}
              disabled={gone.includes(kept)}
              onPress={() => discard(kept)}
            />
          </li>
        ))}
      </ul>
      <div class="q-row q-sticks">
        <Button label={word("back")} first onPress={close} />
      </div>
    </Panel>
  );
}
