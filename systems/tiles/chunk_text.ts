// A chunk as snapshots and saves hold it: "COLUMN ROW DIGITS LAYER". Text cannot change, so
// snapshots share it. DIGITS are in base 64: first how many there are to a tile, then the tiles row
// by row, each its number times 8 plus its flips. "*" and two digits repeat the last tile.
import { describe } from "../../src/core/describe.ts";
import { CHUNK, MAX_TILE } from "../../src/render/tiles/tile.ts";

const AREA = CHUNK * CHUNK, REPEAT = 42, MOST_DIGITS = 5;

/** The digits are the characters from "0" to "p", but for the backslash, which JSON would double. */
const codeOf = (digit: number): number => digit + (digit < 44 ? 48 : 49);
const digitOf = (code: number): number =>
  code < 48 || code === 92 || code > 112 ? NaN : code - (code < 92 ? 48 : 49);
const flipsLow = (tile: number): number => (tile & MAX_TILE) << 3 | tile >> 24;

export interface ChunkData {
  readonly layer: string;
  readonly column: number;
  readonly row: number;
  readonly tiles: Int32Array;
}

let scratch: Uint8Array | undefined, decoder: TextDecoder | undefined;

export function chunkText({ layer, column, row, tiles }: ChunkData): string {
  const codes = scratch ??= new Uint8Array(1 + AREA * MOST_DIGITS);
  let all = 0, width = 1, length = 0;
  for (let i = 0; i < AREA; i++) all |= tiles[i];
  while (flipsLow(all) >> 6 * width) width++;
  codes[length++] = codeOf(width);
  for (let i = 0; i < AREA;) {
    const tile = tiles[i++], value = flipsLow(tile);
    for (let shift = 0; shift < 6 * width; shift += 6) {
      codes[length++] = codeOf(value >> shift & 63);
    }
    let more = 0;
    while (i + more < AREA && tiles[i + more] === tile) more++;
    if (more * width < 4) continue;
    codes[length++] = REPEAT;
    codes[length++] = codeOf(more & 63);
    codes[length++] = codeOf(more >> 6);
    i += more;
  }
  const digits = (decoder ??= new TextDecoder()).decode(codes.subarray(0, length));
  return [column, row, digits, layer].join(" ");
}

export function readChunk(text: string): ChunkData {
  const [, column, row, digits = "", layer] = /^(-?\d{1,4}) (-?\d{1,4}) (\S+) (.*)$/s.exec(text) ??
    [];
  const tiles = new Int32Array(AREA), width = digitOf(digits.charCodeAt(0));
  let filled = 0, at = 1;
  while (at < digits.length && filled < AREA && width >= 1 && width <= MOST_DIGITS) {
    const repeats = digits.charCodeAt(at) === REPEAT;
    const count = repeats ? 2 : width;
    let value = 0;
    if (repeats) at++;
    for (let i = count - 1; i >= 0; i--) value = value * 64 + digitOf(digits.charCodeAt(at + i));
    if (!(value < 2 ** 27)) break;
    at += count;
    if (repeats) tiles.fill(tiles[filled - 1], filled, filled += value);
    else tiles[filled++] = value >> 3 | (value & 7) << 24;
  }
  if (filled !== AREA || at !== digits.length) {
    throw new Error(`The saved tiles are damaged: ${describe(text)} is no chunk`);
  }
  return { layer, column: Number(column), row: Number(row), tiles };
}
