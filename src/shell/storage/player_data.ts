import type { AnySettings } from "../../host/game.ts";
import { readRecording } from "../../time/format/read_replay.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import { createWording, type Wording } from "../cabinet/wording.ts";
import { Choices } from "./choices.ts";
import { KeyBindings } from "./key_bindings.ts";
import { type LevelPlace, LevelShelf } from "./level_shelf.ts";
import { Library } from "./library.ts";
import type { RankingEntry } from "../cabinet/ranking_entry.ts";
import { Progress } from "./progress.ts";
import { Rankings } from "./rankings.ts";
import type { Storage } from "./storage.ts";
import { UnfinishedGames } from "./unfinished.ts";
import { Volumes } from "./volumes.ts";

/** All that a player has for one game. */
export class PlayerData {
  readonly word: Wording;
  readonly library: Library;
  readonly volumes: Volumes;
  readonly keys: KeyBindings;
  readonly choices: Choices;
  readonly shelf: LevelShelf | undefined;
  readonly progress: Progress;
  readonly rankings: Rankings;
  readonly unfinished: UnfinishedGames;
  /** The parts that another tab has changed, and that wait to be read again. */
  readonly #stale = new Set<string>();
  #following: Promise<void> = Promise.resolve();

  constructor(readonly cabinet: Cabinet, readonly storage: Storage) {
    const { game: { name }, levels } = cabinet;
    this.word = createWording(cabinet.words);
    this.library = new Library(cabinet, storage);
    this.volumes = new Volumes(storage);
    this.keys = new KeyBindings(cabinet, storage);
    this.choices = new Choices(cabinet, storage, this.library);
    this.shelf = levels && new LevelShelf(levels, name, storage, this.library);
    this.progress = new Progress(cabinet, storage);
    this.rankings = new Rankings(
      cabinet.game,
      storage,
      this.word,
      (entry) => this.#listOfOld(entry),
    );
    this.unfinished = new UnfinishedGames(name, storage);
  }

  /** If one part cannot be read, the others are still loaded before this throws. */
  async load(): Promise<void> {
    await Promise.all([
      this.library.load(),
      this.unfinished.load(),
      this.volumes.load(),
      this.keys.load(),
      this.progress.load(),
    ]);
    this.rankings.version.value++;
    const results = await Promise.allSettled([this.choices.load(), this.shelf?.load()]);
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  /** Takes in another tab's change to a key. What that tab has chosen or opened stays its own. */
  async follow(key: string): Promise<void> {
    const [section, game, id] = key.split("/");
    if (game !== this.cabinet.game.name) return;
    const part = section === "choices" ? id : section;
    // An import changes hundreds of keys, and one reading does for all that came before it.
    if (!this.#stale.has(part)) {
      this.#stale.add(part);
      this.#following = this.#following.catch(() => {}).then(() => this.#reload(part));
    }
    await this.#following;
  }

  async #reload(part: string): Promise<void> {
    this.#stale.delete(part);
    if (part === "item") await this.library.load();
    else if (part === "current") await this.unfinished.load();
    else if (part === "keys") await this.keys.load();
    else if (part === "progress") await this.progress.load();
    else if (part === "ranking") this.rankings.version.value++;
    else if (part === "best" || part === "helped") await this.shelf?.loadProgress();
  }

  /** What a run is of, in words: its level, its choices, and items other than the standard ones. */
  describe(settings: AnySettings, place: LevelPlace | undefined): string {
    const { choices = [], kinds = [] } = this.cabinet;
    const items = kinds.flatMap((kind) => {
      const item = this.choices.itemBehind(kind, settings);
      return item && item.id !== this.choices.itemsOf(kind)[0].id
        ? `${kind.label} ${item.name}`
        : [];
    });
    return [
      ...this.shelf ? [place?.level.title ?? this.word("anotherLevel")] : [],
      ...items,
      ...choices.map(({ label, setting }) => `${label} ${settings[setting]}`),
    ].join(", ");
  }

  /** The name of the ranking list for these settings, or with none for the standard items. */
  listOf(settings?: AnySettings): string {
    return (this.cabinet.kinds ?? []).map((kind) => {
      const item = settings
        ? this.choices.itemBehind(kind, settings)
        : this.choices.itemsOf(kind)[0];
      return `${kind.label} ${item?.name ?? this.word("anotherItem")}`;
    }).join(", ");
  }

  /** The first release named no lists, but a row's replay holds its settings. */
  #listOfOld({ replay }: RankingEntry): string {
    if (!replay || !this.cabinet.kinds) return this.listOf();
    try {
      return this.listOf(readRecording(this.cabinet.game, replay, "", false).settings);
    } catch {
      // The row still shows, and watching it says what is wrong with its replay.
      return this.listOf();
    }
  }
}
