/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { commandFor } from "../../cabinet/commands.ts";
import { downloadReplay } from "../../files/file_actions.ts";
import type { OpenQuestion } from "../../state/questions.ts";
import { canEditCopies, editCopy } from "../../editor/editing.ts";
import { actionsOf } from "../input/actions.ts";
import { keyHint } from "../input/bindings.ts";
import { Button, Panel, type View, WordsContext } from "../widgets/panel.tsx";
import { isComposing } from "../widgets/shortcuts.ts";

const DIALOG_WORDS = {
  levels: "levels",
  ranking: "ranking",
  library: "library",
  unfinished: "unfinishedGames",
  help: "howToPlay",
  volume: "volume",
  keys: "keys",
} as const;

export function DialogButton(
  { shell, dialog }: View & { dialog: keyof typeof DIALOG_WORDS },
): VNode {
  return (
    <Button
      label={shell.word(DIALOG_WORDS[dialog])}
      onPress={() => shell.stage.send({ type: "open", dialog })}
    />
  );
}

/** A phone's menus are spared it, but the help always has it, for a tablet with a keyboard. */
export function KeysButton({ shell, always }: View & { always?: boolean }): VNode | null {
  const shown = shell.data.keys.actions.length > 0 &&
    (always || matchMedia("(any-pointer: fine)").matches);
  return shown ? <DialogButton shell={shell} dialog="keys" /> : null;
}

export function LeaveButton({ shell }: View): VNode {
  return (
    <Button
      label={shell.word(shell.stage.screen.value.editing ? "backToEditor" : "menu")}
      hint={keyHint(shell.bound, "leave")}
      onPress={() => actionsOf(shell).leave?.()}
    />
  );
}

export function PauseMenu({ shell }: View): VNode {
  const { cabinet, word } = shell,
    actions = actionsOf(shell),
    ownPause = commandFor(cabinet, "pause");
  const level = shell.games.current.value?.place?.level;
  // They stay enabled behind a question, so that the focus can come back to them.
  const press = (name: "resume" | "restart" | "save"): (() => void) | undefined =>
    shell.questions.open ? () => {} : actions[name];
  return (
    <Panel title={word(ownPause ? "gameMenu" : "paused")} actions={{ back: actions.back }}>
      <div class="q-menu">
        <Button
          label={word(ownPause ? "back" : "resume")}
          hint={ownPause ? "Esc" : "P"}
          onPress={press("resume")}
        />
        <Button
          label={word("restart")}
          hint={keyHint(shell.bound, "restart")}
          onPress={press("restart")}
        />
        {(cabinet.library !== false || commandFor(cabinet, "save")) && (
          <Button label={word("saveGame")} onPress={press("save")} />
        )}
        <Button label={word("watchReplay")} onPress={() => shell.viewer.openOwn()} />
        {shell.data.shelf && !shell.stage.screen.value.editing && (
          <DialogButton shell={shell} dialog="levels" />
        )}
        {level && canEditCopies(shell) && (
          <Button
            label={word("editCopy")}
            onPress={() => shell.attempt(() => editCopy(shell, level))}
          />
        )}
        <DialogButton shell={shell} dialog="volume" />
        <KeysButton shell={shell} />
        <LeaveButton shell={shell} />
      </div>
    </Panel>
  );
}

export function Failure({ shell }: View): VNode {
  const { stage, word } = shell, game = shell.games.current.value;
  return (
    <Panel title={word("gameStopped")} kind="q-wide q-lost">
      <pre role="alert">{stage.screen.value.failure}</pre>
      {stage.display.value && (
        <div class="q-menu q-sticks">
          <Button
            label={word("downloadReplay")}
            onPress={() => downloadReplay(shell)}
          />
          {game && (
            <Button
              label={word("lookBack")}
              onPress={() => shell.viewer.open(game, false)}
            />
          )}
          <Button label={word("menu")} onPress={() => stage.send({ type: "title" })} />
        </div>
      )}
    </Panel>
  );
}

/** As many as a phone's button holds in the pixel font. */
const MOST_BUTTON_LETTERS = 26;

export function QuestionView({ question }: { question: OpenQuestion }): VNode {
  const { title, text, field, options, busy, answer } = question, word = useContext(WordsContext);
  const [value, setValue] = useState(field?.value ?? "");
  const isWordy = options.some((option) => option.length > MOST_BUTTON_LETTERS);
  const shared = {
    value,
    "data-first": true,
    onInput: (event: Event) => setValue((event.target as HTMLInputElement).value),
  };
  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    answer((event.target as HTMLInputElement).value);
  }
  // Many options scroll with the text, and leave Cancel alone in view.
  const isList = options.length > 2;
  const buttons = options.map((option) => (
    <Button
      key={option}
      plain={isWordy}
      label={option}
      onPress={() => answer(field ? value : option)}
    />
  ));
  return (
    <Panel title={title} actions={{ back: () => answer() }}>
      {text && <p class="q-lines" role="status">{text}</p>}
      {field && (
        <label class="q-field">
          {field.label}
          {field.long ? <textarea rows={4} {...shared} /> : (
            <input
              {...shared}
              onFocus={(event) => event.currentTarget.select()}
              onKeyDown={submitOnEnter}
            />
          )}
        </label>
      )}
      {isList && <div class="q-menu">{buttons}</div>}
      <div class="q-menu q-sticks">
        {!isList && buttons}
        <Button
          label={word(options.length > 0 || busy ? "cancel" : "close")}
          onPress={() => answer()}
        />
      </div>
    </Panel>
  );
}
