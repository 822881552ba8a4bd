import { fromBase64 } from "../../core/base64.ts";
import { decompress } from "../../core/decompress.ts";
import { describe, messageOf } from "../../core/describe.ts";

/** The most that Zstandard asks a decoder to keep for data of unknown size. */
const ZSTD_WINDOW = 8 * 2 ** 20;

export function readBase64(text: string, place: string): Uint8Array<ArrayBuffer> {
  try {
    return fromBase64(text);
  } catch {
    throw new Error(`${place}: its data is not valid base64`);
  }
}

/**
 * The first Zstandard frame. The decoder allocates whatever window a frame claims, and moves it
 * once for each block, so both are checked here.
 */
function zstdFrame(packed: Uint8Array, size: number): Uint8Array {
  const number = (at: number, length: number): number =>
    packed.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (number(0, 4) !== 0xfd2fb528) throw new Error("it is not Zstandard");
  const flags = packed[4], single = flags >> 5 & 1, sizeBytes = [single, 2, 4, 8][flags >> 6];
  let at = 6 - single + [0, 1, 2, 4][flags & 3];
  const claimed = number(at, sizeBytes) + (sizeBytes === 2 ? 256 : 0);
  const window = single ? claimed : 2 ** (10 + (packed[5] >> 3)) * (1 + (packed[5] & 7) / 8);
  if (claimed > size || window > Math.max(size, ZSTD_WINDOW)) {
    throw new RangeError(`it unpacks to more than the ${size} bytes that its cells take`);
  }
  at += sizeBytes;
  for (let last = 0, blocks = 0; !last;) {
    if (at + 3 > packed.length) throw new Error("it is cut short");
    if (++blocks > 16 + size / 4096) throw new RangeError("it has too many blocks");
    const header = number(at, 3), isRun = (header >> 1 & 3) === 1;
    last = header & 1;
    at += 3 + (isRun ? 1 : header >> 3);
  }
  return packed.subarray(0, at + (flags & 4));
}

async function unpack(
  packed: Uint8Array<ArrayBuffer>,
  compression: string,
  size: number,
): Promise<Uint8Array> {
  const bytes = new Uint8Array(size);
  let length = 0;
  const sink = (part: Uint8Array): void => {
    if (length + part.length > size) {
      throw new RangeError(`it unpacks to more than the ${size} bytes that its cells take`);
    }
    bytes.set(part, length);
    length += part.length;
  };
  if (compression === "zstd") {
    const frame = zstdFrame(packed, size), { Decompress } = await import("fzstd");
    new Decompress(sink).push(frame, true);
  } else await decompress(packed, packed[0] === 0x1f ? "gzip" : "deflate", sink);
  return bytes.subarray(0, length);
}

/** Numbers with commas between. A split would take many times the memory of the text. */
function readCsv(text: string, cells: Uint32Array, place: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at), value = 0;
    if (code <= 0x20 || code === 0x2c) continue;
    const start = at;
    for (; code >= 0x30 && code <= 0x39; code = text.charCodeAt(++at)) {
      value = value * 10 + code - 0x30;
    }
    if (code > 0x20 && code !== 0x2c || value > 0xffff_ffff) {
      const word = text.slice(start, start + 40).split(/[\s,]/)[0];
      throw new Error(`${place}: cell ${count + 1} must be a tile's number, not ${describe(word)}`);
    }
    if (count < cells.length) cells[count] = value;
    count++;
  }
  return count;
}

/** Fills `cells` from a layer's or a chunk's data, in any of Tiled's encodings. */
export async function readCells(
  cells: Uint32Array,
  data: unknown,
  { encoding, compression }: { encoding: string; compression: string },
  place: string,
): Promise<void> {
  let count: number;
  if (Array.isArray(data)) {
    count = data.length;
    const bad = data.findIndex((cell) => typeof cell !== "number" || cell !== cell >>> 0);
    if (bad >= 0) {
      throw new Error(
        `${place}: cell ${bad + 1} must be a tile's number, not ${describe(data[bad])}`,
      );
    }
    if (count === cells.length) cells.set(data);
  } else if (typeof data !== "string") throw new Error(`${place}: its data is missing`);
  else if (encoding !== "base64") count = readCsv(data, cells, place);
  else {
    const packed = readBase64(data, place);
    const bytes = !compression ? packed : await unpack(packed, compression, cells.byteLength)
      .catch((error) => {
        throw new Error(`${place}: its ${compression} data is bad: ${messageOf(error)}`);
      });
    const view = new DataView(bytes.buffer);
    count = bytes.length / 4;
    if (count === cells.length) {
      for (let i = 0; i < count; i++) cells[i] = view.getUint32(i * 4, true);
    }
  }
  if (count !== cells.length) {
    throw new Error(`${place}: it has ${count} cells, where its size needs ${cells.length}`);
  }
}
