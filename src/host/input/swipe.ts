import type { Direction } from "../../core/geometry.ts";
import type { Controls } from "./controls.ts";

/** Whether a pointer has gone far enough on the glass to be a swipe, and so no tap. */
export function isSwipe(from: PointerEvent, to: PointerEvent): boolean {
  return Math.max(Math.abs(to.clientX - from.clientX), Math.abs(to.clientY - from.clientY)) >= 24;
}

export function listenToSwipes(canvas: HTMLElement, controls: Controls, signal: AbortSignal): void {
  // Offsets are along the canvas's own sides, however CSS has turned it.
  const strokes = new Map<number, [from: PointerEvent, x: number, y: number, swiped?: Direction]>();
  const on = (type: string, handle: (event: PointerEvent) => void): void =>
    canvas.addEventListener(type, handle as EventListener, { signal });

  on("pointerdown", (event) => {
    if (event.button !== 0 || controls.claimed.has(event.pointerId)) return;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    strokes.set(event.pointerId, [event, event.offsetX, event.offsetY]);
  });
  on("pointermove", (event) => {
    const { 0: from, 1: x, 2: y, 3: swiped } = strokes.get(event.pointerId) ?? [];
    if (!from || !isSwipe(from, event)) return;
    const across = event.offsetX - x!, down = event.offsetY - y!;
    const direction = Math.abs(across) > Math.abs(down)
      ? (across > 0 ? "right" : "left")
      : (down > 0 ? "down" : "up");
    // A finger that turns a corner swipes again without lifting.
    if (direction !== swiped) controls.tap(controls.find(({ swipe }) => swipe === direction));
    strokes.set(event.pointerId, [event, event.offsetX, event.offsetY, direction]);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => strokes.delete(event.pointerId));
  }
}
