import { canPerform, perform } from "../../files/perform.ts";
import type { Shell } from "../../state/shell.ts";
import { keyOf } from "../widgets/shortcuts.ts";
import { actionsOf } from "./actions.ts";
import { actionsOfKey, BINDINGS, usesKey } from "./bindings.ts";

/** What a key does now. In play, the game's own commands and actions come before the shell's. */
export function handlerOfKey(
  shell: Shell,
  key: string,
  repeating = false,
): (() => void) | undefined {
  const cabinet = shell.bound;
  if (shell.atPlay && usesKey(cabinet, key)) {
    // Commands that are never on offer together, such as pause and resume, may share a key.
    const sharing = cabinet.commands?.filter((each) => each.key === key) ?? [];
    const command = sharing.findLast((each) => canPerform(shell, each)) ?? sharing.at(-1);
    return command && (() => repeating || perform(shell, command));
  }
  const actions = actionsOf(shell);
  const role = cabinet.commands?.find((each) => each.key === key)?.role;
  const names = role === "restart" || role === "save" ? [role] : actionsOfKey(key, repeating);
  return names.map((name) => actions[name]).find(Boolean);
}

export function listenToShellKeys(shell: Shell, root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => {
    // macOS sends no key-up while Cmd is held.
    if (event.metaKey) shell.games.holdRewind(false);
    const key = keyOf(event);
    const pressesButton = BINDINGS.confirm.keys!.includes(event.code) &&
      (event.target as Element).closest("button, a, select, summary");
    const handler = key && !pressesButton && handlerOfKey(shell, key, event.repeat);
    if (!handler) return;
    event.preventDefault();
    handler();
  }, { signal });
  // On the window, since the focus may have moved while the key was down.
  addEventListener("keyup", ({ code }) => {
    if (BINDINGS.rewind.keys!.includes(code)) shell.games.holdRewind(false);
  }, { signal });
}
