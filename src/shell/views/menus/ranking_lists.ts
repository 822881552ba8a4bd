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

/** The items that are the only one of their kind, as a list's name has them. */
function onlyItems({ cabinet, data: { choices } }: Shell): string[] {
  return (cabinet.kinds ?? []).flatMap((kind) => {
    const items = choices.itemsOf(kind);
    return items.length === 1 ? `${kind.label} ${items[0].name}` : [];
  });
}

function without(list: string, item: string): string {
  return `, ${list}, `.replace(`, ${item}, `, ", ").slice(2, -2);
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
  const order = new Map([...titles.keys()].map((id, index) => [id, index]));
  const placeOf = (id: string): number => order.get(id) ?? order.size;
  const found: [levelId: string | undefined, list: string, rows: RankingEntry[]][] = [];
  const levelIds = (await rankings.levelIds()).sort((a, b) => placeOf(a) - placeOf(b));
  for (const id of [undefined, ...levelIds]) {
    for (const [list, rows] of await rankings.lists(id)) found.push([id, list, rows]);
  }

  const needless = onlyItems(shell).filter((item) =>
    found.every(([, list]) => without(list, item) !== list)
  );
  function describe(levelId: string | undefined, list: string, rows: RankingEntry[]): RankingList {
    const level = levelId && (titles.get(levelId) ?? rows[0]?.detail ?? word("anotherLevel"));
    const name = [level, needless.reduce(without, list)].filter(Boolean).join(", ");
    return { id: listId(levelId, list), name: name || word("everyGame"), rows };
  }
  const lists = found.map((each) => describe(...each));

  const items = data.listOf(game?.run.settings ?? data.choices.settings());
  const ownList = rankings.listName(items, game?.run.world.version);
  const own = describe((game ? game.place : shelf?.chosen)?.id, ownList, []);
  if (game && lists.some(({ id }) => id === own.id)) return { lists, opening: own.id };
  const lastTime = ({ rows }: RankingList): number => Math.max(...rows.map(({ time }) => time));
  const [latest] = lists.toSorted((a, b) => lastTime(b) - lastTime(a));
  return latest ? { lists, opening: latest.id } : { lists: [own], opening: own.id };
}
