/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { ControlList, KeyList, levelControls } from "./control_list.tsx";
import { KeysButton } from "./menus/menus.tsx";
import { Button, Panel, type View } from "./widgets/panel.tsx";
import { Picture, useSprites } from "./widgets/pixels.tsx";

export function Help({ shell }: View): VNode {
  const { cabinet, word } = shell, close = (): void => shell.stage.send({ type: "close" });
  const sprites = useSprites(cabinet.game);
  return (
    <Panel title={word("howToPlay")} kind="q-wide" actions={{ back: close }}>
      {cabinet.blurb && <p>{cabinet.blurb}</p>}
      <ul class="q-legend">
        {cabinet.legend?.map(([sprite, meaning]) => (
          <li key={meaning}>
            {sprites[sprite] ? <Picture bitmap={sprites[sprite]} /> : <span class="q-picture" />}
            <span>{meaning}</span>
          </li>
        ))}
      </ul>
      <ControlList shell={shell} />
      {shell.bound.levels && <KeyList pairs={levelControls(shell.bound, word)} />}
      <p class="q-small">{word("otherDevices")}</p>
      {shell.stage.display.value?.renderer === "canvas2d" && (
        <p class="q-small">{word("canvasRenderer")}</p>
      )}
      {cabinet.credit && <p class="q-small">{cabinet.credit}</p>}
      <div class="q-row q-sticks">
        <Button label={word("back")} onPress={close} first />
        <KeysButton shell={shell} always />
      </div>
    </Panel>
  );
}
