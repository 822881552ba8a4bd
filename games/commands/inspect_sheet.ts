import { checkInteger } from "../../src/core/describe.ts";
import { nameOfFile } from "../../src/core/files.ts";
import { isAseprite } from "../../src/render/art/aseprite_chunks.ts";
import { isAtlas } from "../../src/render/art/atlas_files.ts";
import { readSheetFile } from "../../src/render/art/load_sheet.ts";
import type { Bitmap } from "../../src/render/art/sheet.ts";
import type { Report } from "../../src/tools/command.ts";
import { counted } from "../sokoban/board.ts";

/** Whether a file is an Aseprite file or an atlas. A damaged one counts, so that its reader reports it. */
export function isSheetFile(fileName: string, bytes: Uint8Array): boolean {
  return /\.ase(prite)?$/i.test(fileName) || isAseprite(bytes) || isAtlas(bytes);
}

/** What `inspect` says of the sheet that was read from `url`, and the whole of one frame. */
export async function inspectSheet(
  url: URL,
  bytes: Uint8Array,
  frame = 0,
): Promise<{ readonly report: Report; readonly picture: Bitmap }> {
  const { kind, frames, tags, slices } = await readSheetFile(url, bytes);
  const { picture } =
    frames[checkInteger(`${nameOfFile(url)}: --frame`, frame, 0, frames.length - 1)];
  const animations = tags.map(({ name, frames, direction = "forward", plays = 0 }) => (
    { name, frames: frames.length, direction, plays }
  ));
  const json = {
    kind,
    frames: frames.length,
    animations,
    slices: slices.map(({ name }) => name),
    names: frames.flatMap(({ name }) => name ?? []),
  };
  const lines = [
    `${kind}: ${counted(frames.length, "frame")}`,
    `  frame ${frame}: ${picture.width} by ${picture.height} pixels`,
    ...animations.map(({ name, frames, direction, plays }) =>
      `  animation ${name}: ${counted(frames, "frame")}, ${direction}${
        plays ? `, plays ${plays}` : ""
      }`
    ),
    ...json.slices.map((name) => `  slice ${name}`),
    ...json.names.map((name, i) => `  ${i}. ${name}`),
  ];
  return { report: { json, text: lines.join("\n") }, picture };
}
