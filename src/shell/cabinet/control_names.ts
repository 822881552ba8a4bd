import { DIRECTIONS } from "../../core/geometry.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Action } from "../../host/input/actions.ts";
import { countPlayers, ownerOf } from "../../host/input/players.ts";
import type { Card } from "./cabinet.ts";
import type { Wording } from "./wording.ts";

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Comma: ",",
  Period: ".",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Slash: "/",
  Backslash: "\\",
  BracketLeft: "[",
  BracketRight: "]",
  Minus: "-",
  Equal: "=",
  Escape: "Esc",
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
};
const CLICKS = { left: "mouseLeft", middle: "mouseMiddle", right: "mouseRight" } as const;
const DRAGS = { left: "pointerDrag", middle: "mouseMiddleDrag", right: "mouseRightDrag" } as const;
const WHEELS = { up: "wheelUp", down: "wheelDown" } as const;

export function keyName(code: string): string {
  return KEY_NAMES[code] ?? code.replace(/\b(Key|Digit)/, "").replace(/Numpad/, "Num ");
}

/** An action's name as a player would say it: `up1` is player 1's up, and `fireLaser` two words. */
export function actionName(
  name: string,
  word: Wording,
  { label, player: owner, gamepad = owner }: Action,
): string {
  if (label) return label;
  const [, stem, player] = name.match(/^(.*?)(\d*)$/s)!;
  const direction = DIRECTIONS.find((each) => each === stem);
  const spaced = (text: string): string =>
    text.replace(/(?<=\p{Ll})(?=[\p{Lu}\d])|[_-]+/gu, " ").toLowerCase().trim();
  if (!direction && player !== `${gamepad}`) return spaced(name);
  const action = direction ? word(direction) : spaced(stem);
  return player ? word("playerAction", { action, player }) : action;
}

function pointerNames({ pointer, mouse, wheel }: Action, word: Wording): string[] {
  const names = [
    pointer === "hover" && "pointerHover",
    pointer === "drag" && DRAGS[mouse ?? "left"],
    pointer === "tap" && (mouse && mouse !== "left" ? CLICKS[mouse] : "pointerTap"),
    !pointer && mouse && CLICKS[mouse],
    wheel && WHEELS[wheel],
  ] as const;
  return names.flatMap((name) => name ? word(name) : []);
}

/**
 * Pairs of controls and what they do: the card's own, or else from the game's actions. With
 * `settings`, those of players who are not in the game are left out.
 */
export function controlsOf(
  { controls, game }: Card,
  word: Wording,
  settings: AnySettings = {},
): NonNullable<Card["controls"]> {
  if (controls) return controls;
  const players = countPlayers(game.actions, settings);
  // Actions with the same controls share a line.
  const lines = new Map<string, Set<string>>();
  for (const [name, action] of Object.entries(game.actions)) {
    const shown = [...(action.keys ?? []).map(keyName), ...pointerNames(action, word)].join(" / ");
    if (!shown || action.label === "" || (ownerOf(action) ?? 1) > players) continue;
    lines.set(shown, (lines.get(shown) ?? new Set<string>()).add(actionName(name, word, action)));
  }
  return [...lines].map(([shown, names]) => [shown, [...names].join(", ")] as const);
}
