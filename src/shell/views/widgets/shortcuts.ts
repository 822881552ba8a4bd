/** What a key does, by its `code`, or by `Ctrl+` and its code. */
export type Shortcuts = Readonly<Record<string, (() => void) | undefined>>;

/** The `keyCode` of a key that an input method has used. Safari has ended the composition by then. */
const INPUT_METHOD = 229;

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD;
}

export function isTyping(event: Event): boolean {
  return !!(event.target as Element).closest?.(
    "input:not([type=range], [type=checkbox]), textarea",
  );
}

/** A key's name among shortcuts, unless it has been used or is meant for a field. */
export function keyOf(event: KeyboardEvent): string | undefined {
  const isForField = isComposing(event) || (isTyping(event) && event.code !== "Escape");
  if (event.defaultPrevented || event.altKey || isForField) return undefined;
  return (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.code;
}

export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): void {
  const shortcut = shortcuts[keyOf(event) ?? ""];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
}
