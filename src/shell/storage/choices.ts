import { type Signal, signal } from "@preact/signals";
import type { AnySettings } from "../../host/game.ts";
import type { Cabinet, Choice, ChoiceValue } from "../cabinet/cabinet.ts";
import type { ItemKind } from "../cabinet/editor_types.ts";
import { includesSettings } from "./level_shelf.ts";
import type { Item, Library } from "./library.ts";
import type { Storage } from "./storage.ts";

/** What the player has chosen on the title screen: settings, and an item of each kind. */
export class Choices {
  /** By setting, a choice's value; and by kind, the id of the chosen item. */
  readonly values: Signal<Readonly<Record<string, ChoiceValue>>> = signal({});
  readonly #key: string;

  constructor(
    private readonly cabinet: Cabinet,
    private readonly storage: Storage,
    private readonly library: Library,
  ) {
    this.#key = `choices/${cabinet.game.name}`;
  }

  async load(): Promise<void> {
    this.values.value = await this.storage.get(this.#key) ?? {};
    for (const { kind } of this.cabinet.kinds ?? []) {
      const { [kind]: id, ...others } = this.values.value;
      try {
        this.#checkItem(kind, id);
      } catch (error) {
        this.values.value = others;
        throw error;
      }
    }
  }

  async choose(name: string, value: ChoiceValue): Promise<void> {
    this.#checkItem(name, value);
    this.values.value = { ...this.values.peek(), [name]: value };
    await this.storage.update<object>(this.#key, (old) => ({ ...old, [name]: value }));
  }

  /** The built-in items of a kind, then the player's by name. */
  itemsOf({ kind }: ItemKind<AnySettings>): Item[] {
    const own = this.library.ofKind(kind).sort((a, b) =>
      a.name.localeCompare(b.name, undefined, { numeric: true })
    );
    return [...this.library.builtIn(kind), ...own];
  }

  chosenItem(kind: ItemKind<AnySettings>): Item {
    const items = this.itemsOf(kind);
    return items.find(({ id }) => id === this.values.value[kind.kind]) ?? items[0];
  }

  /** The item of a kind that these settings were made from, if it is still there. */
  itemBehind(kind: ItemKind<AnySettings>, settings: AnySettings): Item | undefined {
    return [this.chosenItem(kind), ...this.itemsOf(kind)].find(({ text, name }) => {
      try {
        return includesSettings(settings, kind.settings(text, name));
      } catch {
        // No game was ever played with an item that cannot be read.
        return false;
      }
    });
  }

  valuesOf({ values }: Choice<AnySettings>): readonly ChoiceValue[] {
    return typeof values === "function"
      ? values({ ...this.cabinet.game.settings, ...this.#itemSettings() })
      : values;
  }

  valueOf(choice: Choice<AnySettings>): ChoiceValue {
    const values = this.valuesOf(choice), { setting } = choice;
    const wanted = [this.values.value[setting], this.cabinet.game.settings[setting]];
    return wanted.find((value) => values.includes(value)) ?? values[0];
  }

  /** What the choices and the items come to. */
  settings(): AnySettings {
    const chosen = (this.cabinet.choices ?? []).map((
      choice,
    ) => [choice.setting, this.valueOf(choice)]);
    return { ...this.#itemSettings(), ...Object.fromEntries(chosen) };
  }

  /** A library file can bring an item with any text, and one that cannot be read must not be chosen. */
  #checkItem(name: string, id: ChoiceValue): void {
    const kind = this.cabinet.kinds?.find((each) => each.kind === name);
    const item = kind && this.itemsOf(kind).find((each) => each.id === id);
    if (item) kind.settings(item.text, item.name);
  }

  #itemSettings(): AnySettings {
    const all = (this.cabinet.kinds ?? []).map((kind) => {
      const { text, name } = this.chosenItem(kind);
      return kind.settings(text, name);
    });
    return Object.assign({}, ...all);
  }
}
