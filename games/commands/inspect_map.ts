import { defineGame, drawTiles, simulate } from "../../mod.ts";
import { checkInteger } from "../../src/core/describe.ts";
import { loadFile, nameOfFile } from "../../src/core/files.ts";
import { countLayers } from "../../src/maps/counts.ts";
import type { LevelInfo, MapFile } from "../../src/maps/map.ts";
import { readMap } from "../../src/maps/read.ts";
import { blank } from "../../src/render/art/bitmaps.ts";
import type { Bitmap } from "../../src/render/art/sheet.ts";
import type { Report } from "../../src/tools/command.ts";
import { levelsOf } from "../../systems/maps/load.ts";
import { counted } from "../sokoban/board.ts";

/** A picture is drawn in pieces of this side, which every GPU can hold. */
const PIECE = 4096;
const MAX_PICTURE_PIXELS = 2 ** 26;

async function drawLevel(file: MapFile, index: number, fileName: string): Promise<Bitmap> {
  const info = file.levels[index], { pixelWidth, pixelHeight, tileWidth: scale } = info;
  if (pixelWidth * pixelHeight > MAX_PICTURE_PIXELS) {
    throw new RangeError(
      `${fileName} is too large to draw, at ${pixelWidth} by ${pixelHeight} pixels: ` +
        `the most is ${MAX_PICTURE_PIXELS} in all`,
    );
  }
  const [level] = levelsOf({ ...file, levels: [info] }, fileName);
  let camera = { x: 0, y: 0, width: 1, height: 1 };
  const run = simulate(defineGame({
    name: "map",
    field: level.field,
    background: 0,
    sprites: [level.sheet],
    tiles: drawTiles((world) =>
      level.looks(world).map((look) => ({ ...look, parallaxX: 1, parallaxY: 1 }))
    ),
    camera: () => camera,
    setup: (world) => void level.place(world),
    systems: [],
  }));
  const picture = blank(pixelWidth, pixelHeight);
  for (let top = 0; top < pixelHeight; top += PIECE) {
    for (let left = 0; left < pixelWidth; left += PIECE) {
      const width = Math.min(PIECE, pixelWidth - left), height = Math.min(PIECE, pixelHeight - top);
      camera = { x: left / scale, y: top / scale, width: width / scale, height: height / scale };
      const { data } = await run.pixels({ scale });
      for (let row = 0; row < height; row++) {
        const pixels = data.subarray(row * width * 4, (row + 1) * width * 4);
        picture.data.set(pixels, ((top + row) * pixelWidth + left) * 4);
      }
    }
  }
  return picture;
}

function describeLevel(level: LevelInfo, number: number): { json: object; lines: string[] } {
  const { name, world, tileWidth, tileHeight, pixelWidth, pixelHeight } = level;
  const width = Math.ceil(pixelWidth / tileWidth), height = Math.ceil(pixelHeight / tileHeight);
  const { tiles, objects } = countLayers(level.layers);
  const layers = level.layers.map((layer) => {
    const all = layer.kind === "objects" ? layer.objects : [];
    const classes = [...Map.groupBy(all, (object) => object.class || object.name)]
      .map(([name, { length }]) => ({ name, count: length }));
    const { name, kind, visible } = layer;
    const values = kind === "tiles" && layer.values
      ? [...layer.values.names].map(([value, name]) => ({ value, name }))
      : undefined;
    return { name, kind, visible, ...countLayers([layer]), classes, values };
  });
  const lines = layers.map(({ name, kind, visible, tiles, objects, classes, values = [] }) => {
    const count = kind === "tiles" ? counted(tiles, "tile") : counted(objects, "object");
    const details = [
      ...classes.map(({ name, count }) => `${count} ${name || "with no class"}`),
      ...values.map(({ value, name }) => `value ${value} ${name}`.trim()),
      ...visible ? [] : ["hidden"],
    ].join(", ");
    return `    ${name}: ${kind === "image" ? "an image" : count}${details && ` (${details})`}`;
  });
  const size = { width, height, tileWidth, tileHeight };
  return {
    json: { name, ...world && { world }, ...size, tiles, objects, pixelWidth, pixelHeight, layers },
    lines: [
      `  ${number}. ${name}: ${width} by ${height} tiles of ${tileWidth} by ${tileHeight} pixels, ` +
      `${counted(tiles, "tile")}, ${counted(objects, "object")}`,
      ...lines,
    ],
  };
}

/** What `inspect` says of the map that was read from `url`, and a way to draw a level, from 1. */
export async function inspectMap(
  url: URL,
  bytes: Uint8Array,
  level = 1,
): Promise<{ readonly report: Report; draw(): Promise<Bitmap> }> {
  const fileName = nameOfFile(url);
  const file = await readMap(url, (each) => each === url ? Promise.resolve(bytes) : loadFile(each));
  checkInteger(`${fileName}: --level`, level, 1, file.levels.length);
  const kind = file.format === "Tiled" ? "Tiled map" : "LDtk project", { warnings } = file;
  const levels = file.levels.map((each, i) => describeLevel(each, i + 1));
  const lines = [kind, ...levels.flatMap(({ lines }) => lines)];
  return {
    report: {
      json: { kind, levels: levels.map(({ json }) => json), warnings },
      text: [...lines, ...warnings.map((warning) => `warning: ${warning}`)].join("\n"),
    },
    draw: () => drawLevel(file, level - 1, fileName),
  };
}
