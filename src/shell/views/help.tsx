/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { ControlList } from "./control_list.tsx";
import { Button, Panel, type View } from "./widgets/panel.tsx";
import { Picture, useSprites } from "./widgets/pixels.tsx";

export function Help({ shell }: View): VNode {
  const { cabinet } = shell, close = (): void => shell.stage.send({ type: "close" });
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
        A gamepad works too. On a touch screen, use the field or the on-screen buttons.
      </p>
      {cabinet.credit && <p class="q-small">{cabinet.credit}</p>}
      <div class="q-row q-sticks">
        <Button label="Back" onPress={close} />
      </div>
    </Panel>
  );
}
