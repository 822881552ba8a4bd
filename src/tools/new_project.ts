// How a new game fits among the settings that a folder, and those above it, already have.
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, posix, resolve } from "node:path";
import { configIn, DENO_CONFIGS, readJsonc } from "./deno_config.ts";
import { foldersFrom, isInside, wayTo } from "./paths.ts";

const PACKAGE = "@quadrille/core";

export function gameTasks(): Record<string, string> {
  const cli = `deno run -A ${PACKAGE}/cli`;
  return {
    dev: `${cli} dev game.ts`,
    test: "deno test --allow-read",
    build: `${cli} build game.ts`,
    quadrille: cli,
  };
}

export function hasDenoConfig(folder: string): boolean {
  return DENO_CONFIGS.some((name) => existsSync(join(folder, name)));
}

export function hasPackageJson(folder: string): boolean {
  return existsSync(join(folder, "package.json"));
}

/** A path as deno.json writes it. Relative, so that two folders can be moved or committed together. */
function linkFrom(folder: string, target: string): string {
  const path = wayTo(folder, target);
  return isAbsolute(path) || path.split("/")[0] === ".." ? path : `./${path}`;
}

/** The workspace of which `folder` is a member, or would be once it had a deno.json. */
export function workspaceOf(folder: string): string | undefined {
  return foldersFrom(dirname(folder)).find((root) => {
    const { workspace = [] } = configIn(root) ?? {};
    const npm = readJsonc<{ workspaces?: unknown }>(join(root, "package.json"))?.workspaces;
    const patterns = [
      ...Array.isArray(workspace) ? workspace : workspace.members ?? [],
      ...hasPackageJson(folder) && Array.isArray(npm) ? npm : [],
    ];
    return patterns.some((each) => posix.matchesGlob(wayTo(root, folder), posix.join(each, ".")));
  });
}

/** Whether the deno.json in `folder` already leads to a copy of Quadrille. */
export function linksQuadrille(folder: string): boolean {
  const { links = [], imports = {} } = configIn(folder) ?? {};
  return PACKAGE in imports ||
    links.some((link) => {
      const linked = resolve(folder, link);
      const { name } = configIn(linked) ??
        readJsonc<{ name?: string }>(join(linked, "package.json")) ?? {};
      return name === PACKAGE;
    });
}

/** The settings that only the top of a workspace, or a project that stands alone, may have. */
export function rootSettings(folder: string, quadrille: string): Record<string, unknown> {
  return {
    links: [linkFrom(folder, quadrille)],
    // Beside a package.json, Deno would look for our dependencies in node_modules, which is npm's.
    ...hasPackageJson(folder) && { nodeModulesDir: "none" },
  };
}

/** A deno.json for the game in `folder`. */
export function configFor(folder: string, quadrille: string): string {
  const isVendored = isInside(folder, quadrille);
  const config = {
    ...!workspaceOf(folder) && rootSettings(folder, quadrille),
    tasks: gameTasks(),
    fmt: { lineWidth: 100 },
    // Deno takes Tiled's tilesets for TypeScript, and would run Quadrille's tests with the project's.
    exclude: ["dist", "**/*.tsx", ...isVendored ? [wayTo(folder, quadrille)] : []],
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
