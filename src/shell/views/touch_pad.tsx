/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Direction, DIRECTIONS } from "../../core/geometry.ts";
import { listenToStick } from "../../host/input/touch_stick.ts";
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

/** A stick for each side that an action names, and a ring that shows a thumb where to land. */
export function TouchSticks({ shell }: View): VNode {
  const mounted = shell.stage.display.value, rings = useRef<HTMLDivElement>(null);
  const actions = Object.values(shell.bound.game.actions);
  const sides = [...new Set(actions.flatMap(({ stick }) => stick ?? []))];
  // A lone stick has the whole field, unless the other hand has something to do there.
  const half = sides.length > 1 ||
    actions.some(({ pointer, space }) =>
      pointer === "drag" || (pointer === "hover" && space !== "screen")
    );
  useEffect(() => {
    if (!mounted) return;
    const canvas = rings.current!.parentElement!.querySelector("canvas")!;
    const stops = sides.map((side) => listenToStick(mounted, canvas, { side, half }));
    return () => stops.forEach((stop) => stop());
  }, [mounted, sides.join(), half]);
  return (
    <div class="q-thumbs" ref={rings}>
      {sides.map((side) => <div key={side} data-side={side} />)}
    </div>
  );
}

/** The on-screen buttons, which the style sheet shows only on touch screens. */
export function TouchPad({ shell }: View): VNode {
  const buttons = (directions: boolean): VNode[] =>
    Object.entries(shell.bound.game.actions).flatMap(([action, { button }]) =>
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
