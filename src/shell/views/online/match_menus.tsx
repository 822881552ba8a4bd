/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { watchText } from "../../files/file_actions.ts";
import { DialogButton, KeysButton } from "../menus/menus.tsx";
import { Figures, figuresOf, useLatePressGuard } from "../menus/results.tsx";
import { Button, Panel, type View } from "../widgets/panel.tsx";
import { Invitation } from "./invitation.tsx";
import { LeaveRoomButton, ReadyButton, ReplayButtons, RetryButton } from "./room_buttons.tsx";
import { Roster } from "./seat_list.tsx";

/** What takes the pause menu's place. It stops nothing. */
export function MatchMenu({ shell }: View): VNode | null {
  const { word, online: { room } } = shell, close = (): void => shell.stage.send({ type: "close" });
  if (!room) return null;
  const status = room.status.value, asked = status.players.some((player) => player?.ready);
  return (
    <Panel title={word("matchMenu")} kind="q-room" actions={{ back: close, resume: close }}>
      <p>{word("matchGoesOn")}</p>
      <Roster status={status} word={word} says={asked ? word("matchRestartRule") : ""} />
      <Invitation shell={shell} room={room} />
      <div class="q-menu">
        <Button first label={word("matchBack")} hint="Esc" onPress={close} />
        <ReadyButton
          shell={shell}
          room={room}
          ask={word("matchAskRestart")}
          withdraw={word("matchWithdraw")}
        />
        <div class="q-pairs">
          <DialogButton shell={shell} dialog="volume" />
          <KeysButton shell={shell} />
          <LeaveRoomButton shell={shell} />
        </div>
      </div>
    </Panel>
  );
}

/** The results; or why there are none. */
export function MatchResults({ shell }: View): VNode | null {
  const { word, online: { room } } = shell, run = shell.matchGame.value?.run;
  const guard = useLatePressGuard(shell);
  if (!room || !run) return null;
  const status = room.status.value, { state, trouble, players } = status;
  const finished = run.status !== "playing" && state !== "desynced";
  // A loss is everyone's. A win may be one player's, and only the cabinet's results can say whose.
  const ending = word(run.status === "lost" ? "gameOver" : "matchOver");
  return (
    <div class="q-overlay" onKeyDownCapture={guard.onKey} onKeyUpCapture={guard.onKey}>
      <Panel
        title={finished ? ending : trouble?.title ?? word("matchStopped")}
        kind={finished && run.status === "won" ? "q-room" : "q-room q-lost"}
        actions={{ confirm: guard.confirm }}
      >
        {finished && <Figures figures={figuresOf(shell, run)} />}
        {trouble && <p role="alert">{trouble.text}</p>}
        {state !== "closed" && <Roster status={status} word={word} />}
        {state !== "closed" && players.includes(undefined) && (
          <Invitation shell={shell} room={room} />
        )}
        <div class="q-menu">
          <ReadyButton
            first
            shell={shell}
            room={room}
            ask={word("matchRematch")}
            withdraw={word("matchWithdraw")}
          />
          <RetryButton shell={shell} room={room} />
          {finished && (
            <Button
              label={word("watchReplay")}
              onPress={() => shell.attempt(() => watchText(shell, room.replay()))}
            />
          )}
          <ReplayButtons shell={shell} room={room} finished={finished} />
          <LeaveRoomButton shell={shell} />
        </div>
        <p class="q-small q-rank" role="status">{room.kept.value}</p>
      </Panel>
    </div>
  );
}
