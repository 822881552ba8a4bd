import type { AnySettings } from "../../host/game.ts";
import { replay } from "../../host/simulate.ts";
import type { Run } from "../../time/run.ts";
import type { Cabinet, Choice, ChoiceValue, Level } from "../cabinet/cabinet.ts";
import { LevelShelf } from "./level_shelf.ts";
import { type Item, Library } from "./library.ts";
import type { ItemKind } from "../cabinet/editor_types.ts";
import { ranked, type RankingEntry } from "./ranking.ts";
import type { Storage } from "./storage.ts";

/** The game that was in progress. */
export interface Autosave {
  readonly time: number;
  readonly detail: string;
  readonly text: string;
}

/** A built-in item's id is this and its name. */
const BUILT_IN_ITEM = ":";
/** A replay is checked in slices this long, so that the page stays alive. */
const SLICE_MS = 12;

/** All that a player has for one game: choices, library, levels, rankings and the unfinished game. */
export class Belongings {
  /** By setting, a choice's value; and by kind, the id of the chosen item. */
  choices: Record<string, ChoiceValue> = {};
  autosave: Autosave | undefined;
  readonly library: Library;
  readonly shelf: LevelShelf | undefined;
  readonly #game: string;

  constructor(readonly cabinet: Cabinet, readonly storage: Storage) {
    this.#game = cabinet.game.name;
    this.library = new Library(this.#game, storage, (kind) => this.#builtIn(kind));
    this.shelf = cabinet.levels &&
      new LevelShelf(cabinet.levels, this.#game, storage, this.library);
  }

  async load(): Promise<void> {
    this.choices = await this.storage.get(`choices/${this.#game}`) ?? {};
    this.autosave = await this.storage.get(`current/${this.#game}`);
    await this.library.load();
    await this.shelf?.load();
    for (const { kind } of this.cabinet.kinds ?? []) {
      try {
        this.#checkItem(kind, this.choices[kind]);
      } catch (error) {
        delete this.choices[kind];
        throw error;
      }
    }
  }

  /** A library file can bring an item with any text, and one that cannot be read must not be chosen. */
  #checkItem(name: string, id: ChoiceValue): void {
    const kind = this.cabinet.kinds?.find((each) => each.kind === name);
    const item = kind && this.itemsOf(kind).find((each) => each.id === id);
    if (item) kind.settings(item.text, item.name);
  }

  async choose(name: string, value: ChoiceValue): Promise<void> {
    this.#checkItem(name, value);
    this.choices = { ...this.choices, [name]: value };
    await this.storage.update<object>(
      `choices/${this.#game}`,
      (old) => ({ ...old, [name]: value }),
    );
  }

  /** The built-in items of a kind, then the player's by name. */
  itemsOf({ kind }: ItemKind<AnySettings>): Item[] {
    const own = this.library.ofKind(kind).sort((a, b) =>
      a.name.localeCompare(b.name, undefined, { numeric: true })
    );
    return [...this.#builtIn(kind), ...own];
  }

  chosenItem(kind: ItemKind<AnySettings>): Item {
    const items = this.itemsOf(kind);
    return items.find(({ id }) => id === this.choices[kind.kind]) ?? items[0];
  }

  valuesOf({ values }: Choice<AnySettings>): readonly ChoiceValue[] {
    return typeof values === "function"
      ? values({ ...this.cabinet.game.settings, ...this.#itemSettings() })
      : values;
  }

  valueOf(choice: Choice<AnySettings>): ChoiceValue {
    const values = this.valuesOf(choice), { setting } = choice;
    return [this.choices[setting], this.cabinet.game.settings[setting]].find((value) =>
      values.includes(value)
    ) ?? values[0];
  }

  /** What the title screen's choices and items come to. */
  chosenSettings(): AnySettings {
    const chosen = (this.cabinet.choices ?? []).map((
      choice,
    ) => [choice.setting, this.valueOf(choice)]);
    return { ...this.#itemSettings(), ...Object.fromEntries(chosen) };
  }

  /** What a run is of, in words. */
  describe({ settings }: Run<AnySettings>): string {
    const { shelf, cabinet: { choices = [] } } = this;
    const level = shelf ? [shelf.levelFor(settings)?.title ?? "Another level"] : [];
    return [...level, ...choices.map(({ label, setting }) => `${label} ${settings[setting]}`)].join(
      ", ",
    );
  }

  /** If the run cannot be written, this rejects and the last good autosave stays. */
  async keepUnfinished(run: Run<AnySettings> | undefined): Promise<void> {
    this.autosave = run &&
      {
        time: Date.now(),
        detail: this.describe(run),
        text: run.autosave(),
      };
    await this.storage.hold(this.storage.set(`current/${this.#game}`, this.autosave));
  }

  async ranking(level: Level<AnySettings> | undefined): Promise<RankingEntry[]> {
    return await this.storage.get(this.#rankingKey(level)) ?? [];
  }

  async rank(
    level: Level<AnySettings> | undefined,
    ...entries: RankingEntry[]
  ): Promise<RankingEntry[]> {
    return (await this.storage.update<RankingEntry[]>(
      this.#rankingKey(level),
      (old = []) => ranked(old, ...entries),
    ))!;
  }

  /** Enters a finished run. Its score is what its replay gives. Returns its place, or -1. */
  async enter(run: Run<AnySettings>, level: Level<AnySettings> | undefined): Promise<number> {
    const time = Date.now(), text = run.record(), detail = this.describe(run);
    const again = replay(this.cabinet.game, text, { tick: 0 });
    while (again.tick < again.length) {
      const until = performance.now() + SLICE_MS;
      while (again.tick < again.length && performance.now() < until) again.replayOne();
      await new Promise((resolve) => setTimeout(resolve));
    }
    const entry = { time, score: again.score, detail, replay: text, rewound: again.rewound };
    return (await this.rank(level, entry)).indexOf(entry);
  }

  #builtIn(kind: string): Item[] {
    const given = this.cabinet.kinds?.find((each) => each.kind === kind)?.builtIn ?? {};
    return Object.entries(given).map(([name, text]) => ({
      id: BUILT_IN_ITEM + name,
      kind,
      name,
      text,
      time: 0,
      notes: [],
    }));
  }

  #itemSettings(): AnySettings {
    return Object.assign(
      {},
      ...(this.cabinet.kinds ?? []).map((kind) => {
        const { text, name } = this.chosenItem(kind);
        return kind.settings(text, name);
      }),
    );
  }

  /** Scores on different levels do not compare, so each level has its own ranking. */
  #rankingKey(level: Level<AnySettings> | undefined): string {
    return `ranking/${this.#game}${level ? `/${this.shelf!.idOf(level)}` : ""}`;
  }
}
