// Base64 and deflate, which saves, links, maps and pictures share. The platform does the work.

/** A stream unpacks all that it is given at once, and this much gives at most 8 MB. */
export const SLICE = 8192;

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 6144) {
    pieces.push(btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 6144))));
  }
  return pieces.join("");
}

/** It throws for text that is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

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
