import type { Loader, PluginBuild } from "esbuild";

/** One `new URL("./file", import.meta.url)` or `import.meta.resolve("./file")` in a module's text. */
export interface FileReference {
  /** The address as written, with its quotes. It is empty if the address is not written there. */
  readonly written: string;
  /** The address, or the pieces of a template around each `${}`. */
  readonly pieces: readonly string[];
  readonly start: number;
  readonly end: number;
  /** `worker` is the first argument of `new Worker`, and `text` comes from `import.meta.resolve`. */
  readonly kind: "url" | "worker" | "text";
}

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\\n]|\\.)*`/.source;
const REFERENCE = new RegExp(
  `new\\s+URL\\(\\s*(?:(${STRING})|[^;\\n]+?)\\s*,\\s*import\\.meta\\.url\\s*,?\\s*\\)` +
    `|import\\.meta\\.resolve\\(\\s*(?=["'\`]\\.)(${STRING})\\s*,?\\s*\\)`,
  "g",
);

function unescape(text: string): string {
  return text.replace(
    /\\(?:u\{(\w+)\}|u(\w{4})|x(\w\w)|(.))/g,
    (_, long, short, byte, plain) =>
      plain ?? String.fromCodePoint(parseInt(long ?? short ?? byte, 16)),
  );
}

function piecesOf(written: string): string[] {
  const inner = written.slice(1, -1);
  return (written.startsWith("`") ? inner.split(/(?<!\\)\$\{[^}]*\}/) : [inner]).map(unescape);
}

/** The relative references that are code. Those in comments and strings are only talk of one. */
export async function findFileReferences(
  source: string,
  loader: Loader,
  { transform }: PluginBuild["esbuild"],
): Promise<FileReference[]> {
  if (!source.includes("import.meta.")) return [];
  const matches = [...source.matchAll(REFERENCE)];
  if (matches.length === 0) return [];
  // esbuild lends no syntax tree, but its `define` renames only what is code.
  const marked = source.replace(/import\.meta\./g, (_, at) => `__written_${at}__.`);
  const placeOf = (match: RegExpExecArray): number =>
    match.index + match[0].lastIndexOf("import.meta.");
  const define = Object.fromEntries(
    matches.map(placeOf).map((at) => [`__written_${at}__`, `__live_${at}__`]),
  );
  // The build itself reports a syntax error, with its place.
  const { code } = await transform(marked, { loader, define }).catch(() => ({ code: "" }));
  return matches.filter((match) => code.includes(`__live_${placeOf(match)}__`)).map(
    ({ 0: whole, 1: url, 2: text, index }): FileReference => ({
      written: url ?? text ?? "",
      pieces: piecesOf(url ?? text ?? ""),
      start: index,
      end: index + whole.length,
      kind: text ? "text" : /new\s+Worker\(\s*$/.test(source.slice(0, index)) ? "worker" : "url",
    }),
  ).filter(({ pieces }) => !/^([a-z][a-z\d+.-]*:|\/)/i.test(pieces[0]));
}
