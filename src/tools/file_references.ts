import type { Loader, PluginBuild } from "esbuild";

/** One `new URL("./file", import.meta.url)` in a module's text. */
export interface FileReference {
  /** The address as written. */
  readonly file: string;
  readonly start: number;
  readonly end: number;
  /** Whether it is the first argument of `new Worker`. */
  readonly isWorker: boolean;
}

const RELATIVE_URL =
  /new URL\(\s*(["'`])(?![a-z]+:|\/)([^"'`$\n]+)\1\s*,\s*import\.meta\.url\s*,?\s*\)/g;

/** The references that are code. Those in comments and strings are only talk of one. */
export async function findFileReferences(
  source: string,
  loader: Loader,
  { transform }: PluginBuild["esbuild"],
): Promise<FileReference[]> {
  const matches = [...source.matchAll(RELATIVE_URL)];
  if (matches.length === 0) return [];
  // esbuild lends no syntax tree, but its `define` renames only what is code.
  const marked = source.replace(RELATIVE_URL, (...[, , , at]) => `__written_${at}__()`);
  const define = Object.fromEntries(
    matches.map(({ index }) => [`__written_${index}__`, `__live_${index}__`]),
  );
  // The build itself reports a syntax error, with its place.
  const { code } = await transform(marked, { loader, define }).catch(() => ({ code: "" }));
  return matches.filter(({ index }) => code.includes(`__live_${index}__`)).map((match) => ({
    file: match[2],
    start: match.index,
    end: match.index + match[0].length,
    isWorker: /new Worker\(\s*$/.test(source.slice(0, match.index)),
  }));
}
