/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../../core/describe.ts";
import { EDGES } from "../../../core/field.ts";
import { type FormDraft, GridDraft } from "../../editor/draft.ts";
import { closeDraft, saveDraft } from "../../editor/editing.ts";
import { FormFields } from "./form_fields.tsx";
import { GridCanvas } from "./grid_canvas.tsx";
import type { Grid } from "../../cabinet/editor_types.ts";
import { ignoreSecondClick } from "../input/second_click.ts";
import { Button, Panel, type View } from "../widgets/panel.tsx";
import { Picture, useSprites } from "../widgets/pixels.tsx";

type GridView = View & { readonly draft: GridDraft };
type DraftView = View & { readonly draft: GridDraft | FormDraft };

const SIDE_WORDS = {
  width: ["editorLessWidth", "editorWidth", "editorMoreWidth"],
  height: ["editorLessHeight", "editorHeight", "editorMoreHeight"],
} as const;
const WALL_WORDS = {
  top: "editorTopWall",
  right: "editorRightWall",
  bottom: "editorBottomWall",
  left: "editorLeftWall",
} as const;

function Problems({ shell, draft, verdict }: DraftView & { verdict?: string }): VNode {
  const { problems } = draft;
  return (
    <div class={`q-problems ${problems.length > 0 ? "q-problem" : "q-small"}`} role="status">
      {problems.length === 0
        ? <p>{verdict ?? shell.word("editorNoProblems")}</p>
        : problems.slice(0, 4).map(({ message }) => <p key={message}>{message}</p>)}
    </div>
  );
}

function NameField({ shell, draft }: DraftView): VNode {
  return (
    <label class="q-field">
      {shell.word("name")}
      <input
        value={draft.name}
        dir="auto"
        onInput={(event) => draft.name = event.currentTarget.value}
      />
    </label>
  );
}

function SaveAndClose({ shell, draft }: DraftView): VNode {
  return (
    <div class="q-row q-sticks">
      <Button
        label={shell.word("save")}
        disabled={draft.problems.length > 0}
        onPress={() => (ignoreSecondClick(), shell.attempt(() => saveDraft(shell)))}
      />
      <Button
        label={shell.word("close")}
        onPress={() => (ignoreSecondClick(), shell.attempt(() => closeDraft(shell)))}
      />
    </div>
  );
}

function SideStepper({ shell, draft, side }: GridView & { side: "width" | "height" }): VNode {
  const [min, max] = draft.editor.sides, size = draft[side];
  const [less, figure, more] = SIDE_WORDS[side].map((name) => shell.word(name, { count: size }));
  const change = (by: number) => (): void =>
    void shell.attempt(() =>
      draft.resize(
        draft.width + (side === "width" ? by : 0),
        draft.height + (side === "height" ? by : 0),
      )
    );
  return (
    <div class="q-stepper">
      <Button label={less} icon="minus" disabled={size <= min} onPress={change(-1)} />
      <span>{figure}</span>
      <Button label={more} icon="plus" disabled={size >= max} onPress={change(1)} />
    </div>
  );
}

function TypedLine({ shell, draft }: GridView): VNode {
  const { help, run } = draft.editor.typed!, [error, setError] = useState("");
  function enter(input: HTMLInputElement): void {
    try {
      const result = run(draft.value, input.value);
      input.value = "";
      setError("");
      shell.attempt(() =>
        result === "finish"
          ? saveDraft(shell)
          : result === "quit"
          ? closeDraft(shell)
          : draft.change(result)
      );
    } catch (problem) {
      setError(messageOf(problem));
    }
  }
  return (
    <label class="q-field">
      {shell.word("editorCommand")}
      <input
        autoCapitalize="none"
        onKeyDown={(event) =>
          event.key === "Enter" && !event.isComposing &&
          (event.preventDefault(), enter(event.currentTarget))}
      />
      <span class={`q-small ${error && "q-problem"}`} role="status">{error || help}</span>
    </label>
  );
}

