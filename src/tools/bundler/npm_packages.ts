// Deno picks a package's version, but its files for Deno and Node. esbuild picks those for browsers.
import { join, posix } from "node:path";
import type { ImportKind, OnResolveResult, PluginBuild } from "esbuild";
import { isInside, packageAround } from "../paths.ts";
import { readJsonc } from "../deno_config.ts";
import type { DenoGraph, NpmPackage } from "./deno_graph.ts";

interface Manifest {
  readonly name?: string;
  readonly main?: string;
  readonly exports?: unknown;
  readonly browser?: string | Readonly<Record<string, string | false>>;
  readonly dependencies?: Readonly<Record<string, string>>;
}

/** Marks a question that we have put to esbuild, so that we do not answer it ourselves. */
export const ASKED = "asked";

const manifestOf = (folder: string): Manifest => readJsonc(join(folder, "package.json")) ?? {};

/** The package's name and the subpath in `npm:a@1/b`, or in `a/b`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const [, name = "", subpath = ""] =
    specifier.match(/^(?:npm:\/?)?((?:@[^/]+\/)?[^/@]+)(?:@[^/]+)?(.*)/) ?? [];
  return [name, subpath];
}

/** The browser's file for `subpath` of the package in `folder`. */
export function resolveInPackage(
  build: PluginBuild,
  folder: string,
  subpath: string,
  kind: ImportKind,
): Promise<OnResolveResult> {
  const { name, exports } = manifestOf(folder);
  // A package can import itself by name only if it has `exports`.
  const path = exports ? name + subpath : `.${subpath || "/"}`;
  return build.resolve(path, { kind, resolveDir: folder, pluginData: ASKED });
}

function filesIn(target: unknown): string[] {
  return typeof target === "string" ? [target] : Object.values(target ?? {}).flatMap(filesIn);
}

/** The subpaths by which a package offers one of its files, under any condition. */
function subpathsOf({ main = "index", exports }: Manifest, file: string): string[] {
  if (!exports) {
    const bare = (path: string): string => posix.join(path, ".").replace(/(\/index)?(\.js)?$/, "");
    return [bare(main) === bare(file) ? "" : `/${file}`];
  }
  const hasSubpaths = Object.keys(exports).some((key) => key.startsWith("."));
  return Object.entries(hasSubpaths ? exports : { ".": exports }).flatMap(([key, target]) =>
    filesIn(target).flatMap((pattern) => {
      const found = `./${file}`.match(`^${pattern.split("*").map(RegExp.escape).join("(.*)")}$`);
      return found ? [key.slice(1).replace("*", () => found[1])] : [];
    })
  );
}

/** In a project's own node_modules, Deno names only a file. This is the browser's form of it. */
export function resolveInstalled(
  build: PluginBuild,
  path: string,
  written: string,
  kind: ImportKind,
): Promise<OnResolveResult> | undefined {
  const home = packageAround(path);
  if (!home) return undefined;
  const subpaths = subpathsOf(manifestOf(home.folder), home.file);
  const subpath = subpaths.find((each) => each === splitSpecifier(written)[1]) ?? subpaths[0];
  return subpath === undefined ? undefined : resolveInPackage(build, home.folder, subpath, kind);
}

/** The package in Deno's cache that holds the file at `path`. */
export function cachedPackageAround(graph: DenoGraph, path: string): NpmPackage | undefined {
  return Object.values(graph.packages).find(({ localPath }) => isInside(localPath, path));
}

/** A bare import by a package in Deno's cache, which has no node_modules for esbuild to search. */
export function resolveDependency(
  build: PluginBuild,
  { packages }: DenoGraph,
  home: NpmPackage,
  written: string,
  kind: ImportKind,
): Promise<OnResolveResult> | undefined {
  const { browser, dependencies } = manifestOf(home.localPath);
  const wanted = typeof browser === "object" ? browser[written] ?? written : written;
  if (!wanted || wanted.startsWith(".")) return undefined;
  const [alias, subpath] = splitSpecifier(wanted), version = dependencies?.[alias];
  const name = version?.startsWith("npm:") ? splitSpecifier(version)[0] : alias;
  const isNamed = (each?: NpmPackage): boolean => each?.name === name;
  // With aliases it may have two versions of one package, and Deno does not say which is which.
  const digits = version?.replace(/^npm:.+@/, "").match(/\d[\d.]*/)?.[0].split(".") ?? [];
  const agreement = (each: NpmPackage): number =>
    [...each.version.split("."), ""].findIndex((digit, i) => digit !== digits[i]);
  const declared = home.dependencies.map((id) => packages[id]).filter(isNamed)
    .sort((a, b) => agreement(b) - agreement(a));
  // As in Deno, a package that it has not declared is taken from the rest of the project.
  const found = [...declared, home, ...Object.values(packages)].find(isNamed);
  return found && resolveInPackage(build, found.localPath, subpath, kind);
}
