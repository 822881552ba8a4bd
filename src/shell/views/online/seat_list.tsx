/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import type { MatchPlayer } from "../../../net/client/match_state.ts";
import type { Wording } from "../../cabinet/wording.ts";
import { nameOf, type RoomStatus } from "../../online/room.ts";

/** A round trip past the first of these is fair, and past the second poor. */
const FAIR_MS = 120, POOR_MS = 250;

interface Props {
  readonly status: RoomStatus;
  readonly word: Wording;
}

function Delay({ player, word }: { player: MatchPlayer; word: Wording }): VNode | null {
  const { present, roundTrip } = player;
  if (!present || roundTrip === undefined) return null;
  const bars = roundTrip > POOR_MS ? 1 : roundTrip > FAIR_MS ? 2 : 3;
  return (
    <span class="q-delay" data-bars={bars} title={word("seatDelayTip")}>
      {word("seatDelay", { milliseconds: Math.round(roundTrip) })}
    </span>
  );
}

/** What being ready means depends on how far the match is. */
function markOf({ present, ready }: MatchPlayer, { state }: RoomStatus, word: Wording): string {
  if (state === "closed") return "";
  if (!present) return word("seatDropped");
  if (state === "waiting") return word(ready ? "seatReady" : "seatNotReady");
  if (!ready) return "";
  return word(
    state === "starting" || state === "playing" ? "seatWantsRestart" : "seatWantsRematch",
  );
}

/** Who is in each seat, and how they are. */
export function SeatList({ status, word }: Props): VNode {
  return (
    <ul class="q-seats" aria-label={word("roomSeats")}>
      {status.players.map((player, i) => (
        <li
          key={i}
          class={!player ? "q-free" : !player.present ? "q-dropped" : player.ready ? "q-ready" : ""}
          aria-current={status.seat === i + 1 || undefined}
        >
          <b class="q-seat">{i + 1}</b>
          <bdi>{player ? nameOf(player, i + 1, word) : word("seatFree")}</bdi>
          {status.seat === i + 1 && <span class="q-you">{word("seatYou")}</span>}
          {player && <span class="q-mark">{markOf(player, status, word)}</span>}
          {player && status.connected && <Delay player={player} word={word} />}
        </li>
      ))}
    </ul>
  );
}

/** What the next start is waiting for. */
function waitOf({ players, seat, connected }: RoomStatus, word: Wording): string {
  if (!connected) return `${word("matchReconnecting")}...`;
  const count = players.filter((player) => !player).length;
  if (count > 0) return word("roomNeedsPlayers", { count });
  if (!seat || !players[seat - 1]?.ready) return word("roomNeedsYou");
  const names = players.flatMap((player, i) => player!.ready ? [] : nameOf(player, i + 1, word));
  return word("roomWaitsFor", { names: names.join(", ") });
}

/** The seats, with a line on what they are waiting for and who is watching. */
export function Roster({ status, word, says }: Props & { says?: string }): VNode {
  const { spectators: count, seat } = status;
  const watching = seat
    ? count > 0 && `${word("roomSpectators", { count })}.`
    : word("roomWatching");
  // One who closed their tab and opened the link again is watching their own seat.
  const isKept = !seat && status.players.some((player) => player && !player.present);
  return (
    <div class="q-roster">
      <SeatList status={status} word={word} />
      <p class="q-small" role="status">
        {[says ?? waitOf(status, word), watching, isKept && word("roomSeatKept")].filter(Boolean)
          .join(" ")}
      </p>
    </div>
  );
}
