import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";

const BLOCK = 512;
const MAX_NAME_BYTES = 100;
/** 2000-01-01. Some tools take a time of 0 for a fault. */
const MODIFIED = 946_684_800;

function header(name: string, size: number): Uint8Array {
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) throw new Error(`${name} is too long a path`);
  const block = Buffer.alloc(BLOCK);
  const octal = (value: number, at: number, digits: number): number =>
    block.write(`${value.toString(8).padStart(digits, "0")}\0`, at);
  block.write(name, 0);
  octal(0o644, 100, 7); // Mode
  octal(0, 108, 7); // Owner
  octal(0, 116, 7); // Group
  octal(size, 124, 11);
  octal(MODIFIED, 136, 11);
  block.write(" ".repeat(8), 148); // The checksum counts itself as spaces.
  block.write("0", 156); // A plain file
  block.write("ustar\x0000", 257);
  octal(block.reduce((sum, byte) => sum + byte, 0), 148, 6);
  return block;
}

/** A .tgz of files by path. Unlike `tar` it records no user and no time, so it is reproducible. */
export function tarball(files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const blocks = [...files].flatMap(([name, data]) => [
    header(name, data.length),
    data,
    new Uint8Array((BLOCK - data.length % BLOCK) % BLOCK),
  ]);
  return gzipSync(Buffer.concat([...blocks, new Uint8Array(2 * BLOCK)]), { level: 9 });
}
