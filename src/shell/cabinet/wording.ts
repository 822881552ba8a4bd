import { WORDS } from "./words.ts";

/** A text with `{name}` for each value; or one for each plural form of `{count}`. */
export type Phrase =
  | string
  | Readonly<Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }>;

/** Replacements for the shell's words. `language` is a tag such as `"de"`, which picks plurals. */
export type Words = { readonly [Name in keyof typeof WORDS]?: Phrase };

/** Gives a phrase with its values filled in. */
export type Wording = (
  name: keyof typeof WORDS,
  values?: Readonly<Record<string, string | number>>,
) => string;

export function createWording(own: Words = {}): Wording {
  const plurals = new Intl.PluralRules(`${own.language ?? WORDS.language}`);
  return (name, values = {}) => {
    const phrase: Phrase = own[name] ?? WORDS[name];
    const text = typeof phrase === "string"
      ? phrase
      : phrase[plurals.select(Number(values.count))] ?? phrase.other;
    return text.replace(/\{(\w+)\}/g, (written, key) => `${values[key] ?? written}`);
  };
}
