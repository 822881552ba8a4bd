import { decode, MAX_FILE_BYTES } from "../core/decode.ts";
import { loadFile } from "../core/files.ts";
import { readMap } from "./read.ts";

/** Whether a file is meant as a Tiled or LDtk map. A broken one counts, for its reader to explain. */
export function isMap(fileName: string, bytes: Uint8Array): boolean {
  if (/\.(tmx|tmj|ldtk)$/i.test(fileName)) return true;
  const head = decode(bytes.subarray(0, 4096));
  if (/^\s*</.test(head)) return /<map\s[^>]*\b(tilewidth|orientation)\s*=/.test(head);
  if (!/^\s*\{/.test(head) || bytes.length > MAX_FILE_BYTES) return false;
  const text = decode(bytes), has = (key: string): boolean => text.includes(`"${key}"`);
  return ["layers", "tilewidth", "tilesets"].every(has) || ["jsonVersion", "defs"].every(has);
}

/** Whether a file's name is that of a tileset, a template or a level, which only a map can use. */
export function isPartOfMap(fileName: string): boolean {
  return /\.(tsx|tsj|tx|tj|ldtkl)$/i.test(fileName);
}

/** Every other file that a map needs, directly or not. It throws if one is missing or bad. */
export async function filesOfMap(url: URL): Promise<URL[]> {
  const files: URL[] = [];
  await readMap(url, (file) => {
    if (file.href !== url.href) files.push(file);
    return loadFile(file);
  });
  return files;
}
