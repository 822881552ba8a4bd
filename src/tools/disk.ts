import { messageOf } from "../core/describe.ts";

/** No file that we read is anywhere near this large. */
const MAX_BYTES = 64 * 2 ** 20;

function reasonOf(error: unknown): string {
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
