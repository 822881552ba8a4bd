import type { Direction, Point } from "../../core/geometry.ts";
import type { Action } from "./actions.ts";
import type { Controls } from "./controls.ts";

/** In CSS pixels. */
const SWIPE_DISTANCE = 24;
/** Points are rounded to this part of a cell, which keeps recordings small. */
const POINT_STEP = 1 / 16;

/** `locate` gives the point of the field under a pointer, once there is a frame to go by. */
export function listenToPointer(
  canvas: HTMLCanvasElement,
  controls: Controls,
  locate: (event: PointerEvent) => Point | undefined,
  signal: AbortSignal,
): void {
  const strokes = new Map<number, { x: number; y: number; swiped?: Direction }>();
  const on = (type: string, handle: (event: PointerEvent) => void): void =>
    canvas.addEventListener(type, (event) => handle(event as PointerEvent), { signal });

  function aim(event: PointerEvent, mode: Action["pointer"]): string[] {
    const point = locate(event);
    if (!point) return [];
    const [x, y] = [point.x, point.y].map((cells) => Math.floor(cells / POINT_STEP) * POINT_STEP);
    const actions = controls.find(({ pointer }) => pointer === mode);
    for (const action of actions) controls.aim({ action, type: "point", x, y });
    return actions;
  }

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    strokes.set(event.pointerId, { x: event.clientX, y: event.clientY });
    aim(event, "hover");
    controls.down(`pointer ${event.pointerId}`, aim(event, "drag"));
  });
  on("pointermove", (event) => {
    aim(event, "hover");
    const stroke = strokes.get(event.pointerId);
    if (!stroke) return;
    aim(event, "drag");
    const across = event.clientX - stroke.x, down = event.clientY - stroke.y;
    if (Math.max(Math.abs(across), Math.abs(down)) < SWIPE_DISTANCE) return;
    const direction = Math.abs(across) > Math.abs(down)
      ? (across > 0 ? "right" : "left")
      : (down > 0 ? "down" : "up");
    // A finger that turns a corner swipes again without lifting.
    if (direction !== stroke.swiped) {
      controls.tap(controls.find(({ swipe }) => swipe === direction));
    }
    strokes.set(event.pointerId, { x: event.clientX, y: event.clientY, swiped: direction });
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      const stroke = strokes.get(event.pointerId);
      if (type === "pointerup" && stroke && !stroke.swiped) controls.tap(aim(event, "tap"));
      strokes.delete(event.pointerId);
      controls.up(`pointer ${event.pointerId}`);
    });
  }
}

/** Makes an element hold an action down while it is pressed. */
export function listenToButton(
  element: HTMLElement,
  action: string,
  controls: Controls,
  signal: AbortSignal,
): void {
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    controls.down(`button ${event.pointerId}`, [action]);
  }, { signal });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => controls.up(`button ${event.pointerId}`), { signal });
  }
  // A click that no pointer made comes from a keyboard or a screen reader.
  element.addEventListener("click", (event) => {
    if (event.detail === 0) controls.tap([action]);
  }, { signal });
}
