/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../../net/names.ts";
import { DialogButton } from "../menus/menus.tsx";
import { Panel, type View } from "../widgets/panel.tsx";
import { isComposing } from "../widgets/shortcuts.ts";
import { Invitation } from "./invitation.tsx";
import { LeaveRoomButton, ReadyButton, ReplayButtons, RetryButton } from "./room_buttons.tsx";
import { Roster } from "./seat_list.tsx";

function NameField({ shell: { online, word }, seat }: View & { seat: number }): VNode {
  const [typed, setTyped] = useState(online.name.value);
  return (
    <label class="q-field">
      {word("roomName")}
      <input
        value={typed}
        maxLength={MAX_NAME_LENGTH}
        placeholder={word("seatPlayer", { seat })}
        autocomplete="nickname"
        enterkeyhint="done"
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => online.rename(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || isComposing(event)) return;
          event.preventDefault();
          const panel = event.currentTarget.closest(".q-panel")!;
          panel.querySelector<HTMLElement>("[data-first]")?.focus();
        }}
      />
    </label>
  );
}

/** The room before play: on the way in, waiting for the others, or turned away. */
export function RoomView({ shell }: View): VNode {
  const { word, online: { room } } = shell, status = room?.status.value;
  // Each has its own key, so that the focus starts afresh and does not stay on Leave.
  if (!room || !status || status.state === "connecting") {
    return (
      <Panel key="connecting" title={word("roomTitle")}>
        <p role="status">{word("roomConnecting")}</p>
        <div class="q-menu">
          <LeaveRoomButton shell={shell} />
        </div>
      </Panel>
    );
  }
  if (status.trouble) {
    return (
      <Panel key="trouble" title={status.trouble.title} kind="q-lost q-room">
        <p role="alert">{status.trouble.text}</p>
        <div class="q-menu">
          <RetryButton shell={shell} room={room} />
          <ReplayButtons shell={shell} room={room} />
          <LeaveRoomButton shell={shell} />
        </div>
        {room.hasReplay && <p class="q-small q-rank" role="status">{room.kept.value}</p>}
      </Panel>
    );
  }
  return (
    <Panel key="waiting" title={word("roomTitle")} kind="q-room">
      {room.detail.value && <p class="q-small">{room.detail.value}</p>}
      <Roster status={status} word={word} />
      <div class="q-room-fields">
        <Invitation shell={shell} room={room} />
        {status.seat && <NameField shell={shell} seat={status.seat} />}
      </div>
      <div class="q-menu">
        <ReadyButton
          first
          shell={shell}
          room={room}
          ask={word("roomReady")}
          withdraw={word("roomNotReady")}
        />
        <div class="q-pairs">
          <DialogButton shell={shell} dialog="help" />
          <LeaveRoomButton shell={shell} />
        </div>
      </div>
    </Panel>
  );
}
