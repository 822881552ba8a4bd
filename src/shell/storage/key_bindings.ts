import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Action } from "../../host/input/actions.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import type { Storage } from "./storage.ts";

/** For each action that the player has changed, its keys. */
type Changes = Readonly<Record<string, readonly string[]>>;

/** What came of giving an action a key. */
export type Rebound =
  | { readonly type: "bound" | "reserved" }
  /** One of the cabinet's commands has the key. */
  | { readonly type: "command"; readonly label: string }
  /** `moved`: other actions gave the key up. `needed`: it is their only one, so nothing changed. */
  | { readonly type: "moved" | "needed"; readonly others: readonly string[] };

/** Keys that a game never hears, or that a player needs in order to get out of it. */
const RESERVED = /^(Escape|Tab|Unidentified|(Control|Alt|Meta|OS)(Left|Right))$/;

const isCode = (code: unknown): code is string =>
  typeof code === "string" && /^[A-Z]\w+$/.test(code);

/** Whether the action is a button of some kind that the player is told of. */
function takesKeys(action: Action): boolean {
  const { label, keys, pad, button, trigger, stickClick, wheel, mouse, pointer } = action;
  return label !== "" &&
    !!(keys?.length || pad?.length || button || trigger || stickClick || wheel ||
      (mouse && !pointer));
}

/** The keys that a player has chosen for one game. */
export class KeyBindings {
  /** The actions whose keys can be changed. */
  readonly actions: readonly string[];
  /** The cabinet with the player's keys in its game's actions. */
  readonly cabinet: ReadonlySignal<Cabinet>;
  readonly #changes: Signal<Changes> = signal({});
  /** Among the choices, where every version's library file allows it. */
  readonly #key: string;

  constructor(private readonly standard: Cabinet, private readonly storage: Storage) {
    const { game } = standard;
    this.#key = `choices/${game.name}/keys`;
    this.actions = Object.keys(game.actions).filter((name) => takesKeys(game.actions[name]));
    this.cabinet = computed(() => {
      if (!this.changed) return standard;
      const actions = { ...game.actions };
      for (const name of this.actions) actions[name] = { ...actions[name], keys: this.of(name) };
      // A cabinet's own list of controls tells of the keys that it came with.
      return { ...standard, controls: undefined, game: { ...game, actions } };
    });
  }

  get changed(): boolean {
    return this.actions.some((name) => Object.hasOwn(this.#changes.value, name));
  }

  of(action: string): readonly string[] {
    const changes = this.#changes.value;
    return Object.hasOwn(changes, action) ? changes[action] : this.#standardOf(action);
  }

  /** They are one text, since a merge of two sets could give one key to two actions. */
  async load(): Promise<void> {
    const stored = await this.storage.get<{ keys?: string }>(this.#key);
    let entries: [string, unknown][] = [];
    try {
      entries = Object.entries(JSON.parse(stored?.keys ?? "{}"));
    } catch {
      // The game's own keys serve, and the text stays until the player chooses others.
    }
    this.#changes.value = Object.fromEntries(
      entries.filter(([, keys]) => Array.isArray(keys) && keys.every(isCode)),
    ) as Changes;
  }

  /** Gives an action a key, in place of `old` or beside its others. An action that had the key gets `old`. */
  bind(action: string, code: string, old?: string): Rebound {
    const own = this.#standardOf(action), keys = this.of(action);
    if (!own.includes(code)) {
      if (!isCode(code) || RESERVED.test(code)) return { type: "reserved" };
      const command = this.standard.commands?.find(({ key }) => key === code);
      if (command) return { type: "command", label: command.label };
    }
    // Actions that came with a key in common are meant to share.
    const others = this.actions.filter((other) =>
      other !== action && !keys.includes(code) && this.of(other).includes(code) &&
      !this.#standardOf(other).some((key) => own.includes(key))
    );
    const needy = others.filter((other) => !old && this.of(other).length === 1);
    if (needy.length > 0) return { type: "needed", others: needy };
    const replace = (list: readonly string[], from: string, to?: string): string[] => [
      ...new Set(list.flatMap((key) => key === from ? to ?? [] : key)),
    ];
    this.#change({
      ...Object.fromEntries(others.map((other) => [other, replace(this.of(other), code, old)])),
      [action]: old ? replace(keys, old, code) : [...new Set([...keys, code])],
    });
    return others.length > 0 ? { type: "moved", others } : { type: "bound" };
  }

  /** Returns false, and does nothing, if it is the last key of an action that came with one. */
  unbind(action: string, code: string): boolean {
    const keys = this.of(action).filter((key) => key !== code);
    if (keys.length === 0 && this.#standardOf(action).length > 0) return false;
    this.#change({ [action]: keys });
    return true;
  }

  /** Goes back to the game's own keys, and returns a function that undoes it. */
  reset(): () => void {
    const before = this.#changes.peek();
    this.#keep({});
    return () => this.#keep(before);
  }

  #standardOf(action: string): readonly string[] {
    const { actions } = this.standard.game;
    return Object.hasOwn(actions, action) ? actions[action].keys ?? [] : [];
  }

  #change(changes: Changes): void {
    const all = Object.entries({ ...this.#changes.peek(), ...changes });
    this.#keep(
      Object.fromEntries(all.filter(([name, keys]) => `${keys}` !== `${this.#standardOf(name)}`)),
    );
  }

  #keep(changes: Changes): void {
    this.#changes.value = changes;
    const any = Object.keys(changes).length > 0;
    this.storage.set(this.#key, any ? { keys: JSON.stringify(changes) } : undefined);
  }
}
