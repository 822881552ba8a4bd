import { hasPlayer } from "../../host/input/players.ts";
import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";
import type { AnySettings } from "../../host/game.ts";
import { cleanName, randomRoomName, ROOM_NAME } from "../../net/names.ts";
import type { EditingShell } from "../editor/editor_state.ts";
import { mayDiscard } from "../editor/editing.ts";
import { isOnline } from "../state/screen.ts";
import { roomAddress, roomInLink, roomLink } from "./addresses.ts";
import type { Room } from "./room.ts";
import { playerCounts } from "./player_counts.ts";
import type { Tab } from "./tab.ts";
import type { Join, Visit } from "./visit.ts";

export interface OnlineOptions {
  /** With none, nothing is offered. */
  readonly relay: string | undefined;
  readonly tab: Tab;
  /** Takes the place of `joinMatch`, in tests. */
  readonly join?: Join;
}

/** A shell with its online play, as the views have it. */
export type OnlineShell = EditingShell & { readonly online: Online };

/** Among the choices, where every version's library file allows it, under a name no game can have. */
const NAME_KEY = "choices/.online";

/** The way into a room and out of it. The player is in one for as long as the screen is an online one. */
export class Online {
  /** What the others see the player called. It is the same in every game. */
  readonly name: Signal<string> = signal("");
  readonly #visit: Signal<Visit | undefined> = signal();
  /** The room that is being entered or stayed in, and the page's address to go back to. */
  #stay: { readonly room: string; readonly before: string } | undefined;

  constructor(private readonly shell: EditingShell, private readonly options: OnlineOptions) {
    const online = computed(() => isOnline(shell.stage.screen.value));
    const stop = effect(() => void (online.value || untracked(() => this.#leave())));
    shell.life.addEventListener("abort", () => {
      stop();
      this.#stay = undefined;
      this.#visit.peek()?.end({ leaves: false });
    });
  }

  get offered(): boolean {
    return !!this.options.relay && hasPlayer(this.shell.cabinet.game, 2);
  }

  /** The room that the player is in, once the netcode has been fetched. */
  get room(): Room | undefined {
    return this.#visit.value;
  }

  /** Makes a room that plays what the title screen has chosen. */
  async host(): Promise<void> {
    const { cabinet, data, questions, word } = this.shell;
    if (questions.open) return;
    const level = data.shelf?.chosen.level.settings;
    const settings = { ...data.choices.settings(), ...level, ...data.progress.values };
    const counts = playerCounts(cabinet.game, settings);
    if (!counts) return await this.#enter(randomRoomName(), settings);
    const options = counts.map((count) => word("onlinePlayers", { count }));
    const answer = counts.length > 1
      ? await questions.ask({ title: word("onlineHowMany"), options })
      : options[0];
    if (!answer) return;
    await this.#enter(randomRoomName(), { ...settings, players: counts[options.indexOf(answer)] });
  }

  /** Goes into the room that the page's address names, if it names one. */
  async followLink(): Promise<void> {
    const { shell, options: { tab, relay } } = this, { word } = shell;
    const room = roomInLink(tab.address, shell.cabinet.game.name);
    if (room === undefined || room === this.#stay?.room) return;
    if (!this.offered) throw new Error(word(relay ? "onlineNotForGame" : "onlineNoRelay"));
    if (!ROOM_NAME.test(room)) throw new Error(word("onlineBadLink"));
    if (!await mayDiscard(shell)) return;
    await this.#enter(room, undefined);
  }

  rename(typed: string): void {
    const name = this.name.value = cleanName(typed);
    this.shell.storage.set(NAME_KEY, { name });
    this.#visit.peek()?.rename(name);
  }

  async #enter(room: string, settings: AnySettings | undefined): Promise<void> {
    const { shell, options: { tab, relay, join } } = this, { game } = shell.cabinet;
    const address = roomAddress(relay!, tab.base, room);
    const link = roomLink(tab.address, game.name, room);
    const before = this.#stay?.before ?? (settings ? tab.address : link.replace(/\?room=.*/, ""));
    const stay = { room, before };
    batch(() => {
      this.#leave();
      this.#stay = stay;
      shell.questions.cancelAll();
      shell.viewer.close();
      shell.stage.send({ type: "enterRoom" });
      shell.editor.draft.value = undefined;
      shell.games.putAside();
    });
    tab.address = link;
    try {
      const [{ Visit }, stored] = await Promise.all([
        import("./visit.ts"),
        shell.storage.get<{ name?: unknown }>(NAME_KEY),
      ]);
      if (this.#stay !== stay) return;
      const name = this.name.value = typeof stored?.name === "string" ? stored.name : "";
      this.#visit.value = new Visit(shell, { address, link, name, settings, tab, join });
    } catch (error) {
      if (this.#stay === stay) shell.stage.send({ type: "title" });
      throw error;
    }
  }

  #leave(): void {
    const stay = this.#stay, { tab } = this.options;
    if (!stay) return;
    this.#stay = undefined;
    this.#visit.peek()?.end({ leaves: true });
    this.#visit.value = undefined;
    if (roomInLink(tab.address, this.shell.cabinet.game.name) === stay.room) {
      tab.address = stay.before;
    }
  }
}
