/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { copyLink, downloadReplay, keepRun } from "../files/file_actions.ts";
import { SPEEDS } from "../state/viewer.ts";
import { actionsOf } from "./input/actions.ts";
import { isFocusLoose, keepFocus } from "./widgets/focus.ts";
import { Button, type View } from "./widgets/panel.tsx";

/** The scores of the runs that were opened from the ranking. */
export const rankedScores: WeakMap<object, number> = new WeakMap();

/** The figure that is ranked, which the game itself may not draw. */
function Score({ shell: { cabinet, stage: { run }, word } }: View): VNode {
  const ranked = rankedScores.get(run),
    { score } = run,
    label = cabinet.scoreLabel ?? word("score");
  return (
    <span>
      {ranked === undefined
        ? word("figure", { label, value: score })
        : word("scoreRanked", { label, value: score, ranked })}
    </span>
  );
}

/** The bar under a replay. */
export function Viewer({ shell }: View): VNode {
  const { cabinet, viewer, word, stage: { run } } = shell, actions = actionsOf(shell);
  const playing = viewer.playing.value, slider = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const self = slider.current!;
    if (isFocusLoose(self) || self.closest(".q-shell")!.contains(document.activeElement)) {
      self.focus({ preventScroll: true });
    }
  }, []);
  return (
    <div class="q-viewer" role="group" aria-label={word("replay")} onMouseDown={keepFocus}>
      <div class="q-scrub">
        <input
          type="range"
          aria-label={word("tick")}
          min={0}
          max={run.length}
          value={run.tick}
          ref={slider}
          onInput={(event) => viewer.holdAt(event.currentTarget.valueAsNumber)}
        />
        <p class="q-small">
          <span>{word("tickOf", { tick: run.tick, count: run.length })}</span>
          {cabinet.game.score && <Score shell={shell} />}
        </p>
      </div>
      <div class="q-commands">
        <Button label={word("stepBack")} hint="←" icon="stepBack" onPress={actions.left} />
        <Button
          label={word(playing ? "pauseReplay" : "playReplay")}
          hint="Space"
          icon={playing ? "pause" : "play"}
          onPress={actions.pause}
        />
        <Button label={word("stepOn")} hint="→" icon="stepOn" onPress={actions.right} />
        <select
          aria-label={word("speed")}
          value={viewer.speed.value}
          onChange={(event) => viewer.speed.value = Number(event.currentTarget.value)}
        >
          {SPEEDS.map((each) => <option key={each} value={each}>{each}×</option>)}
        </select>
        <div class="q-replay-uses">
          {cabinet.rewind !== false && (
            <Button plain label={word("takeOver")} hint="T" onPress={actions.takeOver} />
          )}
          {cabinet.library !== false && (
            <Button
              plain
              label={word("saveReplay")}
              onPress={() => shell.attempt(() => keepRun(shell, "replay"))}
            />
          )}
          <Button
            plain
            label={word("download")}
            onPress={() => downloadReplay(shell)}
          />
          <Button
            plain
            label={word("copyLink")}
            onPress={() => shell.attempt(() => copyLink(shell))}
          />
          <Button plain label={word("close")} hint="Esc" onPress={actions.back} />
        </div>
      </div>
    </div>
  );
}
