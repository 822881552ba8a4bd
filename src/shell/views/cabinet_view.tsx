/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { FunctionComponent, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { titleOf } from "../cabinet/cabinet.ts";
import { ControlList } from "./control_list.tsx";
import { Help } from "./help.tsx";
import { LevelPicker } from "./level_picker.tsx";
import { LibraryView } from "./library_view.tsx";
import { Failure, PauseMenu, QuestionView, Results } from "./menus.tsx";
import { NoticeView, type View } from "./widgets/panel.tsx";
import { RankingView } from "./ranking_view.tsx";
import type { Dialog, ScreenName } from "../state/screen.ts";
import { Splash, TitleMenu } from "./title_menu.tsx";
import { CommandBar, Toolbar } from "./toolbar.tsx";
import { TouchPad } from "./touch_pad.tsx";
import { Viewer } from "./viewer.tsx";

type Props = View & { readonly onExit?: () => void };

function LazyEditor({ shell }: View): VNode | null {
  const [loaded, setLoaded] = useState<typeof import("./editor/editor.tsx")>();
  useEffect(
    () => void shell.attempt(async () => setLoaded(await import("./editor/editor.tsx"))),
    [],
  );
  return loaded ? <loaded.Editor shell={shell} /> : null;
}

const OVERLAYS: Partial<Record<ScreenName | Dialog, FunctionComponent<Props>>> = {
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

export function CabinetView({ shell, onExit }: Props): VNode {
  const { cabinet, questions: { open: question }, notices } = shell;
  const { name: screen, dialog } = shell.stage.screen.value, Overlay = OVERLAYS[dialog ?? screen];
  const undoable = notices.undoable.value.at(-1);
  const trouble = shell.storage.failing.value
    ? "This browser is not saving: its storage is full or blocked."
    : shell.autosave.trouble.value;
  const text = [trouble, notices.message.value, undoable?.text].filter(Boolean).join("\n");
  const offer = undoable && { label: "Undo", take: () => shell.attempt(() => notices.undo()) };
  const stageElement = useRef<HTMLDivElement>(null);
  // A panel that closes takes the focus with it, and the game needs it for its keys.
  useLayoutEffect(() => {
    const root = stageElement.current!.parentElement!, active = document.activeElement!;
    if (active === document.body || (root.contains(active) && active.matches(":disabled"))) {
      root.focus({ preventScroll: true });
    }
  }, [screen, dialog, question]);
  return (
    <>
      <Toolbar shell={shell} onExit={onExit} />
      <CommandBar shell={shell} />
      <div class="q-stage" ref={stageElement}>
        <canvas class="q-screen" role="img" aria-label={`${titleOf(cabinet)}'s playing field`} />
        {screen !== "watching" && <TouchPad shell={shell} />}
        <div class="q-overlay" inert={!!question}>
          {Overlay && (
            <Overlay
              key={shell.data.shelf?.set.value.id}
              shell={shell}
              onExit={onExit}
            />
          )}
        </div>
        {question && <QuestionView key={question.title} question={question} />}
        <NoticeView
          notice={text ? { text, offer } : undefined}
          onDismiss={() => notices.end("game")}
        />
      </div>
      {screen === "watching" && <Viewer shell={shell} />}
      <footer>
        {screen !== "watching" && <ControlList cabinet={cabinet} />}
        {shell.stage.display.value?.renderer === "canvas2d" && (
          <p class="q-small">No WebGPU in this browser, so Canvas 2D is drawing.</p>
        )}
      </footer>
    </>
  );
}
