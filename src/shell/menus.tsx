/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import type { AnySettings } from "../host/game.ts";
import { type Choice, titleOf } from "./cabinet.ts";
import { Button, Panel, runShortcut, sideways } from "./panel.tsx";
import { PixelText } from "./pixels.tsx";
import type { Session } from "./session.ts";

export interface View {
  readonly session: Session;
}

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
  const { setting, label, values } = choice, index = values.indexOf(session.choices[setting]);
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

export function TitleMenu({ session, onExit }: View & { onExit?: () => void }): VNode {
  const { cabinet, shelf } = session;
  return (
    <Panel title={titleOf(cabinet)} kind="q-title" shortcuts={{ Escape: onExit }}>
      {cabinet.blurb && <p>{cabinet.blurb}</p>}
      <div class="q-menu">
        <Button
          label={shelf?.index ? `Play level ${shelf.index + 1}` : "Play"}
          first
          onPress={() => session.start()}
        />
        {cabinet.choices?.map((choice) => (
          <ChoiceBar key={choice.setting} session={session} choice={choice} />
        ))}
        {shelf && <Button label="Levels" onPress={() => session.showDialog("levels")} />}
        {cabinet.game.score && (
          <Button
            label="Ranking"
            onPress={() => session.showRanking()}
          />
        )}
        <Button label="How to play" onPress={() => session.showDialog("help")} />
        {onExit && <Button label="Exit" onPress={onExit} />}
      </div>
      {cabinet.credit && <p class="q-small">{cabinet.credit}</p>}
    </Panel>
  );
}

export function PauseMenu({ session }: View): VNode {
  const resume = (): void => session.show("playing"), restart = (): void => session.start();
  const leave = (): void => session.showTitle();
  return (
    <Panel title="Paused" shortcuts={{ Escape: resume, KeyP: resume, KeyR: restart, KeyB: leave }}>
      <div class="q-menu">
        <Button label="Resume" hint="P" first onPress={resume} />
        <Button label="Restart" hint="R" onPress={restart} />
        {session.shelf && (
          <Button
            label="Levels"
            onPress={() => session.showDialog("levels")}
          />
        )}
        <Button label="Menu" hint="B" onPress={leave} />
      </div>
    </Panel>
  );
}

export function Results({ session }: View): VNode {
  const { cabinet, run, shelf, place } = session, won = run.status === "won";
  const figures = cabinet.results?.(run) ?? shelf?.levels.counts?.(run) ??
    (cabinet.game.score ? { Score: run.score } : {});
  const best = won ? shelf?.bestOf(shelf.level) : undefined,
    next = won ? shelf?.nextIndex ?? -1 : -1;
  const again = (): void => session.start(), leave = (): void => session.showTitle();
  const title = !won ? "Game over" : shelf ? "Level clear!" : "You win!";
  return (
    <Panel
      title={title}
      kind={won ? "q-won" : "q-lost"}
      shortcuts={{ KeyR: again, KeyB: leave, Escape: leave }}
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
      {place >= 0 && (
        <p>
          {place === 0 && run.score > 0 ? "A new best!" : `Number ${place + 1} in the ranking.`}
        </p>
      )}
      <div class="q-menu">
        {next >= 0 && <Button label="Next level" onPress={() => session.start(next)} />}
        <Button label="Play again" hint="R" onPress={again} />
        {shelf && <Button label="Levels" onPress={() => session.showDialog("levels")} />}
        {cabinet.game.score && (
          <Button
            label="Ranking"
            onPress={() => session.showRanking()}
          />
        )}
        <Button label="Menu" hint="B" onPress={leave} />
      </div>
    </Panel>
  );
}

export function Failure({ session }: View): VNode {
  return (
    <Panel title="The game stopped" kind="q-wide q-lost">
      <pre role="alert">{session.failure}</pre>
      <div class="q-menu">
        {session.mounted && <Button label="Menu" onPress={() => session.showTitle()} />}
      </div>
    </Panel>
  );
}
