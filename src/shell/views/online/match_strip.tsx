/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Room } from "../../online/room.ts";
import { COUNT_IN_BEATS, showsMatch } from "../../state/screen.ts";
import { CountIn } from "../rewind.tsx";
import type { View } from "../widgets/panel.tsx";
import { PixelText } from "../widgets/pixels.tsx";
import { SeatList } from "./seat_list.tsx";

const BEAT_MS = 500;

/** The header's second line in a match: who is playing, and how their links are. */
export function MatchStrip({ shell }: View): VNode | null {
  const { word, online: { room } } = shell;
  if (!room || !showsMatch(shell.stage.screen.value)) return null;
  const status = room.status.value, { spectators: count, seat } = status;
  return (
    <div class="q-match-strip">
      <SeatList status={status} word={word} />
      {!seat && <span class="q-watching">{word("roomWatching")}</span>}
      {seat && count > 0 && <span>{word("roomSpectators", { count })}</span>}
    </div>
  );
}

function MatchCountIn({ shell, room }: View & { room: Room }): VNode {
  const beatNow = (): number =>
    Math.max(1, Math.min(COUNT_IN_BEATS, Math.ceil(room.startsIn / BEAT_MS)));
  const [beat, setBeat] = useState(beatNow);
  useEffect(() => {
    const timer = setInterval(() => setBeat(beatNow()), BEAT_MS / 10);
    return () => clearInterval(timer);
  }, [room]);
  useEffect(() => shell.playSound("beat"), [beat]);
  return <CountIn shell={shell} beat={beat} />;
}

/** What lies over the field while the match is not running here. */
export function MatchOverlay({ shell }: View): VNode | null {
  const { word, online: { room } } = shell;
  if (!room || shell.stage.screen.value.name !== "match") return null;
  const { connected, catchingUp, state } = room.status.value;
  if (connected && state === "starting") return <MatchCountIn shell={shell} room={room} />;
  const text = !connected ? word("matchReconnecting") : catchingUp && word("matchCatchingUp");
  return (
    <div class="q-banner" role="status">
      {text && (
        <div class="q-link-note">
          <PixelText text={text} />
        </div>
      )}
    </div>
  );
}
