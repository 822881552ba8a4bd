/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { type Cabinet, controlsOf } from "../cabinet/cabinet.ts";

function shellControls({ game, commands = [] }: Cabinet): (readonly [string, string])[] {
  const claimed = (letter: string): boolean => commands.some(({ key }) => key === `Key${letter}`);
  const time = game.turnBased ? ["Z / Y", "undo, redo"] as const : ["Backspace", "rewind"] as const;
  const pause = claimed("P") ? ["Esc", "menu"] as const : ["P", "pause"] as const;
  const all = [time, pause, ["R", "restart"], [
    "M",
    "sound",
  ]] as const;
  return all.filter(([letter]) => !claimed(letter));
}

export function ControlList({ cabinet, brief }: { cabinet: Cabinet; brief?: boolean }): VNode {
  return (
    <ul class="q-controls">
      {[...controlsOf(cabinet), ...brief ? [] : shellControls(cabinet)].map(([keys, does]) => (
        <li key={keys}>
          <kbd>{keys}</kbd> {does}
        </li>
      ))}
    </ul>
  );
}
