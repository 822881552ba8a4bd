/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { download } from "../../files/browser_files.ts";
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

/** A `finished` match has gone into the library by itself, if there is one. */
export function ReplayButtons(
  { shell, room, finished }: Props & { finished?: boolean },
): VNode | null {
  const { cabinet: { game, library }, word } = shell, hasLibrary = library !== false;
  if (!room.hasReplay || finished && hasLibrary) return null;
  const toDisk = (): void => download({ name: `${game.name}.replay`, text: room.replay() });
  return (
    <>
      <Button label={word("downloadReplay")} onPress={() => shell.attempt(toDisk)} />
      {hasLibrary && (
        <Button
          label={word("saveReplay")}
          onPress={() => shell.attempt(() => room.keepReplay())}
        />
      )}
    </>
  );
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
