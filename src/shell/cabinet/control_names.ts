import { DIRECTIONS } from "../../core/geometry.ts";
import type { Card } from "./cabinet.ts";
import type { Wording } from "./wording.ts";

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Comma: ",",
  Period: ".",
  Escape: "Esc",
};
const POINTER_WORDS = { tap: "pointerTap", drag: "pointerDrag", hover: "pointerHover" } as const;

export function keyName(code: string): string {
  return KEY_NAMES[code] ?? code.replace(/\b(Key|Digit)/, "");
}

/** An action's name as a player would say it: `up1` is player 1's up, and `fireLaser` two words. */
export function actionName(name: string, word: Wording): string {
  const [, stem, player] = name.match(/^(.*?)(\d*)$/s)!;
  const direction = DIRECTIONS.find((each) => each === stem);
  if (!direction) {
    return name.replace(/(?<=\p{Ll})(?=[\p{Lu}\d])|[_-]+/gu, " ").toLowerCase();
  }
  return player ? word("playerAction", { action: word(direction), player }) : word(direction);
}

/** Pairs of controls and what they do: the card's own, or else from the game's actions. */
export function controlsOf({ controls, game }: Card, word: Wording): NonNullable<Card["controls"]> {
  return controls ?? Object.entries(game.actions).flatMap(([name, { keys = [], pointer }]) => {
    const shown = [...keys.map(keyName), ...pointer ? [word(POINTER_WORDS[pointer])] : []];
    return shown.length > 0 ? [[shown.join(" / "), actionName(name, word)] as const] : [];
  });
}