function GridEditorView({ shell, draft }: GridView): VNode {
  const { word } = shell;
  const { palette, walls, typed, check } = draft.editor, sprites = useSprites(shell.cabinet.game);
  const [letter, setLetter] = useState(palette[1].letter), playable = draft.problems.length === 0;
  const doing = (work: () => unknown) => (): void => void shell.attempt(work);
  const undo = doing(() => draft.undo()), redo = doing(() => draft.redo());
  const test = doing(() =>
    playable &&
    shell.games.startWith({
      ...shell.data.choices.settings(),
      ...draft.editor.settings(draft.value),
    })
  );
  const [answer, setAnswer] = useState<{ about: Grid; text: string }>();
  const ask = doing(async () => {
    const about = draft.value;
    setAnswer({
      about,
      text: await shell.questions.busy(word("editorThinking"), (task) => check!.run(about, task)),
    });
  });
  const brushKeys = Object.fromEntries(
    palette.slice(0, 9).map((brush, i) => [`Digit${i + 1}`, () => setLetter(brush.letter)]),
  );
  const keys = {
    ...brushKeys,
    KeyZ: undo,
    KeyY: redo,
    "Ctrl+KeyZ": undo,
    "Ctrl+KeyY": redo,
    KeyT: test,
    Escape: doing(() => closeDraft(shell)),
  };
  return (
    <Panel
      title={shell.word("editorTitle", { kind: draft.label })}
      kind="q-widest q-editor"
      shortcuts={keys}
    >
      <div class={`q-board ${walls ? "q-walled" : ""}`}>
        <GridCanvas draft={draft} sprites={sprites} letter={letter} word={word} />
        {walls && EDGES.map((edge) => {
          const open = draft.value.open.includes(edge);
          return (
            <button
              type="button"
              key={edge}
              class={`q-wall q-wall-${edge} ${open ? "q-open" : ""}`}
              onClick={doing(() => draft.toggleWall(edge))}
            >
              <span class="q-unseen">{word(WALL_WORDS[edge])}</span>
              {word(open ? "editorWallOpen" : "editorWallSolid")}
            </button>
          );
        })}
      </div>
      <div class="q-tools">
        <div class="q-palette">
          {palette.map((brush, i) => (
            <button
              type="button"
              key={brush.letter}
              aria-pressed={brush.letter === letter}
              title={word("editorBrushKey", { key: i + 1 })}
              onClick={() => setLetter(brush.letter)}
            >
              <span class="q-swatch">
                {brush.sprites.map((name) =>
                  sprites[name] && <Picture key={name} bitmap={sprites[name]} />
                )}
              </span>
              {brush.label}
            </button>
          ))}
        </div>
        <div class="q-row q-sides">
          <SideStepper shell={shell} draft={draft} side="width" />
          <SideStepper shell={shell} draft={draft} side="height" />
        </div>
        <div class="q-commands">
          <Button plain label={word("undo")} hint="Z" disabled={!draft.canUndo} onPress={undo} />
          <Button
            plain
            label={word("redo")}
            hint="Y"
            disabled={!draft.canRedo}
            onPress={redo}
          />
          <Button plain label={word("editorTest")} hint="T" disabled={!playable} onPress={test} />
          {check && (
            <Button
              plain
              label={check.label}
              disabled={!playable}
              onPress={ask}
            />
          )}
        </div>
        <Problems
          shell={shell}
          draft={draft}
          verdict={answer?.about === draft.value ? answer.text : undefined}
        />
        {typed && <TypedLine shell={shell} draft={draft} />}
        <NameField shell={shell} draft={draft} />
        <p class="q-small">{word("editorHelp")}</p>
        <SaveAndClose shell={shell} draft={draft} />
      </div>
    </Panel>
  );
}

function FormEditorView({ shell, draft }: View & { draft: FormDraft }): VNode {
  return (
    <Panel
      title={shell.word("editorTitle", { kind: draft.label })}
      kind="q-wide"
      shortcuts={{ Escape: () => shell.attempt(() => closeDraft(shell)) }}
    >
      <FormFields shell={shell} draft={draft} />
      <Problems shell={shell} draft={draft} />
      <NameField shell={shell} draft={draft} />
      <SaveAndClose shell={shell} draft={draft} />
    </Panel>
  );
}

export function Editor({ shell }: View): VNode | null {
  const draft = shell.editor.draft.value;
  if (!draft) return null;
  return draft instanceof GridDraft
    ? <GridEditorView shell={shell} draft={draft} />
    : <FormEditorView shell={shell} draft={draft} />;
}
