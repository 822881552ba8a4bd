import type { Task } from "../cabinet/editor_types.ts";

/** A question over whatever is on screen. */
export interface Question {
  readonly title: string;
  readonly text?: string;
  /** A text field, whose content is the answer when the first option is chosen. */
  readonly field?: { readonly label: string; readonly value?: string; readonly long?: boolean };
  /** The buttons before Cancel. */
  readonly options: readonly string[];
}

export interface Notice {
  readonly text: string;
  readonly offer?: { readonly label: string; take(): void };
}

const SEEN_AFTER_MS = 1500;

/** What the shell says to the player, and asks of them. */
export class Prompts {
  notice: Notice | undefined;
  question: (Question & { answer(answer?: string): void }) | undefined;

  #saidAt = 0;

  constructor(private readonly changed: () => void) {}

  say(text: string, offer?: Notice["offer"]): void {
    this.#saidAt = performance.now();
    this.notice = text ? { text, offer } : undefined;
    this.changed();
  }

  /** For when the player moves on: drops a notice that they have had time to see, unless it offers something. */
  tidy(): void {
    if (!this.notice?.offer && performance.now() - this.#saidAt > SEEN_AFTER_MS) {
      this.notice = undefined;
    }
  }

  /** The answer, or `undefined` for Cancel. */
  ask(question: Question): Promise<string | undefined> {
    this.question?.answer();
    return new Promise((resolve) => {
      const answer = (given?: string): void => {
        this.question = undefined;
        this.changed();
        resolve(given);
      };
      this.question = { ...question, answer };
      this.changed();
    });
  }

  /** Shows a job's progress until it ends. Cancel aborts its signal. */
  async busy<T>(title: string, work: (task: Task) => Promise<T>): Promise<T> {
    const life = new AbortController();
    this.ask({ title, text: "Working...", options: [] }).then(() => life.abort());
    const { answer } = this.question!;
    const progress = (text: string): void => {
      if (this.question?.answer === answer) this.question = { ...this.question, text };
      this.changed();
    };
    try {
      return await work({ signal: life.signal, progress });
    } finally {
      if (this.question?.answer === answer) answer();
    }
  }
}
