/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { keyName, titleOf } from "../cabinet/cabinet.ts";
import { isEnabled } from "../cabinet/commands.ts";
import { perform } from "../files/perform.ts";
import { Button, type View } from "./widgets/panel.tsx";
import { Icon, PixelText } from "./widgets/pixels.tsx";
import { gameOnScreen } from "../files/file_actions.ts";

/** A click must not take the focus, or the next Space would press the button again. */
const keepFocus = (event: Event): void => event.preventDefault();

function TimeButtons({ shell }: View): VNode {
  const { run } = shell.stage, hold = (held: boolean) => (): void => shell.games.holdRewind(held);
  if (shell.cabinet.game.turnBased) {
    return (
      <>
        <Button
          label="Undo"
          hint="Z"
          icon="undo"
          disabled={run.tick === 0}
          onPress={() => shell.games.travel(() => run.undo())}
        />
        <Button
          label="Redo"
          hint="Y"
          icon="redo"
          disabled={run.tick >= run.length}
          onPress={() => shell.games.travel(() => run.redo())}
        />
      </>
    );
  }
  return (
    <button
      type="button"
      class="q-icon q-hold"
      aria-label="Rewind"
      title="Hold to rewind (Backspace)"
      tabIndex={-1}
      onPointerDown={hold(true)}
      onPointerUp={hold(false)}
      onPointerLeave={hold(false)}
      onContextMenu={keepFocus}
    >
      <Icon name="rewind" />
    </button>
  );
}

export function Toolbar({ shell, onExit }: View & { onExit?: () => void }): VNode {
  const { stage: { inGame }, atPlay, cabinet } = shell,
    screen = shell.stage.screen.value.name,
    muted = shell.muted.value;
  const game = inGame ? gameOnScreen(shell) : undefined;
  const claimed = (key: string): boolean =>
    !!cabinet.commands?.some((command) => command.key === key);
  const detail = !inGame ? "" : shell.editor.draft.value ? "Test" : game?.detail;
  return (
    <header class={`q-toolbar ${detail ? "q-busy" : ""}`} onMouseDown={keepFocus}>
      {onExit && !shell.editor.draft.value && (
        <Button label="All games" icon="back" onPress={onExit} />
      )}
      <h1>
        <PixelText text={titleOf(cabinet)} />
      </h1>
      <span class="q-detail" title={game?.place?.level.note}>
        {[screen === "watching" && "Replay", detail].filter(Boolean).join(": ")}
      </span>
      {atPlay && <TimeButtons shell={shell} />}
      {atPlay && !claimed("KeyR") && (
        <Button
          label="Restart"
          hint="R"
          icon="restart"
          onPress={() => shell.games.restart()}
        />
      )}
      {atPlay && screen === "playing" && (claimed("KeyP")
        ? <Button label="Game menu" hint="Esc" icon="menu" onPress={() => shell.games.pause()} />
        : <Button label="Pause" hint="P" icon="pause" onPress={() => shell.games.pause()} />)}
      <Button
        label={muted ? "Turn sound on" : "Turn sound off"}
        hint="M"
        icon={muted ? "muted" : "sound"}
        onPress={() => shell.toggleMuted()}
      />
    </header>
  );
}

export function CommandBar({ shell }: View): VNode | null {
  const { cabinet: { commands }, stage: { inGame }, atPlay } = shell,
    screen = shell.stage.screen.value.name;
  return !commands || !inGame || screen === "watching"
    ? null
    : (
      <div class="q-commands q-bar" role="toolbar" aria-label="Commands" onMouseDown={keepFocus}>
        {commands.map((command) => (
          <Button
            plain
            key={command.label}
            label={command.label}
            hint={command.key && keyName(command.key)}
            disabled={!atPlay || !isEnabled(command, shell.stage.run)}
            onPress={() => perform(shell, command)}
          />
        ))}
      </div>
    );
}
