/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { gameOnScreen } from "../files/file_actions.ts";
import type { View } from "./widgets/panel.tsx";

/** The header's second line: the level's set, and its place there. */
export function LevelBar({ shell }: View): VNode | null {
  const place = shell.stage.inGame ? gameOnScreen(shell)?.place : undefined;
  if (!place) return null;
  const { set: { title, levels }, index } = place;
  return (
    <div class="q-level-bar">
      <span title={title}>{title}</span>
      <strong>{shell.word("levelOfSet", { number: index + 1, count: levels.length })}</strong>
    </div>
  );
}
