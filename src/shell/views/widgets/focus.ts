// Who has the focus, and how named actions reach the control that has it.
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ActionName, Handlers } from "../input/bindings.ts";

const handlersOf = new WeakMap<Element, Handlers>();
/** The shells that the player has left for another part of the page. */
const left = new WeakSet<Element>();

export type MenuSound = "move" | "back";

/** The event that asks the shell around a menu for a {@link MenuSound}. */
export const MENU_SOUND = "quadrille-menu-sound";

function sound(element: Element, detail: MenuSound): void {
  element.closest(".q-veil")?.dispatchEvent(new CustomEvent(MENU_SOUND, { detail, bubbles: true }));
}

/** Gives an element these actions, while the focus is on it or inside it. */
export function useActions(element: RefObject<Element | null>, handlers: Handlers): void {
  useLayoutEffect(() => void (element.current && handlersOf.set(element.current, handlers)));
}

/** Hands an action to the focused control, or to what is around it. Returns whether one took it. */
export function sendToFocus(action: ActionName): boolean {
  for (let element = document.activeElement; element; element = element.parentElement) {
    const handler = handlersOf.get(element)?.[action];
    if (!handler) continue;
    const changesValue = (action === "left" || action === "right") &&
      !element.matches(".q-veil, [role=slider]");
    if (action === "back" || changesValue) sound(element, changesValue ? "move" : "back");
    handler();
    return true;
  }
  return false;
}

/** Notes when the player leaves a shell. A click on plain text leaves the focus with no element. */
export function watchFocus(root: HTMLElement, signal: AbortSignal): void {
  for (const type of ["mousedown", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (event.composedPath().includes(root)) left.delete(root);
      else if (!event.defaultPrevented) left.add(root);
    }, { signal });
  }
}

/** Whether the focus has fallen from a control of this element's shell, and may be picked up. */
export function isFocusLoose(element: Element): boolean {
  const root = element.closest(".q-shell")!, active = document.activeElement!;
  if (active === document.body) return !left.has(root);
  return root.contains(active) && active.matches(":disabled, [inert] *");
}

/** After each render, gives a loose focus to the shell itself, where the game takes its keys. */
export function useFocusCatcher(element: RefObject<Element | null>): void {
  useLayoutEffect(() => {
    if (!isFocusLoose(element.current!)) return;
    element.current!.closest<HTMLElement>(".q-shell")!.focus({ preventScroll: true });
  });
}

/** For `onMouseDown`: a click must not take the focus, or the next Space would press the button again. */
export function keepFocus(event: Event): void {
  const root = (event.currentTarget as Element).closest<HTMLElement>(".q-shell")!;
  if (!(event.target as Element).closest("button")) return;
  event.preventDefault();
  // In a frame, the refused click would leave the keys with the outer page.
  if (!document.hasFocus()) globalThis.focus();
  if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
}

/** Whether a control is among those that stay at the foot of a panel as it scrolls. */
export function isStuck(control: Element): boolean {
  for (let part = control; !part.matches(".q-panel, .q-shell"); part = part.parentElement!) {
    const { position, bottom } = getComputedStyle(part);
    if (position === "sticky" && bottom !== "auto") return true;
  }
  return false;
}

/** Where a control lies in its panel: one that is stuck comes after all that is still to scroll. */
function placeOf(control: Element, panel: HTMLElement): DOMRect {
  const box = control.getBoundingClientRect();
  if (isStuck(control)) box.y += panel.scrollHeight - panel.clientHeight - panel.scrollTop;
  return box;
}

/** Moves the focus to the nearest control in a direction, and stays put at the end. */
export function moveFocus(panel: HTMLElement, stepX: number, stepY: number): void {
  const controls = [
    ...panel.querySelectorAll<HTMLElement>(
      "button:enabled, a[href], select, summary, [role=slider]",
    ),
  ]
    .filter((control) => control.tabIndex >= 0);
  if (!controls.includes(document.activeElement as HTMLElement)) return controls[0]?.focus();
  const from = placeOf(document.activeElement!, panel);
  const costs = controls.map((control) => {
    const to = placeOf(control, panel);
    const across = (to.left + to.right - from.left - from.right) / 2,
      down = (to.top + to.bottom - from.top - from.bottom) / 2;
    const ahead = across * stepX + down * stepY, aside = Math.abs(across * stepY + down * stepX);
    const isBeyond = stepX
      ? ahead > from.width / 2 && aside < from.height / 2
      : ahead > from.height / 2;
    return isBeyond ? ahead * 4 + aside : Infinity;
  });
  const best = Math.min(...costs);
  if (best === Infinity) return;
  controls[costs.indexOf(best)].focus();
  sound(panel, "move");
}
