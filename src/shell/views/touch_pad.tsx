/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Direction, DIRECTIONS } from "../../core/geometry.ts";
import type { View } from "./widgets/panel.tsx";
import { Icon, PixelText } from "./widgets/pixels.tsx";

const isDirection = (label: string): label is Direction =>
  DIRECTIONS.some((direction) => direction === label);

function PadButton(
  { shell, action, label }: View & { action: string; label: string },
): VNode {
  const mounted = shell.stage.display.value, button = useRef<HTMLButtonElement>(null);
  useEffect(() => mounted?.bindButton(button.current!, action), [mounted, action]);
  return (
    <button
      type="button"
      class={isDirection(label) ? `q-${label}` : ""}
      aria-label={isDirection(label) ? shell.word(label) : label}
      tabIndex={-1}
      ref={button}
    >
      {isDirection(label) ? <Icon name={label} /> : <PixelText text={label} />}
    </button>
  );
}

/** The on-screen buttons, which the style sheet shows only on touch screens. */
export function TouchPad({ shell }: View): VNode {
  const buttons = (directions: boolean): VNode[] =>
    Object.entries(shell.cabinet.game.actions).flatMap(([action, { button }]) =>
      button && isDirection(button) === directions
        ? [<PadButton key={action} shell={shell} action={action} label={button} />]
        : []
    );
  return (
    <>
      <div class="q-pad q-directions">{buttons(true)}</div>
      <div class="q-pad q-actions">{buttons(false)}</div>
    </>
  );
}
