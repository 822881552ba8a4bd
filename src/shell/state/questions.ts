import { type Signal, signal } from "@preact/signals";
import type { Task } from "../cabinet/editor_types.ts";
import type { Wording } from "../cabinet/wording.ts";

/** A question over whatever is on screen. */
export interface Question {
  readonly title: string;
  readonly text?: string;
  /** A text field, whose content is the answer when the first option is chosen. */
  readonly field?: { readonly label: string; readonly value?: string; readonly long?: boolean };
  /** The buttons before Cancel. With none, it only tells, and has Close. */
  readonly options: readonly string[];
  /** Whether it shows a job's progress. Cancel then stops the job. */
  readonly busy?: boolean;
}

export interface OpenQuestion extends Question {
  /** With no answer, it is cancelled. */
  answer(answer?: string): void;
}

/** What the shell asks of the player. The game waits while a question is open. */
export class Questions {
  /** A second question waits its turn, since cancelling the first would lose what was typed. */
  readonly #queue: Signal<readonly OpenQuestion[]> = signal([]);

  constructor(private readonly word: Wording) {}

  get open(): OpenQuestion | undefined {
    return this.#queue.value[0];
  }

  /** The answer, or `undefined` for Cancel. */
  ask(question: Question): Promise<string | undefined> {
    return new Promise((resolve) => {
      const answer = (given?: string): void => {
        this.#queue.value = this.#queue.peek().filter((other) => other.answer !== answer);
        resolve(given);
      };
      this.#queue.value = [...this.#queue.peek(), { ...question, answer }];
    });
  }

  /** Shows a job's progress until it ends. Cancel aborts its signal. */
  async busy<T>(title: string, work: (task: Task) => Promise<T>): Promise<T> {
    const life = new AbortController();
    this.ask({ title, text: this.word("working"), options: [], busy: true }).then(() =>
      life.abort()
    );
    const { answer } = this.#queue.peek().at(-1)!;
    const progress = (text: string): void => {
      this.#queue.value = this.#queue.peek().map((each) =>
        each.answer === answer ? { ...each, text } : each
      );
    };
    try {
      return await work({ signal: life.signal, progress });
    } finally {
      answer();
    }
  }

  cancelAll(): void {
    for (const { answer } of this.#queue.peek()) answer();
  }
}
