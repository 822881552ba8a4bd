import type { Controls } from "./controls.ts";

/** Whether the key belongs to the page: to a text field, or to the button that has focus. */
function meantForPage({ target, code }: KeyboardEvent): boolean {
  const element = target as Element | null;
  if (element?.closest?.("input, textarea, select, [contenteditable]")) return true;
  return (code === "Space" || code === "Enter") && !!element?.closest?.("button, a, summary");
}

export function listenToKeyboard(
  target: EventTarget,
  controls: Controls,
  signal: AbortSignal,
): void {
  target.addEventListener("keydown", (raw) => {
    const event = raw as KeyboardEvent;
    if (!controls.enabled || event.ctrlKey || event.metaKey || event.altKey) return;
    const actions = controls.find(({ keys }) => keys?.includes(event.code));
    if (actions.length === 0 || meantForPage(event)) return;
    event.preventDefault();
    controls.down(event.code, actions);
  }, { signal });
  target.addEventListener("keyup", (event) => controls.up((event as KeyboardEvent).code), {
    signal,
  });
  target.addEventListener("blur", () => controls.releaseAll(), { signal });
}
