/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import type { Cabinet } from "../cabinet/cabinet.ts";
import { commandFor } from "../cabinet/commands.ts";
import { controlsOf, keyName } from "../cabinet/control_names.ts";
import type { Wording } from "../cabinet/wording.ts";
import { BINDINGS, keyHint, usesKey } from "./input/bindings.ts";
import type { View } from "./widgets/panel.tsx";

/** The shell's keys that the cabinet has left to it. A command shows its key on its own button. */
function shellControls(
  cabinet: Cabinet,
  word: Wording,
  online: boolean,
): (readonly [string, string])[] {
  const travels = cabinet.rewind !== false, { turnBased } = cabinet.game;
  const ownPause = !!commandFor(cabinet, "pause");
  const all = [
    ["undo", "controlUndo", travels && turnBased],
    ["redo", "controlRedo", travels && turnBased],
    ["rewind", "controlRewind", travels && !turnBased],
    ["pause", "controlPause", !ownPause && !online],
    ["menu", "controlMenu", ownPause || online],
    ["restart", "controlRestart", !commandFor(cabinet, "restart") && !online],
    ["mute", "controlSound", true],
  ] as const;
  return all.flatMap(([action, does, shown]) => {
    const key = shown && keyHint(cabinet, action);
    return key ? [[key, word(does)] as const] : [];
  });
}

const LEVEL_ACTIONS = [
  ["nextLevel", "controlNextLevel"],
  ["previousLevel", "controlPreviousLevel"],
] as const;

/** The keys that change level, of those that the game has left to the shell. */
export function levelControls(cabinet: Cabinet, word: Wording): (readonly [string, string])[] {
  if (!cabinet.levels) return [];
  return LEVEL_ACTIONS.flatMap(([action, does]) => {
    const keys = BINDINGS[action].keys!.filter((key) => !usesKey(cabinet, key));
    return keys.length > 0 ? [[keys.map(keyName).join(" / "), word(does)] as const] : [];
  });
}

/** The game's controls and then the shell's, for the game in play or else for the one that is chosen. */
export function ControlList({ shell }: View): VNode {
  const { bound, word, inRoom, stage, data } = shell;
  const choice = bound.choices?.find(({ setting }) => setting === "players");
  const chosen = choice ? { players: data.choices.valueOf(choice) } : bound.game.settings;
  const settings = stage.inGame ? stage.run.settings : chosen;
  // In a room, the cabinet already has only this seat's controls.
  const own = controlsOf(bound, word, inRoom ? {} : settings);
  return <KeyList pairs={[...own, ...shellControls(bound, word, inRoom)]} />;
}

export function KeyList({ pairs }: { pairs: readonly (readonly [string, string])[] }): VNode {
  return (
    <ul class="q-controls">
      {pairs.map(([keys, does], i) => (
        <li key={i}>
          <kbd>{keys}</kbd> {does}
        </li>
      ))}
    </ul>
  );
}
