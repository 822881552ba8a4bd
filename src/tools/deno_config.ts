import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersFrom } from "./paths.ts";

/** What the tools need of a deno.json. */
export interface DenoConfig {
  readonly importMap?: string;
  readonly name?: string;
  readonly imports?: Readonly<Record<string, string>>;
  readonly links?: readonly string[];
  readonly nodeModulesDir?: string;
  readonly workspace?: string[] | { readonly members?: readonly string[] };
  readonly compilerOptions?: Readonly<Record<string, unknown>>;
}

export const DENO_CONFIGS: readonly string[] = ["deno.json", "deno.jsonc"];
const PROJECT_FILES = [...DENO_CONFIGS, "package.json"];

/** Reads JSON that may have comments and last commas. Deno itself reports a missing or bad file. */
export function readJsonc<T>(path: string): T | undefined {
  const keepStrings = (match: string): string => match.startsWith('"') ? match : "";
  try {
    return JSON.parse(
      readFileSync(path, "utf8").trim()
        .replace(/"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g, keepStrings)
        .replace(/"(?:[^"\\]|\\.)*"|,(?=\s*[}\]])/g, keepStrings),
    );
  } catch {
    return undefined;
  }
}

export function configIn(folder: string): DenoConfig | undefined {
  return DENO_CONFIGS.map((name) => readJsonc<DenoConfig>(join(folder, name))).find(Boolean);
}

/** The folder whose settings `deno run` takes for the module at `path`, if there is one. */
export function projectOf(path: string): string | undefined {
  return foldersFrom(dirname(path)).find((folder) =>
    PROJECT_FILES.some((name) => existsSync(join(folder, name)))
  );
}

/** The compiler options for the module at `path`: its project's, over those of its workspace. */
export function compilerOptionsOf(path: string): Readonly<Record<string, unknown>> {
  const project = projectOf(path);
  if (!project) return {};
  const configs = foldersFrom(project).map(configIn), root = configs.find((it) => it?.workspace);
  return { ...root?.compilerOptions, ...configs[0]?.compilerOptions };
}

/** The files, present or not, in which an edit may change where a project's imports lead. */
export function settingsFiles(project: string): string[] {
  return foldersFrom(project).flatMap((folder) => {
    const map = configIn(folder)?.importMap;
    return [...PROJECT_FILES, ...typeof map === "string" ? [map] : []].map((name) =>
      join(folder, name)
    );
  });
}
