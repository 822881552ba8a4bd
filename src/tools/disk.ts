import { Buffer } from "node:buffer";
import { checkFileSize, decodeText, HEAD_BYTES, MAX_FILE_BYTES } from "../core/decode.ts";
import { messageOf } from "../core/describe.ts";

/** Why the disk refused, in words that can follow "Cannot read FILE:". */
export function reasonOf(error: unknown): string {
  if (error instanceof Deno.errors.NotFound) return "there is no such file or folder";
  if (error instanceof Deno.errors.IsADirectory) return "it is a folder";
  return messageOf(error).replace(/ \(os error.*/s, "");
}

/** The most bytes that a file which starts with `head` may have. */
type SizeLimit = (head: Uint8Array) => number;

export async function readFile(
  path: string,
  limitOf: SizeLimit = () => MAX_FILE_BYTES,
): Promise<Uint8Array> {
  try {
    const { isFile, size } = await Deno.stat(path), chunks: Uint8Array[] = [];
    if (isFile && size <= MAX_FILE_BYTES) return await Deno.readFile(path);
    // A piece at a time, since a pipe has no size to go by, and may never end.
    let length = 0;
    for await (const chunk of (await Deno.open(path)).readable) {
      chunks.push(chunk);
      length += chunk.length;
      checkFileSize(Math.max(size, length), "it", limitOf(chunks[0].subarray(0, HEAD_BYTES)));
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${reasonOf(error)}`);
  }
}

export async function readText(path: string, limitOf?: SizeLimit): Promise<string> {
  return decodeText(await readFile(path, limitOf), path);
}

/** Writes beside the file and then renames, so that an interrupted write spoils nothing. */
export async function writeFile(path: string, data: Uint8Array | string): Promise<void> {
  const draft = `${path}.${crypto.randomUUID()}.part`;
  try {
    await Deno.writeFile(draft, typeof data === "string" ? new TextEncoder().encode(data) : data);
    await Deno.rename(draft, path);
  } catch (error) {
    await Deno.remove(draft).catch(() => {});
    throw new Error(`Cannot write ${path}: ${reasonOf(error)}`);
  }
}

/** Makes a folder, with those above it, unless it is there already. */
export async function makeFolder(path: string): Promise<void> {
  try {
    await Deno.mkdir(path, { recursive: true });
  } catch (error) {
    const isFile = error instanceof Deno.errors.AlreadyExists;
    throw new Error(`Cannot make the folder ${path}: ${isFile ? "it is a file" : reasonOf(error)}`);
  }
}

/** Whether the name is taken, even by a link that leads nowhere. */
export function exists(path: string): Promise<boolean> {
  return Deno.lstat(path).then(() => true, () => false);
}
