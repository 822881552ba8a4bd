import { dirname, extname, join, resolve } from "node:path";
import type { Loader, Plugin } from "esbuild";

const WORKER = /(?<=new Worker\(\s*)new URL\(\s*["'](\.[^"']+)["'],\s*import\.meta\.url,?\s*\)/g;

/**
 * esbuild does not follow `new Worker(new URL("./x.ts", import.meta.url))`. This bundles each such
 * module and puts it in the page's script as text, so that it needs no address of its own.
 */
export function inlineWorkers(resolver: Plugin): Plugin {
  return {
    name: "workers",
    setup(build): void {
      build.onLoad(
        { filter: /\.[jt]sx?$/, namespace: "file" },
        async ({ path, with: attributes }) => {
          let contents = await Deno.readTextFile(path);
          const workers = attributes.type ? [] : [...contents.matchAll(WORKER)],
            watchFiles: string[] = [];
          if (workers.length === 0) return undefined;
          for (const [call, file] of workers) {
            const { outputFiles: [script], metafile } = await build.esbuild.build({
              entryPoints: [join(dirname(path), file)],
              bundle: true,
              format: "esm",
              minify: true,
              write: false,
              metafile: true,
              logLevel: "silent",
              plugins: [resolver],
            });
            watchFiles.push(...Object.keys(metafile.inputs).map((input) => resolve(input)));
            contents = contents.replace(
              call,
              () =>
                `("data:text/javascript," + encodeURIComponent(${JSON.stringify(script.text)}))`,
            );
          }
          return { contents, watchFiles, loader: extname(path).slice(1) as Loader };
        },
      );
    },
  };
}
