/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { titleOf } from "./cabinet.ts";
import { ControlList, Help } from "./help.tsx";
import { LevelPicker } from "./level_picker.tsx";
import { Failure, PauseMenu, Results, Splash, TitleMenu, type View } from "./menus.tsx";
import { Button } from "./panel.tsx";
import { PixelText } from "./pixels.tsx";
import { RankingView } from "./ranking_view.tsx";
import { TouchPad } from "./touch_pad.tsx";

type Props = View & { readonly onExit?: () => void };

function Overlay({ session, onExit }: Props): VNode | null {
  switch (session.dialog ?? session.screen) {
    case "splash":
      return <Splash session={session} />;
    case "title":
      return <TitleMenu session={session} onExit={onExit} />;
    case "paused":
      return <PauseMenu session={session} />;
    case "results":
      return <Results session={session} />;
    case "failed":
      return <Failure session={session} />;
    case "ranking":
      return <RankingView session={session} />;
    case "levels":
      return <LevelPicker key={session.shelf!.setId} session={session} />;
    case "help":
      return <Help session={session} />;
    default:
      return null;
  }
}

function Toolbar({ session, onExit }: Props): VNode {
  const { screen, muted, inGame } = session;
  return (
    // A click must not take the focus, or the next Space would press the button again.
    <header class="q-toolbar" onMouseDown={(event) => event.preventDefault()}>
      {onExit && <Button label="All games" icon="back" onPress={onExit} />}
      <h1>
        <PixelText text={titleOf(session.cabinet)} />
      </h1>
      <span class="q-detail">{inGame && session.detail}</span>
      {inGame && <Button label="Restart" hint="R" icon="restart" onPress={() => session.start()} />}
      {screen === "playing" && (
        <Button
          label="Pause"
          hint="P"
          icon="pause"
          onPress={() => session.pause()}
        />
      )}
      {screen === "paused" && (
        <Button
          label="Continue"
          hint="P"
          icon="play"
          onPress={() => session.show("playing")}
        />
      )}
      <Button
        label={muted ? "Turn sound on" : "Turn sound off"}
        hint="M"
        icon={muted ? "muted" : "sound"}
        onPress={() => session.toggleMuted()}
      />
    </header>
  );
}

export function Notice({ text, onDismiss }: { text: string; onDismiss(): void }): VNode {
  return (
    <div class="q-notice" role="alert">
      {text && (
        <div>
          <p>{text}</p>
          <Button label="Dismiss" icon="close" onPress={onDismiss} />
        </div>
      )}
    </div>
  );
}

export function CabinetView({ session, onExit }: Props): VNode {
  const { cabinet, mounted } = session;
  return (
    <>
      <Toolbar session={session} onExit={onExit} />
      <div class="q-stage">
        <canvas class="q-screen" role="img" aria-label={`${titleOf(cabinet)}'s playing field`} />
        <TouchPad session={session} />
        <Overlay session={session} onExit={onExit} />
        <Notice text={session.notice} onDismiss={() => session.say("")} />
      </div>
      <footer>
        <ControlList cabinet={cabinet} />
        {mounted?.renderer === "canvas2d" && (
          <p class="q-small">No WebGPU in this browser, so Canvas 2D is drawing.</p>
        )}
      </footer>
    </>
  );
}
