import { Buffer } from "node:buffer";
import { extname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { BuildFailure, Loader, PartialMessage, Plugin, PluginBuild } from "esbuild";
import { messageOf } from "../core/describe.ts";
import { denoResolver } from "./deno_resolver.ts";
import { readFile } from "./disk.ts";
import { findFileReferences } from "./file_references.ts";
import { dropUnusedModules } from "./side_effects.ts";

interface InlineOptions {
  /** The folder whose deno.json says where a Worker's imports lead. */
  readonly project: string;
  /** Whether to inline Workers too. */
  readonly workers: boolean;
}

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".wav": "audio/wav",
  ".ogg": "audio/ogg",
  ".mp3": "audio/mpeg",
};

async function assetCode(path: string, type: string): Promise<string> {
  return `new URL("data:${type};base64,${Buffer.from(await readFile(path)).toString("base64")}")`;
}

async function workerCode(
  path: string,
  project: string,
  build: PluginBuild,
  watchFiles: string[],
): Promise<string> {
  const { outputFiles: [script], metafile } = await build.esbuild.build({
    entryPoints: [path],
    bundle: true,
    format: "esm",
    target: build.initialOptions.target,
    minify: true,
    write: false,
    metafile: true,
    logLevel: "silent",
    // Not Workers of its own, or one that starts itself would be bundled without end.
    plugins: [
      inlineFiles({ project, workers: false }),
      dropUnusedModules,
      denoResolver([path], project),
    ],
  });
  watchFiles.push(...Object.keys(metafile.inputs).map((input) => resolve(input)));
  return `("data:text/javascript," + encodeURIComponent(${JSON.stringify(script.text)}))`;
}

/**
 * esbuild does not follow `new URL("./x", import.meta.url)`. This puts each such picture, sound or
 * Worker in the page's script as a data: URL, so that it needs no address of its own.
 */
export function inlineFiles({ project, workers }: InlineOptions): Plugin {
  return {
    name: "files",
    setup(build): void {
      build.onLoad({ filter: /\.[jt]sx?$/, namespace: "file" }, async (module) => {
        if (module.with.type) return undefined;
        const source = await Deno.readTextFile(module.path);
        const loader = extname(module.path).slice(1) as Loader;
        const references = await findFileReferences(source, loader, build.esbuild);
        if (references.length === 0) return undefined;

        const watchFiles: string[] = [], errors: PartialMessage[] = [];
        let contents = source;
        // From the end, so that the earlier places stay true.
        for (const { file, start, end, isWorker } of references.toReversed()) {
          const path = fileURLToPath(new URL(file, pathToFileURL(module.path)));
          const type = MEDIA_TYPES[extname(path).toLowerCase()];
          if (isWorker ? !workers : !type) continue;
          watchFiles.push(path);
          try {
            const code = await (isWorker
              ? workerCode(path, project, build, watchFiles)
              : assetCode(path, type));
            contents = contents.slice(0, start) + code + contents.slice(end);
          } catch (error) {
            const line = source.slice(0, start).split("\n").length;
            const location = { file: module.path, line, lineText: source.split("\n")[line - 1] };
            const found = (error as BuildFailure).errors ?? [{ text: messageOf(error), location }];
            errors.push(...found);
            watchFiles.push(
              ...found.flatMap(({ location }) => location ? resolve(location.file) : []),
            );
          }
        }
        return { contents, watchFiles, errors, loader };
      });
    },
  };
}
