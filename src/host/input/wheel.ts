import type { Controls } from "./controls.ts";

/** The pixels that a notch scrolls. A trackpad sends many small parts of one. */
const NOTCH = 100;
/** Systems disagree on a notch's size, but none sends this much for less than one. */
const SMALLEST_NOTCH = 40;
const MAX_NOTCHES = 5;
/** After this many quiet milliseconds, the least turn is a notch. */
const REST_MS = 200;

export function listenToWheel(canvas: HTMLElement, controls: Controls, signal: AbortSignal): void {
  let saved = 0, lastTime = -Infinity, lastWay = "";
  canvas.addEventListener("wheel", (event) => {
    const way = event.deltaY < 0 ? "up" : "down";
    const actions = controls.find(({ wheel }) => wheel === way);
    // With Ctrl, and in a pinch, the wheel zooms the page.
    if (!controls.enabled || actions.length === 0 || event.ctrlKey || !event.deltaY) return;
    event.preventDefault();
    const pixels = Math.abs(event.deltaY) * [1, NOTCH / 3, NOTCH][event.deltaMode];
    const fresh = way !== lastWay || event.timeStamp - lastTime > REST_MS;
    [lastWay, lastTime] = [way, event.timeStamp];
    saved += pixels;
    if (!fresh && pixels < SMALLEST_NOTCH && saved < NOTCH) return;
    saved = 0;
    const notches = Math.max(1, Math.min(MAX_NOTCHES, Math.round(pixels / NOTCH)));
    for (let i = 0; i < notches; i++) controls.tap(actions);
  }, { signal, passive: false });
}
