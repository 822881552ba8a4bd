// `deno bundle` and `Deno.bundle` take no plugins, and without ours a page would carry no maps, art
// or Workers. `import.meta.resolve` answers only for the module that calls it, so it knows nothing
// of another's scope or workspace member. So esbuild bundles, and `deno info` says where each import
// leads.
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import type { Loader, OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";
import { installed } from "../installation.ts";
import { isInside, packageAround, pathKey } from "../paths.ts";
import { projectOf, settingsFiles } from "../deno_config.ts";
import { DenoGraph, isRemote, urlOf } from "./deno_graph.ts";
import { notInBrowsers } from "./messages.ts";
import {
  ASKED,
  cachedPackageAround,
  resolveDependency,
  resolveInPackage,
  resolveInstalled,
  splitSpecifier,
} from "./npm_packages.ts";
import { REMOTE, remoteBytes, sourceOf } from "./sources.ts";

/** Nothing leaves the import to esbuild. */
type Answer = OnResolveResult | undefined;

const DATA_LOADERS: Readonly<Record<string, Loader>> = { text: "text", bytes: "binary" };

const failure = (text: string): OnResolveResult => ({ errors: [{ text }] });

async function followFile(build: PluginBuild, target: URL, args: OnResolveArgs): Promise<Answer> {
  const path = fileURLToPath(target), isRelative = args.path.startsWith(".");
  // esbuild finds a plain neighbour itself, heeds its package's `sideEffects`, and watches for it.
  const isPlain = isRelative && !args.path.includes("*");
  if (isPlain && pathKey(`${args.resolveDir}/${args.path}`) === pathKey(path)) return undefined;
  const forBrowsers = !isRelative && resolveInstalled(build, path, args.path, args.kind);
  if (forBrowsers) return forBrowsers;
  // The real path, as esbuild takes, or a module that is reached in two ways would run twice.
  return await Deno.realPath(path).then(
    (real) => ({ path: real, suffix: target.search + target.hash }),
    () => ({ ...failure(`"${args.path}" leads to ${path}, which is missing`), watchFiles: [path] }),
  );
}

/** What esbuild should load for an import that Deno has resolved to `address`. */
async function follow(
  build: PluginBuild,
  graph: DenoGraph,
  address: string,
  args: OnResolveArgs,
): Promise<Answer> {
  const module = graph.module(address), target = module?.specifier ?? address;
  if (target.startsWith("node:")) return failure(notInBrowsers(target));
  if (target.startsWith("file:")) {
    return await followFile(build, new URL(address.startsWith("file:") ? address : target), args);
  }
  if (!module || module.error) return failure(module?.error ?? `Deno cannot load ${address}`);
  if (!module.npmPackage) return { path: target, namespace: REMOTE, pluginData: module };
  const { localPath } = graph.packages[module.npmPackage];
  return await resolveInPackage(build, localPath, splitSpecifier(target)[1], args.kind);
}

/** esbuild would leave an address in the page without a word, to be fetched as the game runs. */
function refuseAddress({ path, kind }: OnResolveArgs): Answer {
  if (!/^(https?:)?\/\//i.test(path)) return undefined;
  return kind === "dynamic-import"
    ? { external: true, warnings: [{ text: `The page does not carry ${path}, but fetches it` }] }
    : failure(`Deno does not import ${path} from here, so the page cannot carry it`);
}

/** Lets esbuild find imports as `deno run` does for the first of `entries`, or else in `project`. */
export function denoResolver(entries: readonly string[], project: string = Deno.cwd()): Plugin {
  return {
    name: "deno",
    setup(build): void {
      const graphs = new Map<string, Promise<DenoGraph>>();
      let projects: string[] = [], settings: string[] = [];
      build.onStart(() => {
        graphs.clear();
        const own = isRemote(entries[0]) ? undefined : projectOf(entries[0]);
        projects = [...new Set([own ?? project, project])];
        settings = projects.flatMap(settingsFiles);
      });

      function graphOf(roots: readonly string[], folder: string): Promise<DenoGraph> {
        const key = [folder, ...roots].join("\0");
        if (!graphs.has(key)) graphs.set(key, DenoGraph.read(roots, folder));
        return graphs.get(key)!;
      }

      async function resolveIn(folder: string, args: OnResolveArgs): Promise<Answer> {
        const { path, importer, kind } = args;
        let graph = await graphOf(entries, folder);
        if (kind === "entry-point") return follow(build, graph, path, args);
        const address = urlOf(importer).href;
        if (!graph.module(address)) {
          const homes = await Promise.all([...graphs.values()].map((it) => it.catch(() => graph)));
          for (const each of homes) {
            const home = cachedPackageAround(each, importer);
            if (!home) continue;
            if (path.startsWith(".")) return undefined;
            return refuseAddress(args) ?? resolveDependency(build, each, home, path, kind);
          }
          // Such as a module that esbuild has reached through a symbolic link.
          graph = await graphOf([importer], folder);
        }
        const { dependencies = [], error } = graph.module(address) ?? {};
        const codeOf = (written: string): { specifier?: string; error?: string } | undefined =>
          dependencies.find(({ specifier }) => specifier === written)?.code;
        const code = codeOf(path);
        if (code?.specifier) return follow(build, graph, code.specifier, args);
        if (code?.error ?? error) return failure((code?.error ?? error)!);
        // Under "react-jsxdev" Deno lists only the runtime for debugging, which has the other beside it.
        const debugging = codeOf(path.replace(/jsx-runtime$/, "jsx-dev-runtime"))?.specifier;
        if (!debugging) return refuseAddress(args);
        const plain = debugging.replace(/jsx-dev-runtime(?=[^/]*$)/, "jsx-runtime");
        if (plain.startsWith("file:")) return undefined;
        return follow(build, await graphOf([plain], folder), plain, args);
      }

      build.onResolve({ filter: /^/ }, async (args) => {
        const { path, importer, namespace, kind, pluginData } = args;
        if (pluginData === ASKED) return undefined;
        // esbuild would take the name for a pattern.
        if (path.includes("*") && entries.includes(path)) {
          return { path: await Deno.realPath(path) };
        }
        if (kind === "entry-point" && !isRemote(path)) return undefined;
        if (kind !== "entry-point") {
          const isWritten = namespace === REMOTE || namespace === "file" && isAbsolute(importer);
          if (!isWritten || packageAround(importer) && !isRemote(importer)) {
            return refuseAddress(args);
          }
        }
        // Our own imports resolve even where the project has not installed what we depend on.
        const isOurs = namespace === "file" && isInside(installed("."), importer);
        let first: Answer;
        for (const folder of isOurs ? [...projects, installed(".")] : projects) {
          const answer = await resolveIn(folder, args).catch((error) => failure(error.message));
          const watchFiles = [...settings, ...answer?.watchFiles ?? []];
          if (!answer?.errors?.length) return answer && { ...answer, watchFiles };
          first ??= { ...answer, watchFiles };
        }
        return first;
      });

      build.onLoad(
        { filter: /^/, namespace: REMOTE },
        async (args) =>
          !args.with.type && await sourceOf(args) || {
            contents: await remoteBytes(args.pluginData),
            loader: DATA_LOADERS[args.with.type] ?? "json",
          },
      );
      // The files that esbuild would not read as Deno does.
      build.onLoad(
        { filter: /(\.([jt]sx|wasm|\w*[A-Z]\w*)|[\\/][^.\\/]+)$/, namespace: "file" },
        (args) => args.with.type ? undefined : sourceOf(args),
      );
    },
  };
}
