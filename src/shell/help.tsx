/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { type Cabinet, controlsOf } from "./cabinet.ts";
import { Button, Panel, type View } from "./panel.tsx";
import { Picture, useSprites } from "./pixels.tsx";

function shellControls({ game, commands = [] }: Cabinet): (readonly [string, string])[] {
  const claimed = (letter: string): boolean => commands.some(({ key }) => key === `Key${letter}`);
  const time = game.turnBased ? ["Z / Y", "undo, redo"] as const : ["Backspace", "rewind"] as const;
  const pause = claimed("P") ? ["Esc", "menu"] as const : ["P", "pause"] as const;
  const all = [time, pause, ["R", "restart"], [
    "M",
    "sound",
  ]] as const;
  return all.filter(([letter]) => !claimed(letter));
}

export function ControlList({ cabinet, brief }: { cabinet: Cabinet; brief?: boolean }): VNode {
  return (
    <ul class="q-controls">
      {[...controlsOf(cabinet), ...brief ? [] : shellControls(cabinet)].map(([keys, does]) => (
        <li key={keys}>
          <kbd>{keys}</kbd> {does}
        </li>
      ))}
    </ul>
  );
}

export function Help({ session }: View): VNode {
  const { cabinet } = session, close = (): void => session.showDialog(undefined);
  const sprites = useSprites(cabinet.game);
  return (
    <Panel title="How to play" kind="q-wide" shortcuts={{ Escape: close }}>
      {cabinet.blurb && <p>{cabinet.blurb}</p>}
      <ul class="q-legend">
        {cabinet.legend?.map(([sprite, meaning]) => (
          <li key={meaning}>
            {sprites[sprite] && <Picture bitmap={sprites[sprite]} />}
            <span>{meaning}</span>
          </li>
        ))}
      </ul>
      <ControlList cabinet={cabinet} />
      <p class="q-small">
        A gamepad works too. On a touch screen, use the field or the buttons beside it.
      </p>
      {cabinet.credit && <p class="q-small">{cabinet.credit}</p>}
      <div class="q-menu">
        <Button label="Back" onPress={close} />
      </div>
    </Panel>
  );
}
