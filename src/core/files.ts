import { MAX_FILE_BYTES } from "./decode.ts";
import { messageOf } from "./describe.ts";

/** The files that a built page carries. `build` and `dev` put this under {@link CARRIED}. */
export interface CarriedFiles {
  /** By the path that a file had: its address now. */
  readonly addresses: Record<string, string>;
  /** Fetches a file, showing the progress. */
  fetch(url: URL): Promise<Response>;
}

export const CARRIED = Symbol.for("quadrille.files");

const carried = (): CarriedFiles | undefined => Reflect.get(globalThis, CARRIED);

/**
 * A built page renames its files, so their addresses keep the old path after this mark. The path's
 * first folder is how many folders above the project it starts.
 */
export const PATH_MARK = "#path=";

function formerPath(url: URL): string | undefined {
  return url.hash.startsWith(PATH_MARK) ? url.hash.slice(PATH_MARK.length) : undefined;
}

/** What messages call a file: its path, without the address of the site. */
export function nameOfFile(url: URL): string {
  const path = formerPath(url)?.replace(/^\/\d+\//, "") ??
    (url.protocol === "data:" ? "a data: URL" : url.pathname);
  return path.replace(/(%[\da-f]{2})+/gi, (code) => new URLSearchParams(`=${code}`).get("")!);
}

/** The file that `path` leads to from `url`. Editors write such paths plainly, with / or \. */
export function fileBeside(url: URL, path: string): URL {
  const relative = path.split(/[\\/]/).map(encodeURIComponent).join("/"), from = formerPath(url);
  if (from === undefined) return new URL(relative, url);
  const { pathname } = new URL(relative, `file://${from}`);
  const address = carried()?.addresses[decodeURIComponent(pathname)] ?? "about:missing";
  return new URL(address + PATH_MARK + pathname);
}

/** Node's `fetch` refuses a file: URL. Asking for the module by name keeps it from bundlers. */
function openInNode(url: URL): Response | undefined {
  if (url.protocol !== "file:" || "Deno" in globalThis) return undefined;
  type Files = { createReadStream(url: URL): BodyInit };
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  const fs = process?.getBuiltinModule?.("node:fs") as Files | undefined;
  return fs && new Response(fs.createReadStream(url));
}

/** A file's bytes, from disk, from a site or from the page itself. Its errors name the file. */
export async function loadFile(url: URL, limit: number = MAX_FILE_BYTES): Promise<Uint8Array> {
  try {
    let answer: Response | undefined;
    QUADRILLE_DEV: answer = openInNode(url);
    answer ??= await (carried() ?? globalThis).fetch(url);
    if (!answer.ok) {
      await answer.body?.cancel();
      throw new Error(`the server answered ${answer.status}`);
    }
    let size = 0;
    const counted = answer.body?.pipeThrough(
      new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, output): void {
          if ((size += chunk.length) > limit) throw new Error(`it is over ${limit / 2 ** 20} MB`);
          output.enqueue(chunk);
        },
      }),
    );
    return new Uint8Array(await new Response(counted).arrayBuffer());
  } catch (error) {
    // Deno's message repeats the address.
    const cause = messageOf(error).replace(/^Error fetching file '.*?': /, "");
    throw new Error(`${nameOfFile(url)} cannot be read: ${cause}`, { cause: error });
  }
}
