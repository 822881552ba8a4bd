import type { Match } from "../../net/client/match.ts";
import { formatTime } from "../files/file_actions.ts";
import { whereKept } from "../files/item_actions.ts";
import type { Shell } from "../state/shell.ts";
import { freeName } from "../storage/library.ts";
import { askToPersist } from "../storage/persistence.ts";
import { nameOf } from "./room.ts";

/**
 * Puts a match in the library, and says where it is. Its id comes from the match itself, so that a
 * reload, or another tab that was in the same room, does not add it again.
 */
export async function keepMatch(shell: Shell, match: Match): Promise<string> {
  const { data: { library }, word } = shell, time = Date.now(), text = match.record();
  const id = `match-${match.run!.seed}-${match.confirmedTick}`, kind = "replay";
  const names = match.players.map((player, i) => nameOf(player, i + 1, word)).join(", ");
  const wanted = `${word("matchReplayName", { names })} ${formatTime(time)}`;
  const name = freeName(wanted, (name) => library.named(kind, name));
  const item = { id, kind, name, text, time, notes: [] };
  askToPersist();
  await library.change(item, () => ({}));
  return library.isStored(item) ? word("matchKept") : whereKept(shell, item);
}
