/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import type { Room } from "../../online/room.ts";
import { Button, type View } from "../widgets/panel.tsx";

type Props = View & { readonly room: Room };

/** Asks to play, or takes that back. For a spectator it takes a seat, when one is free. */
export function ReadyButton(
  { shell, room, ask, withdraw, first }: Props & { ask: string; withdraw: string; first?: boolean },
): VNode | null {
  const { players, seat, state } = room.status.value;
  if (state === "closed") return null;
  if (!seat) {
    const takeSeat = (): Promise<void> => shell.attempt(() => room.rejoin());
    return players.includes(undefined)
      ? <Button label={shell.word("roomTakeSeat")} onPress={takeSeat} />
      : null;
  }
  const ready = players[seat - 1]?.ready;
  return (
    <Button
      first={first}
      label={ready ? withdraw : ask}
      onPress={() => room.setReady(!ready)}
    />
  );
}

export function RetryButton({ shell, room }: Props): VNode | null {
  const retry = (): Promise<void> => shell.attempt(() => room.rejoin());
  return room.status.value.trouble?.mayRetry
    ? <Button label={shell.word("matchJoinAgain")} onPress={retry} />
    : null;
}

/** No key does this, since a stray press would give the seat away. */
export function LeaveRoomButton({ shell }: View): VNode {
  return (
    <Button
      label={shell.word("roomLeave")}
      onPress={() => shell.stage.send({ type: "title" })}
    />
  );
}
