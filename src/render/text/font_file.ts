const MEGABYTE = 2 ** 20;
/** The most that the tables of a file may unpack to. */
const MAX_UNPACKED = 64 * MEGABYTE;
const NEEDED_TABLES = ["cmap", "head", "hhea", "hmtx", "maxp"];
const OUTLINE_TABLES = ["glyf", "CFF ", "CFF2"];
const PLAIN_SIGNATURES = ["\0\x01\0\0", "true", "OTTO"];

function checkUnpacked(size: number): void {
  if (size > MAX_UNPACKED) throw new Error(`it unpacks to over ${MAX_UNPACKED / MEGABYTE} MB`);
}

/** Reads big-endian numbers and tags, and says so if the file ends first. */
class Header {
  constructor(private readonly bytes: Uint8Array) {}

  need(end: number, what: string): void {
    const { length } = this.bytes;
    if (end > length) {
      throw new Error(`it is cut short: ${what} ends at byte ${end}, but it has ${length}`);
    }
  }

  number(at: number, size = 4): number {
    this.need(at + size, "its header");
    return this.bytes.subarray(at, at + size).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  tag(at: number): string {
    return String.fromCharCode(...this.bytes.subarray(at, at + 4));
  }
}

function checkTables(header: Header, isWoff: boolean): void {
  const count = header.number(isWoff ? 12 : 4, 2), tags = new Set<string>();
  let unpacked = 0;
  for (let i = 0; i < count; i++) {
    const at = isWoff ? 44 + i * 20 : 12 + i * 16, place = at + (isWoff ? 4 : 8);
    const end = header.number(place) + header.number(place + 4);
    header.need(end, `its table ${JSON.stringify(header.tag(at))}`);
    tags.add(header.tag(at));
    if (isWoff) checkUnpacked(unpacked += header.number(at + 12));
  }
  const missing = NEEDED_TABLES.find((tag) => !tags.has(tag));
  if (missing) throw new Error(`it has no "${missing}" table`);
  if (!OUTLINE_TABLES.some((tag) => tags.has(tag))) {
    throw new Error("it has no outlines, and bitmap fonts are not supported");
  }
}

/** The sizes in a WOFF2 file's list of tables are what a reader sets memory aside for. */
function checkWoff2(header: Header): void {
  header.need(header.number(8), "its data");
  let at = 48, unpacked = 0;
  const readSize = (): number => {
    let size = 0, byte: number;
    do size = size * 128 + ((byte = header.number(at++, 1)) & 127); while (byte > 127);
    return size;
  };
  for (let count = header.number(12, 2); count > 0; count--) {
    const flags = header.number(at++, 1), known = flags & 63;
    if (known === 63) at += 4;
    // For the tables of outlines (10 and 11), version 0 is the transformed one.
    const isTransformed = (known === 10 || known === 11) === (flags >> 6 === 0);
    const size = readSize();
    checkUnpacked(unpacked += Math.max(size, isTransformed ? readSize() : 0));
  }
}

/** A collection's first font, as a file of its own with each table on a multiple of 4 bytes. */
function firstOfCollection(bytes: Uint8Array): Uint8Array {
  const header = new Header(bytes), first = header.number(12), count = header.number(first + 4, 2);
  let size = 12 + 16 * count;
  const tables = Array.from({ length: count }, (_, i) => {
    const at = first + 12 + 16 * i, from = header.number(at + 8), to = size;
    const end = from + header.number(at + 12);
    header.need(end, `its table ${JSON.stringify(header.tag(at))}`);
    checkUnpacked(size += Math.ceil((end - from) / 4) * 4);
    return { to, data: bytes.subarray(from, end) };
  });
  const font = new Uint8Array(size);
  font.set(bytes.subarray(first, first + 12 + 16 * count));
  tables.forEach(({ to, data }, i) => {
    new DataView(font.buffer).setUint32(20 + 16 * i, to);
    font.set(data, to);
  });
  return font;
}

/** Returns a file's font, after checks of its frame: a browser does not say why it refuses one. */
export function checkFontFile(file: Uint8Array): Uint8Array {
  const bytes = new Header(file).tag(0) === "ttcf" ? firstOfCollection(file) : file;
  const header = new Header(bytes);
  const signature = header.tag(0);
  if (signature === "wOF2") checkWoff2(header);
  else if (signature === "wOFF") checkTables(header, true);
  else if (PLAIN_SIGNATURES.includes(signature)) checkTables(header, false);
  else throw new Error(bytes.length ? "it is not a TTF, OTF, WOFF or WOFF2 file" : "it is empty");
  return bytes;
}
