/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { copyLink, downloadReplay, keepRun } from "../files/file_actions.ts";
import { Button, type Shortcuts, type View } from "./widgets/panel.tsx";
import type { Session } from "../state/shell.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

function controlsFor(session: Session): Record<"toggle" | "back" | "on" | "takeOver", () => void> {
  const { run } = session, atEnd = (): boolean => run.tick >= run.length;
  return {
    toggle: () =>
      session.steerViewer({ playing: !session.watching.playing }, atEnd() ? 0 : undefined),
    back: () => session.steerViewer({ playing: false }, run.tick - 1),
    on: () => session.steerViewer({ playing: false }, run.tick + 1),
    takeOver(): void {
      if (run.status !== "playing") return;
      session.continueRun(run);
      session.show("playing");
    },
  };
}

export function viewerShortcuts(session: Session): Shortcuts {
  const { toggle, back, on, takeOver } = controlsFor(session);
  const shift = (step: number) => (): void =>
    session.steerViewer({
      speed: SPEEDS[SPEEDS.indexOf(session.watching.speed) + step] ?? session.watching.speed,
    });
  const close = (): void => session.stopWatching();
  return {
    Space: toggle,
    KeyP: toggle,
    ArrowLeft: back,
    ArrowRight: on,
    ArrowUp: shift(1),
    ArrowDown: shift(-1),
    KeyT: takeOver,
    Home: () => session.steerViewer({}, 0),
    End: () => session.steerViewer({ playing: false }, session.run.length),
    Escape: close,
    KeyQ: close,
  };
}

/** The bar under a replay. */
export function Viewer({ session }: View): VNode {
  const { run, watching: { speed, playing } } = session,
    { toggle, back, on, takeOver } = controlsFor(session);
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
          onInput={(event) =>
            session.steerViewer({ playing: false }, event.currentTarget.valueAsNumber)}
        />
        <span class="q-small">{run.tick}/{run.length}</span>
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => session.steerViewer({ speed: Number(event.currentTarget.value) })}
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
          onPress={() => session.attempt(() => keepRun(session, "replay"))}
        />
        <Button plain label="Download" onPress={() => downloadReplay(session)} />
        <Button plain label="Copy link" onPress={() => session.attempt(() => copyLink(session))} />
        <Button plain label="Close" hint="Esc" onPress={() => session.stopWatching()} />
      </div>
    </div>
  );
}
