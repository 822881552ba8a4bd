import type { Controls } from "./controls.ts";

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
