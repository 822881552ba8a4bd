import type { Controls } from "./controls.ts";

/** Whether the key belongs to the page: to a text field, or to the button that has focus. */
function meantForPage(event: KeyboardEvent): boolean {
  // From outside a shadow root, `target` is its host, and not the field inside.
  const element = event.composedPath()[0] as Element | undefined, { code } = event;
  if (element?.closest?.("input, textarea, select, [contenteditable]")) return true;
  return (code === "Space" || code === "Enter") && !!element?.closest?.("button, a, summary");
}

export function listenToKeyboard(
  target: EventTarget,
  controls: Controls,
  signal: AbortSignal,
): void {
  const down = new Set<string>();
  const up = (code: string): unknown => down.delete(code) && controls.up(code);
  target.addEventListener("keydown", (raw) => {
    const event = raw as KeyboardEvent;
    // macOS sends no key-up while Cmd is held, so Cmd lets go of every key.
    if (event.metaKey) down.forEach(up);
    if (!controls.enabled || event.ctrlKey || event.metaKey || event.altKey) return;
    const actions = controls.find(({ keys }) => keys?.includes(event.code));
    if (actions.length === 0 || meantForPage(event)) return;
    event.preventDefault();
    down.add(event.code);
    controls.down(event.code, actions);
  }, { signal });
  target.addEventListener("keyup", (raw) => {
    const { code, key } = raw as KeyboardEvent;
    if (key === "Meta") down.forEach(up);
    up(code);
  }, { signal });
  target.addEventListener("blur", () => controls.releaseAll(), { signal });
}
