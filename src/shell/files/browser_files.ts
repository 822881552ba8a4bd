import { checkFileSize, decodeText, HEAD_BYTES } from "../../core/decode.ts";
import { messageOf } from "../../core/describe.ts";
import type { TextFile } from "../cabinet/editor_types.ts";

export async function readText(file: File): Promise<TextFile> {
  checkFileSize(
    file.size,
    new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()),
    file.name,
  );
  return { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer()), file.name) };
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

export function download({ name, text }: TextFile): void {
  // As plain text, a browser would add .txt to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), {
    href,
    download: name.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_"),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export async function readAll(files: readonly File[], problems: string[]): Promise<TextFile[]> {
  const read = await Promise.all(
    files.map((file) => readText(file).catch((error) => void problems.push(messageOf(error)))),
  );
  return read.filter((file) => file !== undefined);
}
