// What the games' file readers share.

/** Refuses a file before any work is done on it. `what` is as in "a level file". */
export function checkLength(
  length: number,
  fileName: string,
  what: string,
  megabytes: number,
): void {
  if (length > megabytes * 2 ** 20) {
    throw new Error(`${fileName} is too large: ${what} is at most ${megabytes} MB`);
  }
}

/** Any line ends do. With `most`, it stops after that many. */
export function linesOf(text: string, most?: number): string[] {
  return text.split(/\r\n?|\n/, most);
}

export function countOf(text: string, letter: string): number {
  let count = 0;
  for (let at = -1; (at = text.indexOf(letter, at + 1)) >= 0;) count++;
  return count;
}
