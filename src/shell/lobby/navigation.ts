// Arrows, WASD and gamepads move about the lobby as they do about a menu.
import { type ActionName, actionsOfButton, actionsOfKey } from "../views/input/bindings.ts";
import { watchButtons } from "../views/input/pad_buttons.ts";
import { moveFocus } from "../views/widgets/focus.ts";
import { pressFocused } from "../views/widgets/panel.tsx";
import { keyOf } from "../views/widgets/shortcuts.ts";

const STEPS: { readonly [Name in ActionName]?: readonly [number, number] } = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
};

/** A card's link is at its foot, so the focus alone would leave its picture out of view. */
export function showFocusedCard(): void {
  const link = document.activeElement!;
  link.closest(".q-card")?.scrollIntoView({ block: "nearest" });
  link.scrollIntoView({ block: "nearest" });
}

export function navigateLobby(root: HTMLElement, onMove: () => void, signal: AbortSignal): void {
  /** Returns whether it took one of the actions. With nothing chosen yet, to confirm is to begin. */
  function move(actions: ActionName[]): boolean {
    const before = document.activeElement, begins = before === root && actions.includes("confirm");
    const step = begins ? STEPS.down : actions.map((name) => STEPS[name]).find(Boolean);
    if (!step) return false;
    moveFocus(root, ...step);
    if (document.activeElement !== before) {
      showFocusedCard();
      onMove();
    } else if (step[1]) root.scrollBy(0, step[1] * root.scrollHeight);
    return true;
  }
  root.addEventListener("keydown", (event) => {
    // An Enter that is still held from a game's Exit must not open that game again.
    const isEcho = event.repeat && event.key === "Enter";
    const scrollsText = (event.target as Element).matches(".q-notice p");
    if (isEcho || !scrollsText && move(actionsOfKey(keyOf(event) ?? ""))) event.preventDefault();
  }, { signal });
  root.addEventListener("keyup", ({ key }) => key === "Tab" && onMove(), { signal });
  watchButtons((button, _, pressed) => {
    const actions = actionsOfButton(button);
    if (!pressed || !root.contains(document.activeElement) || move(actions)) return;
    if (actions.includes("confirm")) pressFocused();
  }, signal);
}
