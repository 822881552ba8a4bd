import type { PadButton } from "./actions.ts";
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

/** Returns a function to call once a frame: gamepads send no events of their own. */
export function watchGamepads(controls: Controls): () => void {
  const lastAxes = [0, 0];
  const down = new Set<string>();
  return () => {
    const pads = navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];
    if (pads.length === 0 && down.size === 0 && !lastAxes[0] && !lastAxes[1]) return;

    for (const [name, [button, axis = 0, sign = 0]] of Object.entries(BUTTONS)) {
      const source = `pad ${name}`;
      if (
        !pads.some((pad) =>
          pad.buttons[button]?.pressed || pad.axes[axis] * sign > STICK_PRESSES_AT
        )
      ) {
        if (down.delete(source)) controls.up(source);
      } else if (!down.has(source)) {
        down.add(source);
        controls.down(source, controls.find(({ pad }) => pad?.includes(name as PadButton)));
      }
    }
    (["x", "y"] as const).forEach((way, index) => {
      const tilt = pads.map((pad) => pad.axes[index]).find((each) => Math.abs(each) > DEAD_ZONE) ??
        0;
      // Steps of 5 keep a trembling thumb out of the recording.
      const value = Math.round(Math.max(-1, Math.min(1, tilt)) * 20) * 5 + 0;
      if (value === lastAxes[index] || !controls.enabled) return;
      lastAxes[index] = value;
      for (const action of controls.find(({ axis }) => axis === way)) {
        controls.aim({ action, type: "axis", value });
      }
    });
  };
}
