/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { AnySettings } from "../../../host/game.ts";
import { type Choice, titleOf } from "../../cabinet/cabinet.ts";
import { edit } from "../../editor/editing.ts";
import type { ItemKind } from "../../cabinet/editor_types.ts";
import { formatTime } from "../../files/file_actions.ts";
import { useActions } from "../widgets/focus.ts";
import { Button, Panel, Select, sideways, type View } from "../widgets/panel.tsx";
import { PixelText } from "../widgets/pixels.tsx";
import { DialogButton, KeysButton } from "./menus.tsx";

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

function ChoiceBar({ shell, choice }: View & { choice: Choice<AnySettings> }): VNode | null {
  const { setting, label } = choice, { data } = shell;
  const values = data.choices.valuesOf(choice),
    index = values.indexOf(data.choices.valueOf(choice));
  const pick = (to: number): void =>
    void (to in values && shell.attempt(() => data.choices.choose(setting, values[to])));
  const bar = useRef<HTMLDivElement>(null);
  useActions(bar, sideways((step) => pick(index + step)));
  return values.length < 2 ? null : (
    <div
      class="q-choice"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={1}
      aria-valuemax={values.length}
      aria-valuenow={index + 1}
      aria-valuetext={`${values[index]}`}
      ref={bar}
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
  const { word, data: { choices } } = shell,
    items = choices.itemsOf(kind),
    chosen = choices.chosenItem(kind);
  const editable = kind.editor && shell.cabinet.library !== false,
    noun = { kind: kind.label.toLowerCase() };
  return items.length < 2 && !editable ? null : (
    <div class="q-picker">
      <span>{kind.label}</span>
      <Select
        label={kind.label}
        options={items}
        chosen={chosen.id}
        onPick={(id) => shell.attempt(() => choices.choose(kind.kind, id))}
      />
      {editable && (
        <Button
          label={word("editKind", noun)}
          icon="pencil"
          onPress={() => shell.attempt(() => edit(shell, kind.kind, chosen))}
        />
      )}
      {editable && (
        <Button
          label={word("newKind", noun)}
          icon="plus"
          onPress={() => shell.attempt(() => edit(shell, kind.kind))}
        />
      )}
    </div>
  );
}

export function TitleMenu({ shell, onExit }: View & { onExit?: () => void }): VNode {
  const { cabinet, games, word, data: { shelf, unfinished } } = shell,
    [latest] = unfinished.all.value;
  const index = shelf?.index.value, { summary } = shell.data.progress;
  return (
    <Panel title={titleOf(cabinet)} kind="q-title" actions={{ back: onExit }}>
      {cabinet.blurb && <p>{cabinet.blurb}</p>}
      {summary && (
        <p>
          <b>{summary}</b>
        </p>
      )}
      <div class="q-menu">
        {latest && (
          <Button
            label={word("continue")}
            note={[latest.detail, formatTime(latest.time)].filter(Boolean).join(", ")}
            onPress={() => shell.attempt(() => games.continueUnfinished(latest))}
          />
        )}
        <Button
          label={index
            ? word("playLevel", { number: index + 1 })
            : word(latest ? "newGame" : "play")}
          onPress={() => shell.attempt(() => games.start())}
        />
        {shell.online.offered && (
          <Button
            label={word("playOnline")}
            onPress={() => shell.attempt(() => shell.online.host())}
          />
        )}
        {cabinet.choices?.map((choice) => (
          <ChoiceBar key={choice.setting} shell={shell} choice={choice} />
        ))}
        {cabinet.kinds?.map((kind) => <ItemPicker key={kind.kind} shell={shell} kind={kind} />)}
      </div>
      <div class="q-menu q-last-rows">
        <div class="q-pairs">
          {shelf && <DialogButton shell={shell} dialog="levels" />}
          {latest && <DialogButton shell={shell} dialog="unfinished" />}
          {cabinet.game.score && <DialogButton shell={shell} dialog="ranking" />}
          {cabinet.library !== false && <DialogButton shell={shell} dialog="library" />}
          {summary !== undefined && (
            <Button
              label={word("resetProgress")}
              onPress={() => shell.attempt(() => games.resetProgress())}
            />
          )}
          <DialogButton shell={shell} dialog="volume" />
          <KeysButton shell={shell} />
          <DialogButton shell={shell} dialog="help" />
        </div>
        {onExit && <Button label={word("exit")} onPress={onExit} />}
      </div>
      {cabinet.credit && <p class="q-small">{cabinet.credit}</p>}
    </Panel>
  );
}
