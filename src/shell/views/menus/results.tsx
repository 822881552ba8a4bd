/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { AnySettings } from "../../../host/game.ts";
import type { Run } from "../../../time/run.ts";
import { keepRun } from "../../files/file_actions.ts";
import { indexAfter } from "../../storage/level_shelf.ts";
import { actionsOf } from "../input/actions.ts";
import { BINDINGS, keyHint, usesButton, usesKey } from "../input/bindings.ts";
import { marksOf } from "../marks.ts";
import { RewindOffer } from "../rewind.tsx";
import { Button, Panel, pressFocused, type View, WordsContext } from "../widgets/panel.tsx";
import { PixelText } from "../widgets/pixels.tsx";
import { DialogButton, LeaveButton } from "./menus.tsx";

/** The game's own controls press no button here until they have been left alone this long. */
const QUIET_MS = 1500;

/** Keeps a press that was meant for the game from skipping its results. */
export function useLatePressGuard(
  { bound: cabinet }: View["shell"],
): { onKey(event: KeyboardEvent): void; confirm(): void } {
  const lastPress = useRef(performance.now());
  function isLate(): boolean {
    const now = performance.now(), late = now - lastPress.current < QUIET_MS;
    if (late) lastPress.current = now;
    return late;
  }
  return {
    onKey(event): void {
      const { code, repeat } = event;
      if (code === "Tab") lastPress.current = -Infinity;
      if (!BINDINGS.confirm.keys!.includes(code)) return;
      if (repeat || (usesKey(cabinet, code) && isLate())) event.preventDefault();
    },
    confirm: () => void (usesButton(cabinet, "south") && isLate() || pressFocused()),
  };
}

/** Whether the check of this game's replay, which ends some time after the game, has failed. */
function useDoubt({ results, data: { rankings }, games }: View["shell"]): boolean {
  const [doubtful, setDoubtful] = useState(false), outcome = results.last.value;
  useEffect(() => {
    if (!outcome || outcome.game.run !== games.current.peek()?.run || outcome.rank < 0) return;
    rankings.lists(outcome.game.place?.id).then((lists) =>
      setDoubtful(!!lists.get(outcome.list)?.[outcome.rank]?.doubtful)
    );
  }, [outcome, rankings.version.value]);
  return doubtful;
}

type ByLabel = Readonly<Record<string, string | number>>;

export function figuresOf({ cabinet, word }: View["shell"], run: Run<AnySettings>): ByLabel {
  return cabinet.results?.(run) ?? cabinet.levels?.counts?.(run) ??
    (cabinet.game.score ? { [cabinet.scoreLabel ?? word("score")]: run.score } : {});
}

export function Figures({ figures, best }: { figures: ByLabel; best?: ByLabel }): VNode {
  const word = useContext(WordsContext);
  return (
    <dl class="q-figures">
      {Object.entries(figures).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <PixelText text={`${value}`} />
          </dd>
          {best?.[label] !== undefined && (
            <dd class="q-small">{word("bestFigure", { figure: best[label] })}</dd>
          )}
        </div>
      ))}
    </dl>
  );
}

export function Results({ shell }: View): VNode {
  const { cabinet, word, data: { shelf } } = shell,
    { run, origin, place } = shell.games.current.value!;
  const testing = !!shell.stage.screen.value.editing, won = run.status === "won";
  const outcome = shell.results.last.value, rank = outcome?.game.run === run ? outcome.rank : -1;
  const cleared = won && !testing ? place : undefined;
  const best = cleared && shelf!.bestOf(cleared.level), next = cleared ? indexAfter(cleared) : -1;
  const rewound = rank >= 0 && run.rewound;
  const marks = marksOf({ origin, rewound, doubtful: useDoubt(shell) }, word);
  const guard = useLatePressGuard(shell);
  return (
    <div class="q-overlay" onKeyDownCapture={guard.onKey} onKeyUpCapture={guard.onKey}>
      <Panel
        title={word(!won ? "gameOver" : shelf ? "levelClear" : "youWin")}
        kind={won ? "q-won" : "q-lost"}
        actions={{ back: actionsOf(shell).back, confirm: guard.confirm }}
      >
        <Figures figures={figuresOf(shell, run)} best={best} />
        {marks.length > 0 && (
          <p class="q-small">{word("resultMarks", { marks: marks.join(", ") })}</p>
        )}
        {cabinet.game.score && (
          <p class="q-rank">
            {rank >= 0 && run.score > 0 &&
              (rank === 0 && marks.length === 0
                ? word("newBest")
                : word("placeInRanking", { place: rank + 1 }))}
          </p>
        )}
        <RewindOffer shell={shell} />
        <div class="q-menu q-last-rows">
          {next >= 0 && (
            <Button
              label={word("nextLevel")}
              onPress={() =>
                shell.attempt(() => shell.games.pick(shelf!.placeOf(next, place!.set)))}
            />
          )}
          <Button
            label={word("playAgain")}
            hint={keyHint(shell.bound, "restart")}
            onPress={() => actionsOf(shell).restart?.()}
          />
          <Button label={word("watchReplay")} onPress={() => shell.viewer.openOwn()} />
          {cabinet.library !== false && (
            <Button
              label={word("saveReplay")}
              onPress={() => shell.attempt(() => keepRun(shell, "replay"))}
            />
          )}
          {shelf && !testing && <DialogButton shell={shell} dialog="levels" />}
          {cabinet.game.score && !testing && <DialogButton shell={shell} dialog="ranking" />}
          <LeaveButton shell={shell} />
        </div>
      </Panel>
    </div>
  );
}
