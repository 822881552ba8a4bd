import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { CARRIED, type CarriedFiles, loadFile } from "../../core/files.ts";
import { filesOfMap, isMap } from "../../maps/files.ts";
import { filesOfAtlas, isAtlas } from "../../render/art/atlas_files.ts";
import { readFile } from "../disk.ts";
import { isRemote, placeOf, urlOf } from "./deno_graph.ts";

/** Every file that a reader has asked for, found or not. After a failure, any may be the cause. */
export const askedFor: Set<string> = new Set();

const noteRequests: CarriedFiles = {
  addresses: {},
  fetch(url: URL): Promise<Response> {
    if (url.protocol === "file:") askedFor.add(fileURLToPath(url));
    return fetch(url);
  },
};

/** Deno too takes an address to stay the same, so `dev` fetches each once. */
const fetched = new Map<string, Uint8Array>();

/** The file at a path or an address. */
export async function readPlace(place: string): Promise<Uint8Array> {
  if (!isRemote(place)) return readFile(place);
  if (!fetched.has(place)) fetched.set(place, await loadFile(new URL(place)));
  return fetched.get(place)!;
}

/** A file, and then those that it leads to if it is a map or an atlas. The game's own readers say which. */
export async function neededFiles(path: string): Promise<string[]> {
  Reflect.set(globalThis, CARRIED, noteRequests);
  const bytes = await readPlace(path), url = urlOf(path);
  const others = isMap(path, bytes)
    ? await filesOfMap(url)
    : path.toLowerCase().endsWith(".json") && isAtlas(bytes)
    ? await filesOfAtlas(url)
    : [];
  const paths = others.filter(({ protocol }) => protocol === url.protocol).map(placeOf);
  return [...new Set([path, ...paths])];
}

/** The files that a template may name, where each `${}` stands for a part of one name. */
export async function matchingFiles(
  folder: string,
  pieces: readonly string[],
): Promise<{ paths: string[]; folders: string[] }> {
  const folders: string[] = [], names = pieces.join("\0").split(/[\\/]/);
  let paths = [folder];
  for (const [depth, name] of names.entries()) {
    if (!name.includes("\0")) {
      paths = paths.map((path) => join(path, decodeURIComponent(name)));
      continue;
    }
    const pattern = new RegExp(`^(?!\\.)${name.split("\0").map(RegExp.escape).join(".*")}$`);
    const found: string[] = [];
    for (const path of paths) {
      folders.push(path);
      const entries = await Array.fromAsync(Deno.readDir(path)).catch(() => []);
      const fitting = entries.filter((entry) =>
        pattern.test(entry.name) && entry.isDirectory === (depth < names.length - 1)
      );
      found.push(...fitting.map((entry) => join(path, entry.name)));
    }
    paths = found.sort();
  }
  const present = await Promise.all(paths.map((path) => Deno.stat(path).catch(() => undefined)));
  return {
    paths: paths.filter((_, i) => present[i]?.isFile),
    folders: [...folders, ...paths.map(dirname)],
  };
}
