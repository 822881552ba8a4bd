import type { Bitmap } from "./sheet.ts";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

function bigEndian(word: number): number[] {
  return [word >>> 24, (word >>> 16) & 0xff, (word >>> 8) & 0xff, word & 0xff];
}

function crc32(bytes: readonly number[]): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

function chunk(type: string, data: Iterable<number>): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  return [...bigEndian(body.length - 4), ...body, ...bigEndian(crc32(body))];
}

/** The platform does the compression, which keeps a PNG library out of every game's graph. */
export async function encodePng({ width, height, data }: Bitmap): Promise<Uint8Array> {
  // Each row starts with its filter type; 0 is none.
  const stride = width * 4, rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) {
    rows.set(data.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  }
  const stream = new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"));
  const rgba8 = [8, 6, 0, 0, 0];
  return Uint8Array.from([
    ...SIGNATURE,
    ...chunk("IHDR", [...bigEndian(width), ...bigEndian(height), ...rgba8]),
    ...chunk("IDAT", new Uint8Array(await new Response(stream).arrayBuffer())),
    ...chunk("IEND", []),
  ]);
}
