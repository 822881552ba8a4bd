/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { copyLink, downloadReplay, keepRun } from "../files/file_actions.ts";
import { Button, type Shortcuts, type View } from "./widgets/panel.tsx";
import type { Shell } from "../state/shell.ts";
import { SPEEDS } from "../state/viewer.ts";

function controlsFor(
  { viewer, stage }: Shell,
): Record<"toggle" | "back" | "on" | "takeOver", () => void> {
  return {
    toggle: () => viewer.toggle(),
    back: () => viewer.holdAt(stage.run.tick - 1),
    on: () => viewer.holdAt(stage.run.tick + 1),
    takeOver: () => viewer.takeOver(),
  };
}

export function viewerShortcuts(shell: Shell): Shortcuts {
  const { toggle, back, on, takeOver } = controlsFor(shell);
  const shift = (step: number) => (): void => shell.viewer.changeSpeed(step);
  const close = (): void => shell.viewer.close();
  return {
    Space: toggle,
    KeyP: toggle,
    ArrowLeft: back,
    ArrowRight: on,
    ArrowUp: shift(1),
    ArrowDown: shift(-1),
    KeyT: takeOver,
    Home: () => shell.viewer.seek(0),
    End: () => shell.viewer.holdAt(shell.stage.run.length),
    Escape: close,
    KeyQ: close,
  };
}

/** The bar under a replay. */
export function Viewer({ shell }: View): VNode {
  const { run } = shell.stage,
    speed = shell.viewer.speed.value,
    playing = shell.viewer.playing.value,
    { toggle, back, on, takeOver } = controlsFor(shell);
  const slider = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => slider.current!.focus({ preventScroll: true }), []);
  return (
    <div class="q-viewer" role="group" aria-label="Replay">
      <div class="q-transport">
        <Button label="Step back" hint="←" icon="stepBack" onPress={back} />
        <Button
          label={playing ? "Pause replay" : "Play replay"}
          hint="Space"
          icon={playing ? "pause" : "play"}
          onPress={toggle}
        />
        <Button label="Step on" hint="→" icon="stepOn" onPress={on} />
        <input
          type="range"
          aria-label="Tick"
          min={0}
          max={run.length}
          value={run.tick}
          ref={slider}
          onInput={(event) => shell.viewer.holdAt(event.currentTarget.valueAsNumber)}
        />
        <span class="q-small">{run.tick}/{run.length}</span>
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => shell.viewer.speed.value = Number(event.currentTarget.value)}
        >
          {SPEEDS.map((each) => <option key={each} value={each}>{each}×</option>)}
        </select>
      </div>
      <div class="q-commands">
        <Button
          plain
          label="Take over"
          hint="T"
          disabled={run.status !== "playing"}
          onPress={takeOver}
        />
        <Button
          plain
          label="Save replay"
          onPress={() => shell.attempt(() => keepRun(shell, "replay"))}
        />
        <Button plain label="Download" onPress={() => downloadReplay(shell)} />
        <Button plain label="Copy link" onPress={() => shell.attempt(() => copyLink(shell))} />
        <Button plain label="Close" hint="Esc" onPress={() => shell.viewer.close()} />
      </div>
    </div>
  );
}
