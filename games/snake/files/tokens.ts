import { checkLength } from "../../shared/text_file.ts";
import { isWithin, type Range, wholeNumber } from "../settings.ts";

/** A run of characters between white space, and its line from 1. */
export interface Token {
  readonly text: string;
  readonly line: number;
}

/** Names the file, the line and what was expected there. */
export class SnakeFileError extends Error {
  override readonly name = "SnakeFileError";
}

export const INTEGER = /^[+-]?\d+$/;
export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const LONGEST_QUOTE = 24;
const MAX_MEGABYTES = 4;

/** Lazy, so that a huge file of the wrong kind costs nothing. `\s` covers a byte order mark. */
export function* tokensOf(text: string): Generator<Token, undefined> {
  let line = 1;
  for (const [match] of text.matchAll(/\r\n?|\n|\S+/g)) {
    if (match[0] === "\r" || match[0] === "\n") line++;
    else yield { text: match, line };
  }
}

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}

/** Reads a file as the originals do, a token at a time, but checks each one. */
export class TokenReader {
  /** The line of the token last read. */
  line = 1;
  readonly #tokens: Generator<Token, undefined>;
  #next: Token | undefined;

  constructor(text: string, readonly fileName: string) {
    checkLength(text.length, fileName, "a snake file", MAX_MEGABYTES);
    this.#tokens = tokensOf(text);
    this.#next = this.#tokens.next().value;
  }

  get atEnd(): boolean {
    return this.#next === undefined;
  }

  error(expected: string, found: string, line: number = this.line): SnakeFileError {
    return new SnakeFileError(
      `${this.fileName}, line ${line}: expected ${expected}, but found ${found}`,
    );
  }

  word(expected: string, accepts: (text: string) => boolean = () => true): string {
    const token = this.#next;
    if (!token) throw this.error(expected, "the end of the file");
    this.line = token.line;
    if (!accepts(token.text)) throw this.error(expected, quote(token.text));
    this.#next = this.#tokens.next().value;
    return token.text;
  }

  integer(what: string, range: Range): number {
    const accepts = (text: string): boolean => INTEGER.test(text) && isWithin(Number(text), range);
    return Number(this.word(`${what} (${wholeNumber(range)})`, accepts)) || 0;
  }

  end(): void {
    if (!this.atEnd) this.word("the end of the file", () => false);
  }
}
