/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { downloadReplay, keepRun } from "../files/file_actions.ts";
import { Button, Panel, type View } from "./widgets/panel.tsx";
import { PixelText } from "./widgets/pixels.tsx";
import type { OpenQuestion } from "../state/questions.ts";
import { indexAfter } from "../storage/level_shelf.ts";

function LeaveButton({ shell }: View): VNode {
  return (
    <Button
      label={shell.editor.draft.value ? "Back to editor" : "Menu"}
      hint="B"
      onPress={() => shell.stage.send({ type: "title" })}
    />
  );
}

export function PauseMenu({ shell }: View): VNode {
  const resume = (): void => shell.stage.send({ type: "resume" }),
    restart = (): void => shell.games.restart();
  const leave = (): void => shell.stage.send({ type: "title" });
  return (
    <Panel
      title="Paused"
      shortcuts={{ Escape: resume, KeyP: resume, KeyR: restart, KeyB: leave, KeyQ: leave }}
    >
      <div class="q-menu">
        <Button label="Resume" hint="P" onPress={resume} />
        <Button label="Restart" hint="R" onPress={restart} />
        <Button label="Save game" onPress={() => shell.attempt(() => keepRun(shell, "save"))} />
        <Button label="Watch replay" onPress={() => shell.viewer.openOwn()} />
        {shell.data.shelf && !shell.editor.draft.value && (
          <Button
            label="Levels"
            onPress={() => shell.stage.send({ type: "open", dialog: "levels" })}
          />
        )}
        <LeaveButton shell={shell} />
      </div>
    </Panel>
  );
}

export function Results({ shell }: View): VNode {
  const { cabinet, data: { shelf } } = shell,
    { run, origin, place: levelPlace } = shell.games.current.value!;
  const draft = shell.editor.draft.value,
    level = levelPlace?.level,
    outcome = shell.results.last.value;
  const place = outcome?.game.run === run && !origin.help ? outcome.rank : -1,
    won = run.status === "won";
  const figures = cabinet.results?.(run) ?? shelf?.levels.counts?.(run) ??
    (cabinet.game.score ? { Score: run.score } : {});
  const counts = won && level && !draft,
    best = counts ? shelf!.bestOf(level) : undefined,
    next = counts ? indexAfter(levelPlace!) : -1;
  const again = (): void => shell.games.restart(),
    leave = (): void => shell.stage.send({ type: "title" });
  const ownRestart = cabinet.commands?.some(({ key }) => key === "KeyR");
  const title = !won ? "Game over" : shelf ? "Level clear!" : "You win!";
  return (
    <Panel
      title={title}
      kind={won ? "q-won" : "q-lost"}
      shortcuts={{ KeyR: ownRestart ? undefined : again, KeyB: leave, Escape: leave }}
    >
      <dl class="q-figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <PixelText text={`${value}`} />
            </dd>
            {best?.[label] !== undefined && <dd class="q-small">best {best[label]}</dd>}
          </div>
        ))}
      </dl>
      {place >= 0 && run.score > 0 && (
        <p>{place === 0 ? "A new best!" : `Number ${place + 1} in the ranking.`}</p>
      )}
      <div class="q-menu">
        {next >= 0 && (
          <Button
            label="Next level"
            onPress={() =>
              shell.attempt(() => shell.games.pick(shelf!.placeOf(next, levelPlace!.set)))}
          />
        )}
        <Button
          label="Play again"
          hint="R"
          onPress={ownRestart ? () => shell.games.start() : again}
        />
        <Button label="Watch replay" onPress={() => shell.viewer.openOwn()} />
        <Button
          label="Save replay"
          onPress={() => shell.attempt(() => keepRun(shell, "replay"))}
        />
        {shelf && !draft && (
          <Button
            label="Levels"
            onPress={() => shell.stage.send({ type: "open", dialog: "levels" })}
          />
        )}
        {cabinet.game.score && !draft && (
          <Button
            label="Ranking"
            onPress={() => shell.stage.send({ type: "open", dialog: "ranking" })}
          />
        )}
        <LeaveButton shell={shell} />
      </div>
    </Panel>
  );
}

export function Failure({ shell }: View): VNode {
  return (
    <Panel title="The game stopped" kind="q-wide q-lost">
      <pre role="alert">{shell.stage.screen.value.failure}</pre>
      {shell.stage.display.value && (
        <div class="q-menu">
          <Button label="Download replay" onPress={() => downloadReplay(shell)} />
          <Button
            label="Look back"
            onPress={() => shell.viewer.open(shell.games.current.value!, false)}
          />
          <Button label="Menu" onPress={() => shell.stage.send({ type: "title" })} />
        </div>
      )}
    </Panel>
  );
}

export function QuestionView({ question }: { question: OpenQuestion }): VNode {
  const { title, text, field, options, answer } = question,
    [value, setValue] = useState(field?.value ?? "");
  const shared = {
    value,
    "data-first": true,
    onInput: (event: Event) => setValue((event.target as HTMLInputElement).value),
  };
  return (
    <Panel title={title} shortcuts={{ Escape: () => answer() }}>
      {text && <p role="status">{text}</p>}
      {field && (
        <label class="q-field">
          {field.label}
          {field.long ? <textarea rows={4} {...shared} /> : (
            <input
              {...shared}
              onFocus={(event) => event.currentTarget.select()}
              onKeyDown={(event) =>
                event.key === "Enter" && !event.isComposing &&
                (event.preventDefault(), answer(event.currentTarget.value))}
            />
          )}
        </label>
      )}
      <div class="q-menu">
        {options.map((option) => (
          <Button
            key={option}
            label={option}
            onPress={() => answer(field ? value : option)}
          />
        ))}
        <Button label="Cancel" onPress={() => answer()} />
      </div>
    </Panel>
  );
}
