import { type Signal, signal } from "@preact/signals";

/**
 * What a notice is about: the position in a game, the screen, or the game as a whole. Each takes in
 * those before it, so leaving a screen also ends what was said of a position.
 */
export type Subject = "position" | "screen" | "game";

const BREADTH: readonly Subject[] = ["position", "screen", "game"];

/** Something that was taken away, and can be brought back. */
export interface Undoable {
  readonly text: string;
  readonly about: Subject;
  undo(): unknown;
}

/** What the shell tells the player. Each notice ends with the state that it describes. */
export class Notices {
  /** It lasts until the position or the screen changes, or another message comes. */
  readonly message: Signal<string> = signal("");
  /** Oldest first. They are apart from the message, so that none takes an Undo away. */
  readonly undoable: Signal<readonly Undoable[]> = signal([]);
  #changes = 0;

  say(text: string): void {
    this.message.value = text;
  }

  /** For slow work: a `say` that does nothing if the player has moved on by then. */
  later(): (text: string) => void {
    const changes = this.#changes;
    return (text) => void (changes === this.#changes && this.say(text));
  }

  offerUndo(offer: Undoable): void {
    this.undoable.value = [...this.undoable.peek(), offer];
  }

  /** Takes back the latest. The one before it is then on offer. */
  async undo(offer: Undoable | undefined = this.undoable.peek().at(-1)): Promise<void> {
    if (!offer || !this.undoable.peek().includes(offer)) return;
    this.undoable.value = this.undoable.peek().filter((other) => other !== offer);
    await offer.undo();
  }

  /** The subject has changed, so what was said of it goes. */
  end(subject: Subject): void {
    this.#changes++;
    this.say("");
    const all = this.undoable.peek();
    const kept = all.filter(({ about }) => BREADTH.indexOf(about) > BREADTH.indexOf(subject));
    if (kept.length < all.length) this.undoable.value = kept;
  }
}
