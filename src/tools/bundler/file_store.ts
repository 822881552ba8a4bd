import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { extname } from "node:path";
import type { PluginBuild } from "esbuild";
import { installed } from "../installation.ts";
import { foldersUp, formerPath, lonePath } from "./former_paths.ts";
import { readPlace } from "./needed_files.ts";

/** The files that a site keeps apart from its scripts, by their names there. */
export type SeparateFiles = Map<string, Uint8Array>;

/** Up to this size a file goes in the script, which is quicker than asking for it. */
const INLINE_BYTES = 8192;

const NAMESPACE = "quadrille-file";
const RUNTIME = JSON.stringify(installed("src/tools/bundler/page_files.ts"));

/** The types that browsers insist on, or that an element needs. Our own readers go by the bytes. */
const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
  ".wav": "audio/wav",
  ".ogg": "audio/ogg",
  ".mp3": "audio/mpeg",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

export function mediaTypeOf(path: string): string {
  return MEDIA_TYPES[extname(path).toLowerCase()] ?? "application/octet-stream";
}

/** A file's name in a site. It comes from the content, so it also shows that the file is ours. */
export function separateName(path: string, bytes: Uint8Array): string {
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
  return `file-${hash}${extname(path).toLowerCase().match(/^\.\w+$/) ?? ""}`;
}

/**
 * Puts files in a bundle, each as a module of its own. So a file is there once, however many
 * modules and maps refer to it, and is left out with the code that refers to it.
 */
export class FileStore {
  readonly #modules = new Map<string, string>();

  constructor(
    build: PluginBuild,
    private readonly project: string,
    private readonly separate?: SeparateFiles,
  ) {
    build.onStart(() => this.#modules.clear());
    build.onResolve({ filter: new RegExp(`^${NAMESPACE}:`) }, ({ path }) => ({
      path: path.slice(NAMESPACE.length + 1),
      namespace: NAMESPACE,
      sideEffects: false,
    }));
    build.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => ({
      contents: this.#modules.get(path),
      resolveDir: project,
    }));
  }

  /** Code for the address of the first of `paths`, which needs the rest. It adds to `imports`. */
  async addressOf(paths: readonly string[], imports: string[], up?: number): Promise<string> {
    const lines = [`import { carry } from ${RUNTIME};`], entries: string[] = [];
    for (const path of paths) {
      const former = up === undefined && paths.length === 1
        ? lonePath(this.project, path)
        : formerPath(this.project, path, up ?? foldersUp(this.project, paths));
      entries.push(`[${JSON.stringify(former)}, ${this.#import(await this.#stored(path), lines)}]`);
    }
    return this.#import([...lines, `export default carry([${entries}]);`].join("\n"), imports);
  }

  /** Code for the address that the template `written` names, among the first files of `groups`. */
  async choiceOf(
    module: string,
    written: string,
    groups: readonly (readonly string[])[],
    imports: string[],
  ): Promise<string> {
    const up = foldersUp(this.project, [module, ...groups.flat()]), names: string[] = [];
    for (const group of groups) names.push(await this.addressOf(group, imports, up));
    const pick = this.#import(`export { pick as default } from ${RUNTIME};`, imports);
    const from = formerPath(this.project, module, up).split("/").map(encodeURIComponent).join("/");
    return `${pick}(${JSON.stringify(from)}, ${written}, ${names})`;
  }

  async #stored(path: string): Promise<string> {
    const bytes = await readPlace(path), plainPath = path.replace(/^(https?:[^?#]*).*/, "$1");
    if (!this.separate || bytes.length <= INLINE_BYTES) {
      const text = Buffer.from(bytes).toString("base64");
      return `export default ["data:${mediaTypeOf(plainPath)};base64,${text}"];`;
    }
    const name = separateName(plainPath, bytes);
    this.separate.set(name, bytes);
    return `export default [new URL("./${name}", import.meta.url).href, ${bytes.length}];`;
  }

  /** Makes a module of `code`, and returns the name that `imports` then gives its default export. */
  #import(code: string, imports: string[]): string {
    const id = createHash("sha256").update(code.replace(RUNTIME, "")).digest("hex").slice(0, 16);
    this.#modules.set(id, code);
    const line = `import file_${id} from "${NAMESPACE}:${id}";`;
    if (!imports.includes(line)) imports.push(line);
    return `file_${id}`;
  }
}
