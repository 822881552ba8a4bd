// A mount fetches this when it first sees a gamepad.
import type { Point } from "../../core/geometry.ts";
import type { Action, PadButton, Side } from "./actions.ts";
import type { Controls } from "./controls.ts";
import {
  isDown,
  numberPads,
  PAD_BUTTONS,
  PAD_SIDES,
  type PadState,
  type PadStates,
} from "./pad_layout.ts";

const AXIS_DEAD_ZONE = 0.15;
/** A stick's point grows from nothing at the first of these tilts to 1 at the second. */
const STICK_RANGE = [0.2, 0.9] as const;
const STICK_STEP = 1 / 32;
/** A point that has moved less than this is a trembling thumb, and stays out of the recording. */
const TREMBLE = 1 / 20;
/** A trigger goes down past the first of these, and comes up only below the second. */
const TRIGGER_DOWN = 0.3, TRIGGER_UP = 0.2;

type Test = (action: Action) => boolean | undefined;

/** In steps of 5, for the same reason as `TREMBLE`. */
function toAxis(tilt: number): number {
  if (!(Math.abs(tilt) > AXIS_DEAD_ZONE)) return 0;
  return Math.round(Math.max(-1, Math.min(1, tilt)) * 20) * 5;
}

/** Returns a function that reads one gamepad, or notes that it has gone. `number` counts from 1. */
export function followGamepad(
  controls: Controls,
  number: number,
  id: string = `pad ${number}`,
): (pad: PadState | undefined) => void {
  const down = new Set<string>(), axes = new Map<string, number>();
  const tilts = new Map<Side, Point & { size: number }>();
  const find = (test: Test): string[] =>
    controls.find((action) =>
      (action.gamepad ?? action.player ?? number) === number && test(action)
    );

  /** A button that is held through a pause does not press again, as it may have worked a menu. */
  function button(name: string, pressed: boolean, test: Test): void {
    if (pressed === down.has(name)) return;
    if (pressed) down.add(name), controls.down(`${id} ${name}`, find(test));
    else down.delete(name), controls.up(`${id} ${name}`);
  }

  function axis(name: string, tilt: number, test: Test): void {
    const value = toAxis(tilt);
    if (value === (axes.get(name) ?? 0) || !controls.enabled) return;
    axes.set(name, value);
    for (const action of find(test)) controls.aim({ action, type: "axis", value });
  }

  function stick(side: Side, across: number, along: number): void {
    if (!controls.enabled) return;
    const [least, most] = STICK_RANGE, tilt = Math.hypot(across, along);
    const size = tilt > least ? Math.min(1, (tilt - least) / (most - least)) : 0;
    const way = size ? { x: across / tilt, y: along / tilt } : { x: 0, y: 0 };
    const now = { x: way.x * size, y: way.y * size, size };
    const last = tilts.get(side) ?? { x: 0, y: 0, size: 0 };
    const actions = find(({ stick, axis }) => stick === side && !axis);
    const atEnd = size !== last.size && (size === 0 || size === 1);
    if (atEnd || Math.hypot(now.x - last.x, now.y - last.y) > TREMBLE) {
      tilts.set(side, now);
      for (const action of actions) {
        const { latch } = controls.actions[action], point = latch ? way : now;
        const [x, y] = [point.x, point.y].map((part) =>
          Math.round(part / STICK_STEP) * STICK_STEP || 0
        );
        const before = controls.points.get(action);
        if ((latch && !size) || (x === before?.x && y === before.y)) continue;
        controls.aim({ action, type: "point", x, y });
      }
    }
    if (tilts.get(side)?.size) controls.down(`${id} ${side} stick`, actions);
    else controls.up(`${id} ${side} stick`);
  }

  return (pad) => {
    for (const name of Object.keys(PAD_BUTTONS) as PadButton[]) {
      button(name, isDown(pad, name), (action) => action.pad?.includes(name));
    }
    for (const side of ["left", "right"] as const) {
      const places = PAD_SIDES[side], trigger = pad?.buttons[places.trigger];
      const x = pad?.axes[places.axis] ?? 0, y = pad?.axes[places.axis + 1] ?? 0;
      axis(`${side} x`, x, ({ axis, stick = "left" }) => axis === "x" && stick === side);
      axis(`${side} y`, y, ({ axis, stick = "left" }) => axis === "y" && stick === side);
      stick(side, x, y);
      const clicked = !!pad?.buttons[places.click]?.pressed;
      button(`${side} click`, clicked, ({ stickClick }) => stickClick === side);
      const name = `${side} trigger`, pull = trigger?.value || Number(!!trigger?.pressed);
      const isTrigger: Test = ({ trigger }) => trigger === side;
      axis(name, pull, isTrigger);
      button(name, pull > (down.has(name) ? TRIGGER_UP : TRIGGER_DOWN), isTrigger);
    }
  };
}

/** Returns a function to call once a frame: gamepads send no events of their own. */
export function followGamepads(controls: Controls, seats?: number[]): (pads: PadStates) => void {
  const followers: ReturnType<typeof followGamepad>[] = [];
  return (pads) =>
    numberPads(pads, seats).forEach((pad, i) =>
      (followers[i] ??= followGamepad(controls, i + 1))(pad)
    );
}
