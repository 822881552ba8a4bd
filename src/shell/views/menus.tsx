/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { downloadReplay, keepRun } from "../files/file_actions.ts";
import { Button, Panel, type View } from "./widgets/panel.tsx";
import { PixelText } from "./widgets/pixels.tsx";
import type { Prompts } from "../state/questions.ts";
import type { Session } from "../state/shell.ts";

function watchFromStart(session: Session): void {
  session.watch(session.run);
  session.steerViewer({}, 0);
}

function LeaveButton({ session }: View): VNode {
  return (
    <Button
      label={session.draft ? "Back to editor" : "Menu"}
      hint="B"
      onPress={() => session.showTitle()}
    />
  );
}

export function PauseMenu({ session }: View): VNode {
  const resume = (): void => session.show("playing"), restart = (): void => session.restart();
  const leave = (): void => session.showTitle();
  return (
    <Panel
      title="Paused"
      shortcuts={{ Escape: resume, KeyP: resume, KeyR: restart, KeyB: leave, KeyQ: leave }}
    >
      <div class="q-menu">
        <Button label="Resume" hint="P" onPress={resume} />
        <Button label="Restart" hint="R" onPress={restart} />
        <Button label="Save game" onPress={() => session.attempt(() => keepRun(session, "save"))} />
        <Button label="Watch replay" onPress={() => watchFromStart(session)} />
        {session.belongings.shelf && !session.draft && (
          <Button
            label="Levels"
            onPress={() => session.showDialog("levels")}
          />
        )}
        <LeaveButton session={session} />
      </div>
    </Panel>
  );
}

export function Results({ session }: View): VNode {
  const { cabinet, run, place, level, draft, belongings: { shelf } } = session,
    won = run.status === "won";
  const figures = cabinet.results?.(run) ?? shelf?.levels.counts?.(run) ??
    (cabinet.game.score ? { Score: run.score } : {});
  const counts = won && level && !draft,
    best = counts ? shelf!.bestOf(level) : undefined,
    next = counts ? shelf!.nextIndex : -1;
  const again = (): void => session.restart(), leave = (): void => session.showTitle();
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
        {next >= 0 && <Button label="Next level" onPress={() => session.start(next)} />}
        <Button label="Play again" hint="R" onPress={ownRestart ? () => session.start() : again} />
        <Button label="Watch replay" onPress={() => watchFromStart(session)} />
        <Button
          label="Save replay"
          onPress={() => session.attempt(() => keepRun(session, "replay"))}
        />
        {shelf && !draft && <Button label="Levels" onPress={() => session.showDialog("levels")} />}
        {cabinet.game.score && !draft && (
          <Button
            label="Ranking"
            onPress={() => session.showDialog("ranking")}
          />
        )}
        <LeaveButton session={session} />
      </div>
    </Panel>
  );
}

export function Failure({ session }: View): VNode {
  return (
    <Panel title="The game stopped" kind="q-wide q-lost">
      <pre role="alert">{session.failure}</pre>
      {session.mounted && (
        <div class="q-menu">
          <Button label="Download replay" onPress={() => downloadReplay(session)} />
          <Button label="Look back" onPress={() => session.watch(session.run, false)} />
          <Button label="Menu" onPress={() => session.showTitle()} />
        </div>
      )}
    </Panel>
  );
}

export function QuestionView({ question }: { question: NonNullable<Prompts["question"]> }): VNode {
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
