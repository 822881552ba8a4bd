import type { AnySettings, Game } from "../../host/game.ts";
import { hasPlayer } from "../../host/input/players.ts";
import { resolveSettings } from "../../time/rules.ts";

/**
 * The numbers of players that a host can choose from, with these settings. It is `undefined` for a
 * game with no such setting, and throws the game's own error if that allows none of them.
 */
export function playerCounts(game: Game, settings: AnySettings): number[] | undefined {
  if (typeof game.settings?.players !== "number") return undefined;
  const errors: unknown[] = [];
  const counts = [2, 3, 4].filter((players) => {
    try {
      return hasPlayer(game, players) && resolveSettings(game, { ...settings, players });
    } catch (error) {
      return void errors.push(error);
    }
  });
  if (counts.length === 0) throw errors[0];
  return counts;
}
