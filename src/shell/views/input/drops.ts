/** Takes the files that are dropped on an element, unless an element around it already has. */
export function acceptDrops(
  element: HTMLElement,
  open: (files: File[]) => void,
  signal: AbortSignal,
): void {
  element.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  element.addEventListener("drop", (event) => {
    const files = [...event.dataTransfer?.files ?? []];
    if (event.defaultPrevented || files.length === 0) return;
    event.preventDefault();
    open(files);
  }, { signal, capture: true });
}
