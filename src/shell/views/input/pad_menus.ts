/** The keys that a gamepad's buttons stand for in menus, by their standard numbers. */
const MENU_KEYS: Readonly<Record<number, string>> = {
  0: "Enter",
  1: "Escape",
  12: "ArrowUp",
  13: "ArrowDown",
  14: "ArrowLeft",
  15: "ArrowRight",
};
/** These work in play too: Start pauses, and the bumpers rewind or undo, and redo. */
const PLAY_KEYS: Readonly<Record<number, string>> = { 9: "KeyP", 4: "Backspace", 5: "KeyY" };

/** Lets a gamepad work the menus inside `root`, and pause with its Start button. */
export function listenToMenuPad(
  root: HTMLElement,
  inMenu: () => boolean,
  signal: AbortSignal,
): void {
  let before = new Set<number>(), request = 0;
  const poll = (): void => {
    const pads = navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];
    const now = new Set(
      pads.flatMap(({ buttons }) => buttons.flatMap(({ pressed }, i) => pressed ? i : [])),
    );
    const focused = document.activeElement as HTMLElement;
    for (const button of root.contains(focused) ? now.difference(before) : []) {
      const code = (inMenu() ? MENU_KEYS[button] : undefined) ?? PLAY_KEYS[button];
      if (code === "Enter") focused.click();
      else if (code) {
        focused.dispatchEvent(
          new KeyboardEvent("keydown", { code, bubbles: true, cancelable: true }),
        );
      }
    }
    for (const button of before.difference(now)) {
      if (PLAY_KEYS[button]) {
        root.dispatchEvent(new KeyboardEvent("keyup", { code: PLAY_KEYS[button] }));
      }
    }
    before = now;
    request = pads.length > 0 ? requestAnimationFrame(poll) : 0;
  };
  addEventListener("gamepadconnected", () => request || poll(), { signal });
  signal.addEventListener("abort", () => cancelAnimationFrame(request));
  poll();
}
