import { type Signal, signal } from "@preact/signals";
import { messageOf } from "../../core/describe.ts";
import { freshId } from "../cabinet/origin.ts";
import type { ExitCopy } from "../storage/exit_copy.ts";
import type { PlayerData } from "../storage/player_data.ts";
import type { Unfinished } from "../storage/unfinished.ts";
import type { GameInPlay } from "./game_in_play.ts";

/** One game's place among the unfinished ones. */
interface Slot {
  readonly id: string;
  game: GameInPlay;
  /** What it was continued from. That goes only when something newer is stored. */
  from?: Unfinished;
  written?: Unfinished;
  /** The last that is known to have reached the database. */
  stored?: Unfinished;
  changed: boolean;
}

/** Keeps the game in play among the unfinished ones, until it ends. */
export class Autosave {
  /** Why the game in play cannot be written, for as long as that is so. */
  readonly trouble: Signal<string> = signal("");
  #slot: Slot | undefined;

  constructor(private readonly data: PlayerData) {}

  /** The game in play as last written, if that may not have reached the database. */
  get unconfirmed(): ExitCopy | undefined {
    const { written, stored, from } = this.#slot ?? {};
    return written && written !== stored ? { game: written, from } : undefined;
  }

  /** Writes the last game, and goes on with this one. */
  follow(game: GameInPlay | undefined, from?: Unfinished): void {
    this.flush();
    this.trouble.value = "";
    this.#slot = game && { id: freshId(), game, from, changed: false };
  }

  /** The game has moved, or gained a mark. */
  touch(game: GameInPlay): void {
    if (this.#slot) Object.assign(this.#slot, { game, changed: true });
  }

  /** If another tab has taken this game's entry to go on with it, it is written again. */
  checkKept(): void {
    const slot = this.#slot, kept = slot?.written ?? slot?.from, { unfinished } = this.data;
    if (!kept || unfinished.all.peek().some(({ id }) => id === kept.id)) return;
    // Not from the run, which the viewer may have at another tick.
    unfinished.keep(slot!.written = { ...kept, id: slot!.id });
  }

  flush(): void {
    const slot = this.#slot, { unfinished, word } = this.data;
    if (!slot?.changed) return;
    slot.changed = false;
    const { run, origin, place, detail } = slot.game, { id, from } = slot;
    if (run.status !== "playing") return this.#remove(slot);
    try {
      const text = run.autosave();
      slot.written = {
        id,
        time: Date.now(),
        detail,
        text,
        origin,
        level: place?.id,
        set: place?.set.id,
      };
      this.trouble.value = "";
    } catch (error) {
      this.trouble.value = word("autosaveFailed", { cause: messageOf(error) });
      return;
    }
    const superseded = from && unfinished.all.peek().some((other) => other.id === from.id);
    const { written } = slot;
    unfinished.keep(written).then(async (stored) => {
      if (stored) slot.stored = written;
      if (stored && superseded) await unfinished.remove(from);
    });
  }

  /** Takes the game out of the unfinished ones, and returns it as it stood. */
  withdraw(): Unfinished | undefined {
    this.flush();
    const slot = this.#slot, kept = slot?.written ?? slot?.from;
    if (slot) this.#remove(slot);
    this.#slot = undefined;
    return kept;
  }

  #remove(slot: Slot): void {
    for (const entry of [slot.written, slot.from]) if (entry) this.data.unfinished.remove(entry);
    slot.written = slot.from = undefined;
  }
}
