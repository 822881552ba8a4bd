/**
 * Call it from a button that changes what is under the pointer. If the next press is the second
 * half of a double click or a double tap, it does nothing, wherever it lands.
 */
export function ignoreSecondClick(): void {
  for (const type of ["mousedown", "click"] as const) {
    addEventListener(type, (event) => {
      if (event.detail < 2) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true, once: true });
  }
}
