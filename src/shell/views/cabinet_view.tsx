/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { FunctionComponent, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { titleOf } from "../cabinet/cabinet.ts";
import { ControlList } from "./control_list.tsx";
import { Help } from "./help.tsx";
import { LevelPicker } from "./level_picker.tsx";
import { LibraryView } from "./library_view.tsx";
import { Failure, PauseMenu, QuestionView, Results } from "./menus.tsx";
import { NoticeView, type View } from "./widgets/panel.tsx";
import { RankingView } from "./ranking_view.tsx";
import type { Dialog, Screen } from "../state/screen.ts";
import { Splash, TitleMenu } from "./title_menu.tsx";
import { CommandBar, Toolbar } from "./toolbar.tsx";
import { TouchPad } from "./touch_pad.tsx";
import { Viewer } from "./viewer.tsx";

type Props = View & { readonly onExit?: () => void };

function LazyEditor({ session }: View): VNode | null {
  const [loaded, setLoaded] = useState<typeof import("./editor/editor.tsx")>();
  useEffect(
    () => void session.attempt(async () => setLoaded(await import("./editor/editor.tsx"))),
    [],
  );
  return loaded ? <loaded.Editor session={session} /> : null;
}

const OVERLAYS: Partial<Record<Screen | Dialog, FunctionComponent<Props>>> = {
  splash: Splash,
  title: TitleMenu,
  paused: PauseMenu,
  results: Results,
  failed: Failure,
  ranking: RankingView,
  levels: LevelPicker,
  library: LibraryView,
  help: Help,
  editor: LazyEditor,
};

export function CabinetView({ session, onExit }: Props): VNode {
  const { cabinet, mounted, prompts, screen } = session, { question } = prompts;
  const Overlay = OVERLAYS[session.dialog ?? screen];
  return (
    <>
      <Toolbar session={session} onExit={onExit} />
      <CommandBar session={session} />
      <div class="q-stage">
        <canvas class="q-screen" role="img" aria-label={`${titleOf(cabinet)}'s playing field`} />
        {screen !== "watching" && <TouchPad session={session} />}
        <div class="q-overlay" inert={!!question}>
          {Overlay && (
            <Overlay key={session.belongings.shelf?.setId} session={session} onExit={onExit} />
          )}
        </div>
        {question && <QuestionView key={question.title} question={question} />}
        <NoticeView notice={prompts.notice} onDismiss={() => prompts.say("")} />
      </div>
      {screen === "watching" && <Viewer session={session} />}
      <footer>
        {screen !== "watching" && <ControlList cabinet={cabinet} />}
        {mounted?.renderer === "canvas2d" && (
          <p class="q-small">No WebGPU in this browser, so Canvas 2D is drawing.</p>
        )}
      </footer>
    </>
  );
}
