import type { Action, PadButton } from "./actions.ts";
import type { Controls } from "./controls.ts";

/** For each button, its number in the standard mapping, and the stick axis and sign that also press it. */
const BUTTONS: Readonly<Record<PadButton, readonly [number, number?, number?]>> = {
  south: [0],
  east: [1],
  west: [2],
  north: [3],
  leftBumper: [4],
  rightBumper: [5],
  up: [12, 1, -1],
  down: [13, 1, 1],
  left: [14, 0, -1],
  right: [15, 0, 1],
};

const STICK_PRESSES_AT = 0.55;
const DEAD_ZONE = 0.15;

/** Returns a function that reads one gamepad, or notes that it has gone. `number` counts from 1. */
function watchGamepad(controls: Controls, number: number): (pad: Gamepad | undefined) => void {
  const lastAxes = [0, 0], down = new Set<string>();
  const find = (test: (action: Action) => boolean | undefined): string[] =>
    controls.find((action) => (action.gamepad ?? number) === number && test(action));
  return (pad) => {
    for (const [name, [button, axis = 0, sign = 0]] of Object.entries(BUTTONS)) {
      const source = `pad ${number} ${name}`;
      if (!pad || !(pad.buttons[button]?.pressed || pad.axes[axis] * sign > STICK_PRESSES_AT)) {
        if (down.delete(source)) controls.up(source);
      } else if (!down.has(source)) {
        down.add(source);
        controls.down(source, find((action) => action.pad?.includes(name as PadButton)));
      }
    }
    (["x", "y"] as const).forEach((way, index) => {
      const tilt = pad?.axes[index] ?? 0;
      // Steps of 5 keep a trembling thumb out of the recording.
      const value = Math.abs(tilt) > DEAD_ZONE
        ? Math.round(Math.max(-1, Math.min(1, tilt)) * 20) * 5
        : 0;
      if (value === lastAxes[index] || !controls.enabled) return;
      lastAxes[index] = value;
      for (const action of find(({ axis }) => axis === way)) {
        controls.aim({ action, type: "axis", value });
      }
    });
  };
}

/** Returns a function to call once a frame: gamepads send no events of their own. */
export function watchGamepads(controls: Controls): () => void {
  const watchers: ReturnType<typeof watchGamepad>[] = [];
  return () => {
    const pads = navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];
    while (watchers.length < pads.length) {
      watchers.push(watchGamepad(controls, watchers.length + 1));
    }
    watchers.forEach((watch, i) => watch(pads[i]));
  };
}
