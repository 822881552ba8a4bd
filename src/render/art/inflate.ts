import { decompress, SLICE } from "../../core/decompress.ts";

/** Past this size data is measured before it is kept, so that a false size is refused in little memory. */
const MEASURED_FIRST = 80 * 2 ** 20;
/** Deflate packs no tighter than this. */
const BEST_RATIO = 1032;

function adler32(bytes: Uint8Array): number {
  let a = 1, b = 0;
  for (let i = 0; i < bytes.length; i++) b = (b + (a = (a + bytes[i]) % 65521)) % 65521;
  return (b << 16 | a) >>> 0;
}

interface Progress {
  /** The bytes that the stream has been given, and that it has given back. */
  fed: number;
  filled: number;
  failed?: boolean;
}

/** From `slowFrom` on it goes byte by byte, since a stream that fails drops what it has not handed over. */
async function unpack(
  packed: Uint8Array,
  size: number,
  out?: Uint8Array,
  slowFrom = Infinity,
): Promise<Progress> {
  const progress: Progress = { fed: 0, filled: 0 };
  const endOf = (start: number): number =>
    progress.fed = start >= slowFrom ? start + 1 : Math.min(start + SLICE, slowFrom);
  try {
    await decompress(packed, "deflate", (bytes) => {
      if ((progress.filled += bytes.length) > size) throw new RangeError("too long");
      out?.set(bytes, progress.filled - bytes.length);
    }, endOf);
  } catch {
    progress.failed = true;
  }
  return progress;
}

/** Unpacks zlib data that must give `size` bytes. It stops at once if there are more. */
export async function inflate(packed: Uint8Array, size: number): Promise<Uint8Array> {
  if (size > packed.length * BEST_RATIO) throw new Error("its pixels are cut short");
  const check = (progress: Progress): Progress => {
    if (progress.filled > size) throw new Error("it unpacks to more pixels than it says it has");
    if (progress.filled < size && !progress.failed) throw new Error("its pixels are cut short");
    return progress;
  };
  if (size > MEASURED_FIRST) check(await unpack(packed, size));
  const out = new Uint8Array(size),
    { fed, filled, failed } = check(await unpack(packed, size, out));
  if (!failed) return out;

  // Some writers leave spare bytes after the data, which the platform takes for an error. The
  // pixels are whole if their checksum stands near the place where it stopped.
  const from = Math.max(0, fed - 2 * SLICE), end = Math.min(fed, packed.length);
  if (filled === size || (await unpack(packed, size, out, from)).filled === size) {
    const sum = adler32(out), view = new DataView(packed.buffer, packed.byteOffset);
    for (let at = from; at + 4 <= end; at++) if (view.getUint32(at) === sum) return out;
  }
  throw new Error("its packed pixels are damaged");
}
