/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { keyName, titleOf } from "../cabinet/cabinet.ts";
import { isEnabled } from "../cabinet/commands.ts";
import { perform } from "../files/perform.ts";
import { Button, type View } from "./widgets/panel.tsx";
import { Icon, PixelText } from "./widgets/pixels.tsx";

/** A click must not take the focus, or the next Space would press the button again. */
const keepFocus = (event: Event): void => event.preventDefault();

function TimeButtons({ session }: View): VNode {
  const { run } = session, hold = (held: boolean) => (): void => session.holdRewind(held);
  if (session.cabinet.game.turnBased) {
    return (
      <>
        <Button
          label="Undo"
          hint="Z"
          icon="undo"
          disabled={run.tick === 0}
          onPress={() => session.travel(() => run.undo())}
        />
        <Button
          label="Redo"
          hint="Y"
          icon="redo"
          disabled={run.tick >= run.length}
          onPress={() => session.travel(() => run.redo())}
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

export function Toolbar({ session, onExit }: View & { onExit?: () => void }): VNode {
  const { screen, muted, inGame, atPlay, cabinet } = session;
  const claimed = (key: string): boolean =>
    !!cabinet.commands?.some((command) => command.key === key);
  const detail = !inGame ? "" : session.draft ? "Test" : session.belongings.describe(session.run);
  return (
    <header class={`q-toolbar ${detail ? "q-busy" : ""}`} onMouseDown={keepFocus}>
      {onExit && !session.draft && <Button label="All games" icon="back" onPress={onExit} />}
      <h1>
        <PixelText text={titleOf(cabinet)} />
      </h1>
      <span class="q-detail" title={session.level?.note}>
        {[screen === "watching" && "Replay", detail].filter(Boolean).join(": ")}
      </span>
      {atPlay && <TimeButtons session={session} />}
      {atPlay && !claimed("KeyR") && (
        <Button
          label="Restart"
          hint="R"
          icon="restart"
          onPress={() => session.restart()}
        />
      )}
      {atPlay && screen === "playing" && (claimed("KeyP")
        ? <Button label="Game menu" hint="Esc" icon="menu" onPress={() => session.pause()} />
        : <Button label="Pause" hint="P" icon="pause" onPress={() => session.pause()} />)}
      <Button
        label={muted ? "Turn sound on" : "Turn sound off"}
        hint="M"
        icon={muted ? "muted" : "sound"}
        onPress={() => session.toggleMuted()}
      />
    </header>
  );
}

export function CommandBar({ session }: View): VNode | null {
  const { cabinet: { commands }, inGame, screen, atPlay } = session;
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
            disabled={!atPlay || !isEnabled(command, session.run)}
            onPress={() => perform(session, command)}
          />
        ))}
      </div>
    );
}
