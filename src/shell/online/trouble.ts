import { DesyncError, type MatchError, type MatchErrorCode } from "../../net/client/match_error.ts";
import type { Wording } from "../cabinet/wording.ts";
import type { Trouble } from "./room.ts";

/** Each cause's words, and whether joining again may help. */
const CAUSES = {
  "unreachable": ["relayUnreachable", true],
  "relay-stopped": ["relayStopped", false],
  "relay-full": ["relayFull", true],
  "no-room": ["roomGone", false],
  "room-full": ["roomFull", true],
  "idle": ["roomIdle", false],
  "other-game": ["roomOtherGame", false],
  "other-version": ["roomOtherVersion", false],
  "other-settings": ["roomOtherSettings", false],
  "seat-lost": ["seatLost", true],
  "too-long": ["matchTooLong", false],
  "bad-message": ["relayBadMessage", false],
  "too-large": ["relayTooLarge", false],
  "too-fast": ["relayTooFast", true],
  "too-far-ahead": ["relayTooFarAhead", true],
  "desync": ["matchDesync", false],
} as const satisfies Record<MatchErrorCode, readonly [Parameters<Wording>[0], boolean]>;

/** `wasIn` is whether the relay had let the player in. */
export function troubleOf(error: MatchError, wasIn: boolean, word: Wording): Trouble {
  // A newer relay may have a refusal that this page has no words for.
  if (!Object.hasOwn(CAUSES, error.code)) {
    return { title: word("matchStopped"), text: error.message, mayRetry: true };
  }
  const { code } = error, [cause, mayRetry] = CAUSES[code];
  if (error instanceof DesyncError) {
    const components = error.components.join(", ") || word("matchDesyncUnnamed");
    const text = word(cause, { tick: error.tick, components });
    return { title: word("matchStopped"), text, mayRetry };
  }
  if (!wasIn) return { title: word("matchNotJoined"), text: word(cause), mayRetry };
  // A room that a client comes back to and does not find was on a relay that has restarted.
  const died = code === "unreachable" || code === "relay-stopped" || code === "no-room";
  const text = word(code === "unreachable" ? "relayDead" : cause);
  return { title: word(died ? "matchCutOff" : "matchStopped"), text, mayRetry };
}
