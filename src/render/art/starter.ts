import { channels } from "../style.ts";
import type { Bitmap } from "./sheet.ts";

const PALETTE: Readonly<Record<string, number>> = {
  "#": 0xffffff,
  k: 0x14152b,
  b: 0x41a6f6,
  y: 0xffd45e,
  o: 0xe8912d,
  g: 0x8b94b8,
  d: 0x59618a,
};

/** Each is square. The white ones take any tint. */
const DRAWINGS = {
  square: "#",
  disc: `
    ..####..
    .######.
    ########
    ########
    ########
    ########
    .######.
    ..####..`,
  hero: `
    ..bbbb..
    .bbbbbb.
    bb#kb#kb
    bb#kb#kb
    bbbbbbbb
    bbbbbbbb
    .bbbbbb.
    .bb..bb.`,
  coin: `
    ..yyyy..
    .y#yyyo.
    y#yooyyo
    y#yooyyo
    yyyooyyo
    yyyooyyo
    .yyyyyo.
    ..oooo..`,
  wall: `
    gggkgggg
    dddkgddd
    dddkgddd
    kkkkkkkk
    gggggggk
    gddddddk
    gddddddk
    kkkkkkkk`,
};

function bitmapOf(drawing: string): Bitmap {
  const letters = drawing.match(/\S/g)!, side = Math.sqrt(letters.length);
  const bytes = letters.flatMap((letter) =>
    letter === "." ? [0, 0, 0, 0] : [...channels(PALETTE[letter]), 255]
  );
  return { width: side, height: side, data: Uint8Array.from(bytes) };
}

/** The sprites that every game has, so that a new one needs no art, nor the reader of text sheets. */
export function starterSheet(): Record<string, Bitmap> {
  return Object.fromEntries(Object.entries(DRAWINGS).map(([name, it]) => [name, bitmapOf(it)]));
}
