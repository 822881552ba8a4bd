import type { RankingEntry } from "../../cabinet/ranking_entry.ts";
import type { Shell } from "../../state/shell.ts";

/** One list of the ranking: the games of one level, played with the same items and rules. */
export interface RankingList {
  readonly id: string;
  /** What it ranks, in words. */
  readonly name: string;
  readonly rows: readonly RankingEntry[];
}

export function listId(levelId: string | undefined, list: string): string {
  return `${levelId ?? ""}/${list}`;
}

/** Every list that has a row, and the one to open at: that of the game last played. */
export async function rankingLists(
  shell: Shell,
): Promise<{ lists: RankingList[]; opening: string }> {
  const { data, word } = shell, { rankings, shelf } = data, game = shell.games.current.peek();
  const sets = [shelf?.set.peek(), game?.place?.set];
  const titles = new Map(
    sets.flatMap((set) =>
      set?.levels.map((level) => [shelf!.idOf(level), level.title] as const) ?? []
    ),
  );
  function describe(levelId: string | undefined, list: string, rows: RankingEntry[]): RankingList {
    const level = levelId && (titles.get(levelId) ?? rows[0]?.detail ?? word("anotherLevel"));
    const name = [level, list].filter(Boolean).join(", ") || word("everyGame");
    return { id: listId(levelId, list), name, rows };
  }

  const order = new Map([...titles.keys()].map((id, index) => [id, index]));
  const placeOf = (id: string): number => order.get(id) ?? order.size;
  const lists: RankingList[] = [];
  const levelIds = (await rankings.levelIds()).sort((a, b) => placeOf(a) - placeOf(b));
  for (const id of [undefined, ...levelIds]) {
    for (const [list, rows] of await rankings.lists(id)) lists.push(describe(id, list, rows));
  }

  const items = data.listOf(game?.run.settings ?? data.choices.settings());
  const ownList = rankings.listName(items, game?.run.world.version);
  const own = describe((game ? game.place : shelf?.chosen)?.id, ownList, []);
  if (game && lists.some(({ id }) => id === own.id)) return { lists, opening: own.id };
  const lastTime = ({ rows }: RankingList): number => Math.max(...rows.map(({ time }) => time));
  const [latest] = lists.toSorted((a, b) => lastTime(b) - lastTime(a));
  return latest ? { lists, opening: latest.id } : { lists: [own], opening: own.id };
}
