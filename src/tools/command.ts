import { parseArgs } from "node:util";
import { checkInteger, describe, messageOf, unknownName } from "../core/describe.ts";

/** What a command was given. */
export interface Arguments {
  /** The one word that is not a flag, or "" where it is optional and absent. */
  readonly subject: string;
  text(flag: string): string | undefined;
  /** The values of a flag that may be repeated, or hold several with commas between. */
  list(flag: string): string[];
  integer(flag: string, min: number, max: number): number | undefined;
  has(flag: string): boolean;
}

/** A command's result: a value for `--json`, and the same for people. */
export interface Report {
  readonly json: unknown;
  readonly text: string;
  /** Makes the command exit 1, after it has printed the result. */
  readonly failure?: string;
}

export interface Subcommand {
  readonly summary: string;
  /** Its argument's name, in brackets if it is optional, and empty if it has none. */
  readonly subject: string;
  /** By flag: its value's name (empty for a switch, in brackets if optional), and what it does. */
  readonly flags: Readonly<Record<string, readonly [value: string, help: string]>>;
  run(args: Arguments): Promise<Report | void>;
}

export const JSON_FLAG = { json: ["", "print one JSON value"] } as const;

/** Files' text can hold these, which a terminal would obey. */
const CONTROL_CODES = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replace(CONTROL_CODES, "\ufffd");
}

/** `JSON.stringify` escapes only some of them. */
function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    CONTROL_CODES,
    (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

function helpFor(name: string, { summary, subject, flags }: Subcommand): string {
  const rows = Object.entries(flags).map(([flag, [value, help]]) =>
    [`--${flag} ${value}`, help] as const
  );
  return `Usage: quadrille ${`${name} ${subject}`.trim()} [flags]\n\n${summary}\n\n${
    columns([...rows, ["--help", "show this"]])
  }`;
}

/** A flag with an optional value gets an empty one, if what follows is a flag or a module. */
function withEmptyValues(words: readonly string[], { flags }: Subcommand): string[] {
  return words.map((word, i) => {
    const isOptional = word.startsWith("--") && flags[word.slice(2)]?.[0]?.startsWith("[");
    const hasValue = !/^-|[\\/]|\.[cm]?[jt]sx?$/i.test(words[i + 1] ?? "-");
    return isOptional && !hasValue ? `${word}=` : word;
  });
}

function parse(name: string, command: Subcommand, words: string[]): Arguments {
  const options = Object.fromEntries(
    Object.entries(command.flags).map((
      [flag, [value]],
    ) => [flag, { type: value ? "string" : "boolean" } as const]),
  );
  const { values, positionals, tokens } = parseArgs({
    args: withEmptyValues(words, command),
    options,
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name)) {
      throw unknownName("flag", token.rawName, Object.keys(options).map((flag) => `--${flag}`));
    }
    const [value] = command.flags[token.name];
    if (value && (token.value === undefined || token.value.startsWith("--"))) {
      throw new Error(`${token.rawName} needs a value: ${value}`);
    }
  }
  if (!command.subject && positionals.length > 0) {
    throw new Error(
      `${name} takes only flags, not ${describe(positionals[0])}: see ${name} --help`,
    );
  }
  if (positionals.length > 1 || (positionals.length === 0 && /^[^[]/.test(command.subject))) {
    throw new Error(
      `${name} takes one ${command.subject}, but got ${
        positionals.map(describe).join(" and ") || "none"
      }: see ${name} --help`,
    );
  }
  const text = (flag: string): string | undefined => values[flag] as string | undefined;
  return {
    subject: positionals[0] ?? "",
    text,
    list: (flag) =>
      tokens.flatMap((token) =>
        token.kind === "option" && token.name === flag ? token.value!.split(/\s*,\s*/) : []
      ),
    has: (flag) => flag in values,
    integer: (flag, min, max) =>
      flag in values
        ? checkInteger(
          `--${flag}`,
          /^-?\d+$/.test(text(flag)!) ? Number(text(flag)) : text(flag),
          min,
          max,
        )
        : undefined,
  };
}

/** Runs a command line, and returns its exit code. A failure is a message, never a stack trace. */
export async function runCommands(
  commands: Readonly<Record<string, Subcommand>>,
  [name, ...words]: readonly string[],
): Promise<number> {
  try {
    if (!name || ["--help", "-h", "help"].includes(name)) {
      const rows = Object.entries(commands).map(([each, { subject, summary }]) =>
        [`${each} ${subject}`, summary.split("\n")[0]] as const
      );
      console.log(
        `Usage: quadrille COMMAND [flags]\n\n${columns(rows)}\n\nEach command has --help.`,
      );
      return 0;
    }
    if (!Object.hasOwn(commands, name)) throw unknownName("command", name, Object.keys(commands));
    if (words.includes("--help") || words.includes("-h")) {
      console.log(helpFor(name, commands[name]));
      return 0;
    }
    const args = parse(name, commands[name], words), report = await commands[name].run(args);
    if (report) {
      console.log("%s", args.has("json") ? printableJson(report.json) : printable(report.text));
    }
    if (report?.failure) throw new Error(report.failure);
    return 0;
  } catch (error) {
    console.error("%s", `error: ${printable(messageOf(error))}`);
    return 1;
  }
}
