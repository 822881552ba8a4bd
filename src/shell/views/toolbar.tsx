/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { titleOf } from "../cabinet/cabinet.ts";
import { commandFor, commandsAt, isEnabled } from "../cabinet/commands.ts";
import { keyName } from "../cabinet/control_names.ts";
import { gameOnScreen } from "../files/file_actions.ts";
import { perform } from "../files/perform.ts";
import { actionsOf } from "./input/actions.ts";
import { type ActionName, keyHint } from "./input/bindings.ts";
import { ToolbarCommands } from "./toolbar_commands.tsx";
import { keepFocus, useFocusCatcher } from "./widgets/focus.ts";
import { Button, type View } from "./widgets/panel.tsx";
import { Icon, PixelText } from "./widgets/pixels.tsx";

/** What is on the canvas, in words. */
export function captionOf(shell: View["shell"]): string {
  const { stage, word } = shell;
  if (!stage.inGame) return "";
  const detail = stage.screen.value.editing ? word("testPlay") : gameOnScreen(shell)?.detail ?? "";
  if (stage.screen.value.name !== "watching") return detail;
  return detail ? word("replayOf", { detail }) : word("replay");
}

/** It keeps the pointer from press to release, wherever that goes meanwhile. */
function RewindButton({ shell }: View): VNode {
  const { rewind } = actionsOf(shell), hint = keyHint(shell.bound, "rewind");
  return (
    <button
      type="button"
      class="q-icon q-hold"
      aria-label={shell.word("rewind")}
      title={shell.word("rewindTip") + (hint ? ` (${hint})` : "")}
      tabIndex={-1}
      disabled={!rewind}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        rewind?.();
      }}
      onLostPointerCapture={() => shell.games.holdRewind(false)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name="rewind" />
    </button>
  );
}

/** Each button has its place for the whole game. A game's own pause or restart replaces ours. */
function GameButtons({ shell }: View): VNode {
  const { cabinet, word, stage: { run } } = shell, actions = actionsOf(shell);
  const travels = cabinet.rewind !== false, { turnBased } = cabinet.game;
  const button = (action: ActionName, label: string, disabled = false): VNode => (
    <Button
      label={label}
      icon={action}
      hint={keyHint(shell.bound, action)}
      disabled={disabled || shell.stage.screen.value.name === "watching"}
      onPress={actions[action]}
    />
  );
  if (shell.inRoom) return button("menu", word("gameMenu"));
  return (
    <>
      {travels && !turnBased && <RewindButton shell={shell} />}
      {travels && turnBased && button("undo", word("undo"), run.tick === 0)}
      {travels && turnBased && button("redo", word("redo"), run.tick >= run.length)}
      {!commandFor(cabinet, "restart") && button("restart", word("restart"))}
      {commandFor(cabinet, "pause")
        ? button("menu", word("gameMenu"))
        : button("pause", word("pause"))}
    </>
  );
}

export function Toolbar({ shell, onExit }: View & { onExit?: () => void }): VNode {
  const { stage, cabinet, word } = shell;
  const game = stage.inGame ? gameOnScreen(shell) : undefined;
  const bar = useRef<HTMLElement>(null);
  useFocusCatcher(bar);
  return (
    <header class={`q-toolbar ${game ? "q-busy" : ""}`} onMouseDown={keepFocus} ref={bar}>
      {onExit && !stage.screen.value.editing && (
        <Button label={word("allGames")} icon="back" onPress={onExit} />
      )}
      <h1>
        <PixelText text={titleOf(cabinet)} />
      </h1>
      <span class="q-detail" title={game?.place?.level.note}>{captionOf(shell)}</span>
      {game && <GameButtons shell={shell} />}
      <ToolbarCommands shell={shell} toolbar={bar} />
    </header>
  );
}

export function CommandBar({ shell }: View): VNode | null {
  const { bound: cabinet, stage, atPlay } = shell;
  if (!stage.inGame || stage.screen.value.name === "watching") return null;
  const commands = commandsAt(cabinet, "row", stage.run);
  if (commands.length === 0) return null;
  return (
    <div
      class="q-commands q-bar"
      role="toolbar"
      aria-label={shell.word("commands")}
      onMouseDown={keepFocus}
    >
      {commands.map((command) => (
        <Button
          plain
          key={command.label}
          label={command.label}
          hint={command.key && keyName(command.key)}
          disabled={!atPlay || !isEnabled(command, stage.run)}
          onPress={() => perform(shell, command)}
        />
      ))}
    </div>
  );
}
