/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { FunctionComponent, VNode } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { titleOf } from "../cabinet/cabinet.ts";
import type { Dialog, ScreenName } from "../state/screen.ts";
import { ControlList } from "./control_list.tsx";
import { Help } from "./help.tsx";
import { LevelBar } from "./level_bar.tsx";
import { LevelPicker } from "./level_picker.tsx";
import { LibraryView } from "./library_view.tsx";
import { KeyMenu } from "./menus/key_menu.tsx";
import { Failure, PauseMenu, QuestionView } from "./menus/menus.tsx";
import { RankingView } from "./menus/ranking_view.tsx";
import { Results } from "./menus/results.tsx";
import { Splash, TitleMenu } from "./menus/title_menu.tsx";
import { UnfinishedList } from "./menus/unfinished_list.tsx";
import { VolumeMenu } from "./menus/volume_menu.tsx";
import { NoticeStrip, TroubleBar } from "./notices.tsx";
import { MatchMenu, MatchResults } from "./online/match_menus.tsx";
import { MatchOverlay, MatchStrip } from "./online/match_strip.tsx";
import { RoomView } from "./online/room_view.tsx";
import { RewindBanner } from "./rewind.tsx";
import { captionOf, CommandBar, Toolbar } from "./toolbar.tsx";
import { TouchPad, TouchSticks } from "./touch_pad.tsx";
import { Viewer } from "./viewer.tsx";
import { useFocusCatcher } from "./widgets/focus.ts";
import { type View, WordsContext } from "./widgets/panel.tsx";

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
  unfinished: UnfinishedList,
  help: Help,
  volume: VolumeMenu,
  keys: KeyMenu,
  editor: LazyEditor,
  room: RoomView,
  matchMenu: MatchMenu,
  matchOver: MatchResults,
};

export function CabinetView({ shell, onExit }: Props): VNode {
  const { cabinet, word, questions: { open: question } } = shell;
  const { name: screen, dialog, rewinding } = shell.stage.screen.value;
  const Overlay = OVERLAYS[dialog ?? screen];
  const stageElement = useRef<HTMLDivElement>(null);
  useFocusCatcher(stageElement);
  // Views call the cabinet's own code, such as `results` and a command's `enabled`.
  useErrorBoundary((error) => shell.stage.fail(error));
  return (
    <WordsContext.Provider value={word}>
      <Toolbar shell={shell} onExit={onExit} />
      <LevelBar shell={shell} />
      <MatchStrip shell={shell} />
      <CommandBar shell={shell} />
      <TroubleBar shell={shell} />
      <div class="q-stage" ref={stageElement}>
        <canvas
          class="q-screen"
          role="img"
          aria-label={word("playingField", { title: titleOf(cabinet) })}
        />
        {rewinding && <div class="q-tape" />}
        <TouchSticks shell={shell} />
        {screen !== "watching" && <TouchPad shell={shell} />}
        <div class="q-overlay" inert={!!question}>
          {Overlay && <Overlay shell={shell} onExit={onExit} />}
        </div>
        {question && <QuestionView key={question.answer} question={question} />}
      </div>
      {screen === "watching" && <Viewer shell={shell} />}
      <footer data-caption={shell.stage.inGame ? captionOf(shell) || titleOf(cabinet) : ""}>
        {screen !== "watching" && dialog !== "editor" && <ControlList shell={shell} />}
        <NoticeStrip shell={shell} />
        <RewindBanner shell={shell} />
        <MatchOverlay shell={shell} />
      </footer>
    </WordsContext.Provider>
  );
}
