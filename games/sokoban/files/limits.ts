// Each is far above the largest published collection, and low enough to refuse a file at once.

export const MAX_MEGABYTES = 16;
export const MAX_LINES = 600_000;
export const MAX_XML_DEPTH = 32;
const MAX_LEVELS = 50_000;

export function checkLevelCount(count: number, fileName: string): void {
  if (count > MAX_LEVELS) {
    throw new Error(`${fileName} has too many levels: a file holds at most ${MAX_LEVELS}`);
  }
}
