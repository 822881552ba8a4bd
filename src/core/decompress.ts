/** A stream unpacks all that it is given at once, and this much gives at most 8 MB. */
export const SLICE = 8192;

/**
 * Unpacks a slice at a time, so that `take` can end it, by throwing, before a small file has filled
 * the memory. `endOf` says where the slice that starts at a place ends.
 */
export async function decompress(
  packed: Uint8Array,
  format: "deflate" | "gzip",
  take: (bytes: Uint8Array<ArrayBuffer>) => void,
  endOf = (start: number): number => start + SLICE,
): Promise<void> {
  let at = 0;
  const reader = new ReadableStream<BufferSource>({
    pull: (slices) =>
      at < packed.length ? slices.enqueue(packed.slice(at, at = endOf(at))) : slices.close(),
  }, { highWaterMark: 0 }).pipeThrough(new DecompressionStream(format)).getReader();
  try {
    for (let bytes; (bytes = (await reader.read()).value);) take(bytes);
  } finally {
    await reader.cancel().catch(() => {});
  }
}
