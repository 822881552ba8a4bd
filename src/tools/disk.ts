import { messageOf } from "../core/describe.ts";

/** No file that we read is anywhere near this large. */
const MAX_BYTES = 64 * 2 ** 20;

/** Why the disk refused, in words that can follow "Cannot read FILE:". */
export function reasonOf(error: unknown): string {
  if (error instanceof Deno.errors.NotFound) return "there is no such file or folder";
  if (error instanceof Deno.errors.IsADirectory) return "it is a folder";
  return messageOf(error).replace(/ \(os error.*/s, "");
}

export async function readFile(path: string): Promise<Uint8Array> {
  try {
    if ((await Deno.stat(path)).size > MAX_BYTES) {
      throw new Error(`it is over ${MAX_BYTES / 2 ** 20} MB`);
    }
    return await Deno.readFile(path);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${reasonOf(error)}`);
  }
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
