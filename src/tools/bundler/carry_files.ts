import { dirname, resolve } from "node:path";
import type { BuildFailure, PartialMessage, Plugin, PluginBuild } from "esbuild";
import { messageOf } from "../../core/describe.ts";
import { isRemote, placeOf, urlOf } from "./deno_graph.ts";
import { denoResolver } from "./deno_resolver.ts";
import { exists } from "../disk.ts";
import { type FileReference, findFileReferences } from "./file_references.ts";
import { FileStore, type SeparateFiles } from "./file_store.ts";
import { askedFor, matchingFiles, neededFiles } from "./needed_files.ts";
import { dropUnusedModules } from "./side_effects.ts";
import { REMOTE, sourceOf } from "./sources.ts";

interface CarryOptions {
  /** The folder whose deno.json says where imports lead. Messages name files from here. */
  readonly project: string;
  /** Whether to bundle Workers too. */
  readonly workers: boolean;
  /** Receives the large files. Without it, all go in the script. */
  readonly separate?: SeparateFiles;
}

/** What rewriting one module has found out. */
interface Findings {
  readonly imports: string[];
  readonly watchFiles: string[];
  readonly watchDirs: string[];
}

/** A package may name files that only its other builds have. */
const IN_PACKAGE = /[\\/](node_modules|npm[\\/][^\\/]+\.[^\\/]+)[\\/]/;

const FOLDER = /(^|\/)\.{0,2}$/;

async function workerCode(
  path: string,
  project: string,
  build: PluginBuild,
  { watchFiles }: Findings,
): Promise<string> {
  const { outputFiles: [script], metafile } = await build.esbuild.build({
    entryPoints: [path],
    bundle: true,
    format: "esm",
    target: build.initialOptions.target,
    // Not `minifySyntax`, which would change the last digits of powers.
    minifyIdentifiers: true,
    minifyWhitespace: true,
    define: { "process.env.NODE_ENV": `"production"` },
    write: false,
    metafile: true,
    logLevel: "silent",
    // Not Workers of its own, or one that starts itself would be bundled without end.
    plugins: [
      carryFiles({ project, workers: false }),
      dropUnusedModules,
      denoResolver([path], project),
    ],
  });
  watchFiles.push(...Object.keys(metafile.inputs).map((input) => resolve(input)));
  return `("data:text/javascript," + encodeURIComponent(${JSON.stringify(script.text)}))`;
}

/**
 * esbuild does not follow `new URL("./x", import.meta.url)`. This makes each such address lead to a
 * copy that the page carries, along with all that the file itself refers to.
 */
export function carryFiles({ project, workers, separate }: CarryOptions): Plugin {
  return {
    name: "files",
    setup(build): void {
      const store = new FileStore(build, project, separate);

      /** The code that takes the place of a reference, or nothing to leave it. */
      async function rewrite(
        module: string,
        { written, pieces, kind }: FileReference,
        found: Findings,
      ): Promise<string | undefined> {
        const wrap = (address: string): string => kind === "text" ? address : `new URL(${address})`;
        const gather = async (path: string): Promise<string[]> => {
          found.watchFiles.push(path);
          const paths = await neededFiles(path);
          found.watchFiles.push(...paths);
          return paths;
        };
        if (pieces.length > 1) {
          const { paths, folders } = await matchingFiles(dirname(module), pieces);
          found.watchDirs.push(...folders);
          if (paths.length === 0) throw new Error(`No file fits ${written}`);
          const groups = await Promise.all(paths.map(gather));
          return wrap(await store.choiceOf(module, written, groups, found.imports));
        }
        // A folder is only a base for other addresses.
        if (FOLDER.test(pieces[0])) return undefined;
        const path = placeOf(new URL(pieces[0], urlOf(module)));
        if (!isRemote(module) && IN_PACKAGE.test(module) && !await exists(path)) return undefined;
        if (kind !== "worker") {
          return wrap(await store.addressOf(await gather(path), found.imports));
        }
        found.watchFiles.push(path);
        return workers ? await workerCode(path, project, build, found) : undefined;
      }

      build.onLoad({ filter: /^/ }, async (module) => {
        const isCode = ["file", REMOTE].includes(module.namespace) && !module.with.type;
        const read = isCode && !module.path.startsWith("data:") && await sourceOf(module);
        if (!read) return undefined;
        const { contents: source, loader } = read;
        const references = await findFileReferences(source, loader, build.esbuild);
        if (references.length === 0) return undefined;

        const found: Findings = { imports: [], watchFiles: [], watchDirs: [] };
        const errors: PartialMessage[] = [], warnings: PartialMessage[] = [];
        let contents = source;
        // From the end, so that the earlier places stay true.
        for (const reference of references.toReversed()) {
          const { start, end, written, pieces } = reference;
          const line = source.slice(0, start).split("\n").length;
          const location = { file: module.path, line, lineText: source.split("\n")[line - 1] };
          // A server does not list its files.
          if (isRemote(module.path) && (pieces.length > 1 || FOLDER.test(pieces[0]))) {
            const code = source.slice(start, end)
              .replace("import.meta.url", () => JSON.stringify(module.path));
            contents = contents.slice(0, start) + code + contents.slice(end);
            warnings.push({ text: "The page does not carry this file, but fetches it", location });
            continue;
          }
          // With no fixed part, a template could name any file of the folder, the source too.
          if (!written || pieces.length > 1 && /^(\.{0,2}\/)*$/.test(pieces.join(""))) {
            const text = "The page does not carry this file: write its path here, as a string " +
              "or a template such as `./levels/${name}.tmx`";
            if (!IN_PACKAGE.test(module.path)) warnings.push({ text, location });
            continue;
          }
          try {
            const code = await rewrite(module.path, reference, found);
            if (code) contents = contents.slice(0, start) + code + contents.slice(end);
          } catch (error) {
            const causes = (error as BuildFailure).errors ?? [{ text: messageOf(error), location }];
            errors.push(...causes);
            found.watchFiles.push(
              ...askedFor,
              ...causes.flatMap(({ location }) => location ? resolve(location.file) : []),
            );
          }
        }
        const { imports, watchDirs } = found;
        const watchFiles = found.watchFiles.filter((place) => !isRemote(place));
        // Imports count wherever they stand, and at the end they move no line.
        contents = [contents, ...imports].join("\n");
        return { contents, watchFiles, watchDirs, errors, warnings, loader };
      });
    },
  };
}
