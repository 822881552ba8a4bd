/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import type { AnySettings } from "../../host/game.ts";
import { type Choice, titleOf } from "../cabinet/cabinet.ts";
import { edit } from "../editor/editing.ts";
import type { ItemKind } from "../cabinet/editor_types.ts";
import { Button, Panel, runShortcut, sideways, type View } from "./widgets/panel.tsx";
import { PixelText } from "./widgets/pixels.tsx";

export function Splash({ shell }: View): VNode {
  return (
    <div class="q-veil q-splash" onClick={() => shell.stage.send({ type: "title" })}>
      <h2>
        <PixelText text={titleOf(shell.cabinet)} />
      </h2>
      <p>{shell.cabinet.credit}</p>
    </div>
  );
}

function ChoiceBar({ shell, choice }: View & { choice: Choice<AnySettings> }): VNode {
  const { setting, label } = choice, { data } = shell;
  const values = data.choices.valuesOf(choice),
    index = values.indexOf(data.choices.valueOf(choice));
  const pick = (to: number): void =>
    void (to in values && shell.attempt(() => data.choices.choose(setting, values[to])));
  return (
    <div
      class="q-choice"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={1}
      aria-valuemax={values.length}
      aria-valuenow={index + 1}
      aria-valuetext={`${values[index]}`}
      onKeyDown={(event) => runShortcut(event, sideways((step) => pick(index + step)))}
    >
      <PixelText text={label} />
      <span class="q-notches">
        {values.map((value, i) => (
          <span
            key={i}
            class={i === index ? "q-chosen" : ""}
            onClick={() => pick(i)}
          >
            <PixelText text={`${value}`} />
          </span>
        ))}
      </span>
    </div>
  );
}

function ItemPicker({ shell, kind }: View & { kind: ItemKind<AnySettings> }): VNode | null {
  const items = shell.data.choices.itemsOf(kind), chosen = shell.data.choices.chosenItem(kind);
  const pick = (item = chosen): void =>
      void shell.attempt(() => shell.data.choices.choose(kind.kind, item.id)),
    noun = kind.label.toLowerCase();
  return items.length < 2 && !kind.editor ? null : (
    <div class="q-picker">
      <span>{kind.label}</span>
      <select
        aria-label={kind.label}
        value={chosen.id}
        onChange={(event) => pick(items[event.currentTarget.selectedIndex])}
        onKeyDown={(event) =>
          runShortcut(
            event,
            sideways((step) => pick(items[items.findIndex(({ id }) => id === chosen.id) + step])),
          )}
      >
        {items.map(({ id, name }) => <option key={id} value={id}>{name}</option>)}
      </select>
      {kind.editor && (
        <Button
          label={`Edit ${noun}`}
          icon="pencil"
          onPress={() => shell.attempt(() => edit(shell, kind.kind, chosen))}
        />
      )}
      {kind.editor && (
        <Button
          label={`New ${noun}`}
          icon="plus"
          onPress={() => shell.attempt(() => edit(shell, kind.kind))}
        />
      )}
    </div>
  );
}

export function TitleMenu({ shell, onExit }: View & { onExit?: () => void }): VNode {
  const { cabinet, data: { shelf, unfinished } } = shell, [autosave] = unfinished.all.value;
  return (
    <Panel title={titleOf(cabinet)} kind="q-title" shortcuts={{ Escape: onExit }}>
      {cabinet.blurb && <p>{cabinet.blurb}</p>}
      <div class="q-menu">
        {autosave && (
          <Button
            label="Continue"
            onPress={() => shell.attempt(() => shell.games.continueUnfinished(autosave))}
          />
        )}
        <Button
          label={shelf?.index.value
            ? `Play level ${shelf.index.value + 1}`
            : autosave
            ? "New game"
            : "Play"}
          onPress={() => shell.attempt(() => shell.games.start())}
        />
        {cabinet.choices?.map((choice) => (
          <ChoiceBar key={choice.setting} shell={shell} choice={choice} />
        ))}
        {cabinet.kinds?.map((kind) => <ItemPicker key={kind.kind} shell={shell} kind={kind} />)}
        {shelf && (
          <Button
            label="Levels"
            onPress={() => shell.stage.send({ type: "open", dialog: "levels" })}
          />
        )}
        {cabinet.game.score && (
          <Button
            label="Ranking"
            onPress={() => shell.stage.send({ type: "open", dialog: "ranking" })}
          />
        )}
        <Button
          label="Library"
          onPress={() => shell.stage.send({ type: "open", dialog: "library" })}
        />
        <Button
          label="How to play"
          onPress={() => shell.stage.send({ type: "open", dialog: "help" })}
        />
        {onExit && <Button label="Exit" onPress={onExit} />}
      </div>
      {cabinet.credit && <p class="q-small">{cabinet.credit}</p>}
    </Panel>
  );
}
