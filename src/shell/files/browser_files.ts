import { checkFileSize, decodeText, HEAD_BYTES } from "../../core/decode.ts";
import { messageOf } from "../../core/describe.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { createWording, type Wording } from "../cabinet/wording.ts";
import { sizeLimitOf } from "../storage/library_format.ts";
import { MAX_FOLDER_FILES } from "./dropped_folders.ts";

/** A file with no name is pasted text. */
export async function readText(file: File, word: Wording = createWording()): Promise<TextFile> {
  const name = file.name || word("pastedText");
  const bytesOf = (blob: Blob): Promise<Uint8Array> =>
    blob.arrayBuffer().then((buffer) => new Uint8Array(buffer), () => {
      throw new Error(word("fileUnreadable", { name, count: MAX_FOLDER_FILES }));
    });
  checkFileSize(file.size, name, sizeLimitOf(await bytesOf(file.slice(0, HEAD_BYTES))));
  return { name, text: decodeText(await bytesOf(file), name) };
}

export function stemOf(fileName: string): string {
  return fileName.replace(/(?<=.)\.\w+$/, "");
}

/** Asks the player for files. There are none if they cancel. */
export function pickFiles(multiple = true): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  return new Promise((resolve) => {
    for (const type of ["change", "cancel"]) {
      input.addEventListener(type, () => resolve([...input.files ?? []]));
    }
    input.click();
  });
}

/** Call it from a click, with no `await` before: Safari allows nothing later, but waits for `text`. */
export async function copyText(text: Promise<string>): Promise<void> {
  try {
    const type = "text/plain", blob = text.then((text) => new Blob([text], { type }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
  } catch {
    // Before version 127, Firefox has only this way.
    await navigator.clipboard.writeText(await text);
  }
}

export function download({ name, text }: TextFile): void {
  // As plain text, a browser would add .txt to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), {
    href,
    download: name.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_"),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export async function readAll(
  files: readonly File[],
  problems: string[],
  word?: Wording,
): Promise<TextFile[]> {
  const read = await Promise.all(
    files.map((file) =>
      readText(file, word).catch((error) => void problems.push(messageOf(error)))
    ),
  );
  return read.filter((file) => file !== undefined);
}
