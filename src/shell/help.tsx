/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Bitmap } from "../render/sheet.ts";
import { type Cabinet, controlsOf } from "./cabinet.ts";
import type { View } from "./menus.tsx";
import { Button, Panel } from "./panel.tsx";
import { Picture } from "./pixels.tsx";

const SHELL_CONTROLS = [["P", "pause"], ["R", "restart"], ["M", "sound"]] as const;

export function ControlList({ cabinet, brief }: { cabinet: Cabinet; brief?: boolean }): VNode {
  return (
    <ul class="q-controls">
      {[...controlsOf(cabinet), ...brief ? [] : SHELL_CONTROLS].map(([keys, does]) => (
        <li key={keys}>
          <kbd>{keys}</kbd> {does}
        </li>
      ))}
    </ul>
  );
}

export function Help({ session }: View): VNode {
  const { cabinet } = session, close = (): void => session.showDialog(undefined);
  const [sprites, setSprites] = useState<Record<string, Bitmap>>({});
  useEffect(() => {
    Promise.all(cabinet.game.sprites.map((sheet) => sheet())).then((sheets) =>
      setSprites(Object.assign({}, ...sheets))
    );
  }, [cabinet]);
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
      <div class="q-menu">
        <Button label="Back" onPress={close} />
      </div>
    </Panel>
  );
}
