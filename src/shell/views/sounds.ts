import type { Tone } from "../../host/sound/audio.ts";
import { Speaker } from "../../host/sound/speaker.ts";
import type { Shell } from "../state/shell.ts";
import { MENU_SOUND, type MenuSound } from "./widgets/focus.ts";

/**
 * Plays the shell's tones. They have a speaker of their own, since a game may have none, and its own
 * is silent behind the title and cut off by every seek.
 */
export function createTonePlayer(life: AbortSignal): (tone: Tone, volume: number) => void {
  const speaker = new Speaker(console.warn);
  life.addEventListener("abort", () => speaker.destroy());
  return (tone, volume) => {
    // A browser allows no sound before the first key or tap.
    if (navigator.userActivation?.hasBeenActive === false) return;
    speaker.volume = volume;
    speaker.unlock();
    speaker.play(tone);
  };
}

/** Sounds each move, choice and step back in a menu, by whatever device it is made. */
export function listenToMenus(shell: Shell, root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener(
    MENU_SOUND,
    (event) => shell.playSound((event as CustomEvent<MenuSound>).detail),
    { signal },
  );
  // On the way down, since the button may be gone once it has been pressed.
  root.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest(".q-veil button:enabled");
    if (button) shell.playSound(button.hasAttribute("data-back") ? "back" : "choose");
  }, { signal, capture: true });
}
