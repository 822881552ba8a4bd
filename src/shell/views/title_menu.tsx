/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import type { AnySettings } from "../../host/game.ts";
import { type Choice, titleOf } from "../cabinet/cabinet.ts";
import { edit } from "../editor/editing.ts";
import { continueText } from "../files/file_actions.ts";
import type { ItemKind } from "../cabinet/editor_types.ts";
import { Button, Panel, runShortcut, sideways, type View } from "./widgets/panel.tsx";
import { PixelText } from "./widgets/pixels.tsx";

export function Splash({ session }: View): VNode {
  return (
    <div class="q-veil q-splash" onClick={() => session.showTitle()}>
      <h2>
        <PixelText text={titleOf(session.cabinet)} />
      </h2>
      <p>{session.cabinet.credit}</p>
    </div>
  );
}

function ChoiceBar({ session, choice }: View & { choice: Choice<AnySettings> }): VNode {
  const { setting, label } = choice, { belongings } = session;
  const values = belongings.valuesOf(choice), index = values.indexOf(belongings.valueOf(choice));
  const pick = (to: number): void => void (to in values && session.choose(setting, values[to]));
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

function ItemPicker({ session, kind }: View & { kind: ItemKind<AnySettings> }): VNode | null {
  const items = session.belongings.itemsOf(kind), chosen = session.belongings.chosenItem(kind);
  const pick = (item = chosen): void => session.choose(kind.kind, item.id),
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
          onPress={() => session.attempt(() => edit(session, kind.kind, chosen))}
        />
      )}
      {kind.editor && (
        <Button
          label={`New ${noun}`}
          icon="plus"
          onPress={() => session.attempt(() => edit(session, kind.kind))}
        />
      )}
    </div>
  );
}

export function TitleMenu({ session, onExit }: View & { onExit?: () => void }): VNode {
  const { cabinet, belongings: { shelf, autosave } } = session;
  return (
    <Panel title={titleOf(cabinet)} kind="q-title" shortcuts={{ Escape: onExit }}>
      {cabinet.blurb && <p>{cabinet.blurb}</p>}
      <div class="q-menu">
        {autosave && (
          <Button
            label="Continue"
            onPress={() =>
              session.attempt(() => continueText(session, autosave.text, "The unfinished game"))}
          />
        )}
        <Button
          label={shelf?.index ? `Play level ${shelf.index + 1}` : autosave ? "New game" : "Play"}
          onPress={() => session.start()}
        />
        {cabinet.choices?.map((choice) => (
          <ChoiceBar key={choice.setting} session={session} choice={choice} />
        ))}
        {cabinet.kinds?.map((kind) => <ItemPicker key={kind.kind} session={session} kind={kind} />)}
        {shelf && <Button label="Levels" onPress={() => session.showDialog("levels")} />}
        {cabinet.game.score && (
          <Button
            label="Ranking"
            onPress={() => session.showDialog("ranking")}
          />
        )}
        <Button label="Library" onPress={() => session.showDialog("library")} />
        <Button label="How to play" onPress={() => session.showDialog("help")} />
        {onExit && <Button label="Exit" onPress={onExit} />}
      </div>
      {cabinet.credit && <p class="q-small">{cabinet.credit}</p>}
    </Panel>
  );
}
