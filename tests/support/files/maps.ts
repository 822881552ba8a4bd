// Maps that live in memory, for tests with no permissions.
import { readMap } from "../../../src/maps/read.ts";
import { encodePng } from "../../../src/render/art/png.ts";
import { levelsOf } from "../../../systems/maps/load.ts";

export type Files = Record<string, string | Uint8Array | object>;

/** 16 by 8 pixels, or as given. A pixel's red is its x and its green its y. */
export function png(width = 16, height = 8) {
  const data = new Uint8Array(width * height * 4)
    .map((_, i) => [(i >> 2) % width, Math.floor(i / 4 / width), 0, 255][i % 4]);
  return encodePng({ width, height, data });
}

const SHEET = await png();

/** Reads the first of `files`. Beside it is tiles.png, of 4 by 2 tiles of 4 pixels. */
export function read(files: Files) {
  const all: Files = { "tiles.png": SHEET, ...files };
  return readMap(new URL(`file:///${Object.keys(files)[0]}`), (url) => {
    const path = decodeURIComponent(url.pathname), file = all[path.slice(1)];
    if (file === undefined) return Promise.reject(new Error(`${path} cannot be read`));
    const text = typeof file === "string"
      ? file
      : file instanceof Uint8Array || JSON.stringify(file);
    return Promise.resolve(text === true ? file as Uint8Array : new TextEncoder().encode(text));
  });
}

export async function levels(files: Files) {
  return levelsOf(await read(files), `/${Object.keys(files)[0]}`);
}

export function tileset(inner = "", attributes = "") {
  return `<tileset firstgid="1" name="set" tilewidth="4" tileheight="4" ${attributes}>
    <image source="tiles.png"/>${inner}</tileset>`;
}

export function tmx(inner: string, set = tileset(), size = 'width="2" height="2"') {
  return `<map orientation="orthogonal" ${size} tilewidth="4" tileheight="4">\n${set}\n${inner}</map>`;
}

export function layer(cells: string, attributes = 'name="L"') {
  return `<layer ${attributes}><data encoding="csv">${cells}</data></layer>`;
}

export function ldtkLayer(__identifier: string, __type: string, more: object) {
  const size = { __cWid: 2, __cHei: 2, __gridSize: 4 };
  return { __identifier, __type, ...size, layerDefUid: 1, __tilesetDefUid: 7, ...more };
}

export function ldtkLevel(identifier: string, layerInstances: object[] | null, more = {}) {
  return { identifier, pxWid: 8, pxHei: 8, layerInstances, ...more };
}

export function ldtk(more: object) {
  const intGridValues = [{ value: 1, identifier: "rock" }, { value: 2, identifier: "ledge" }];
  const set = { uid: 7, identifier: "set", relPath: "tiles.png", pxWid: 16, pxHei: 8 };
  const enumTags = [{ enumValueId: "Ice", tileIds: [1] }];
  return {
    jsonVersion: "1.5.3",
    defs: {
      layers: [{ uid: 1, intGridValues }],
      entities: [{ uid: 2, identifier: "Door" }, { uid: 3, identifier: "Boss" }],
      tilesets: [{ ...set, tileGridSize: 4, enumTags, customData: [{ tileId: 1, data: "cold" }] }],
    },
    ...more,
  };
}

export function base64(bytes: Iterable<number>) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function packed(bytes: Uint8Array<ArrayBuffer>, format: "gzip" | "deflate") {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream(format));
  return base64(await new Response(stream).bytes());
}

/** A Zstandard frame of one raw block, for under 32 bytes. */
export function zstd(bytes: Uint8Array) {
  return base64([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0x20,
    bytes.length,
    bytes.length << 3 | 1,
    0,
    0,
    ...bytes,
  ]);
}

export function packedLayer(compression: string, data: string) {
  return `<layer name="L"><data encoding="base64" compression="${compression}">\n${data}\n</data></layer>`;
}
