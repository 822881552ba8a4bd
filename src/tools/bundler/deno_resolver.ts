import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { OnResolveResult, Plugin, PluginBuild } from "esbuild";

/** The part of `deno info --json` that says where imports lead. */
interface Graph {
  readonly modules: readonly {
    readonly specifier: string;
    readonly npmPackage?: string;
    readonly dependencies?: readonly { specifier: string; code?: { specifier?: string } }[];
  }[];
  readonly redirects: Readonly<Record<string, string>>;
  readonly npmPackages: Readonly<Record<string, NpmPackage>>;
}

interface NpmPackage {
  readonly name: string;
  readonly localPath: string;
  readonly dependencies: readonly string[];
}

const PACKAGE_AND_SUBPATH = /^(?:npm:\/?)?((?:@[^/]+\/)?[^/@]+)(?:@[^/]+)?(.*)/;

async function readGraph(entry: string, cwd: string): Promise<Graph> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    // As a URL, since Deno takes a path with brackets for a pattern.
    args: ["info", "--json", pathToFileURL(entry).href],
    cwd,
    env: { NO_COLOR: "1" },
  }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr).trim());
  return JSON.parse(new TextDecoder().decode(stdout));
}

async function resolveInPackage(
  build: PluginBuild,
  found: NpmPackage,
  subpath: string,
): Promise<OnResolveResult> {
  const options = {
    kind: "import-statement",
    resolveDir: found.localPath,
    pluginData: "resolved",
  } as const;
  // A package can import itself by name only if it has `exports`.
  const byName = await build.resolve(found.name + subpath, options);
  return byName.errors.length === 0
    ? byName
    : build.resolve(join(found.localPath, subpath), options);
}

/** Lets esbuild find bare imports as Deno does when run in `project`, with no node_modules folder. */
export function denoResolver(entries: readonly string[], project: string = Deno.cwd()): Plugin {
  return {
    name: "deno",
    setup(build): void {
      const graphs = new Map<string, Promise<Graph>>();
      build.onStart(() => graphs.clear());

      build.onResolve({ filter: /^[^./]/ }, async ({ path, importer, kind, pluginData }) => {
        if (kind === "entry-point" || pluginData || !importer) return undefined;
        for (const entry of entries) {
          if (!graphs.has(entry)) graphs.set(entry, readGraph(entry, project));
          const graph = await graphs.get(entry)!;
          const packages = Object.values(graph.npmPackages);
          const home = packages.find(({ localPath }) =>
            `${dirname(importer)}/`.startsWith(`${localPath}/`)
          );
          const source = graph.modules.find(({ specifier }) =>
            specifier === pathToFileURL(importer).href
          );
          const written = source?.dependencies?.find(({ specifier }) => specifier === path)?.code
            ?.specifier;
          const target = graph.redirects[written ?? ""] ?? written;
          if (target?.startsWith("file:")) return { path: fileURLToPath(target) };

          const [, name, subpath] = (target ?? path).match(PACKAGE_AND_SUBPATH) ?? [];
          const id = graph.modules.find(({ specifier }) => specifier === target)?.npmPackage;
          const candidates = home
            ? [home, ...home.dependencies.map((each) => graph.npmPackages[each])]
            : [];
          const found = id ? graph.npmPackages[id] : candidates.find((each) => each.name === name);
          if (found) return resolveInPackage(build, found, subpath);
        }
        return undefined;
      });
    },
  };
}
