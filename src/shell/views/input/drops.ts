// The one way in for files: a drop, a paste and the Import and Paste buttons all arrive here.
import { droppedFiles } from "../../files/dropped_folders.ts";
import { isTyping } from "../widgets/shortcuts.ts";

const OFFER = "quadrille-files";

/** Pasted text travels as a file with no name. */
export function pastedFile(text: string): File {
  return new File([text], "");
}

/** Brings files in as if they had been dropped on an element. */
export function offerFiles(element: Element, files: readonly File[]): void {
  if (files.length === 0) return;
  element.dispatchEvent(new CustomEvent(OFFER, { detail: files, composed: true }));
}

/** Takes the files that are brought to an element, unless an element around it takes them first. */
export function acceptDrops(
  element: HTMLElement,
  open: (files: File[]) => void,
  signal: AbortSignal,
): void {
  const options = { signal, capture: true };
  function take(event: Event, files: File[] | Promise<File[]>): void {
    event.preventDefault();
    event.stopPropagation();
    Promise.resolve(files).then(open);
  }
  element.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  element.addEventListener(OFFER, (event) => take(event, (event as CustomEvent).detail), options);

  function takeFrom(event: Event, data: DataTransfer | null): void {
    if (!data || event.defaultPrevented) return;
    if (data.files.length > 0) return take(event, droppedFiles(data));
    const text = data.getData("text");
    const isDraggedLink = event.type === "drop" && data.types.includes("text/uri-list");
    if (text.trim() && !isTyping(event) && !isDraggedLink) take(event, [pastedFile(text)]);
  }
  element.addEventListener("drop", (event) => takeFrom(event, event.dataTransfer), options);
  element.addEventListener("paste", (event) => takeFrom(event, event.clipboardData), options);
}
