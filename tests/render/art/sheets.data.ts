import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { loadSheet } from "@quadrille/core";
import { inspectSheet, isSheetFile } from "../../../games/commands/inspect_sheet.ts";
import { decodePng } from "../../../src/render/art/png_sheet.ts";
import type { Bitmap } from "../../../src/render/art/sheet.ts";
import { dataPath, dataTest, readData } from "../../support/files/shared_data.ts";

const urlOf = (name: string) => pathToFileURL(dataPath(`maps/aseprite/${name}`));
const read = (name: string) => readData(`maps/aseprite/${name}`);
const inspect = (name: string, frame = 0) => inspectSheet(urlOf(name), read(name), frame);

/** Every pixel counts, but for the colour of one that is clear. */
function assertSame(actual: Bitmap, expected: Bitmap, name: string) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height], name);
  const wrong = expected.data.filter((byte, i) =>
    (i % 4 === 3 || expected.data[i | 3] > 0) && Math.abs(byte - actual.data[i]) > 1
  );
  assert.equal(wrong.length, 0, name);
}

dataTest("each Aseprite file gives the pictures that Aseprite exported", async () => {
  const names = [...Deno.readDirSync(dataPath("maps/aseprite"))].map(({ name }) => name);
  const pictures = names.filter((name) => name.endsWith(".png") && name !== "beetle.png");
  assert.equal(pictures.length, 14);
  for (const name of pictures) {
    const [, stem, number = "1"] = name.match(/^(.*?)(?:_(\d\d))?\.png$/)!;
    const { picture } = await inspect(`${stem}.aseprite`, +number - 1);
    assertSame(picture, await decodePng(read(name)), name);
  }
  for (const name of names) assert.equal(isSheetFile("x", read(name)), !name.endsWith(".png"));
});

dataTest("an Aseprite file and its exported atlas agree", async () => {
  for (let frame = 0; frame < 3; frame++) {
    const [own, atlas] = [
      await inspect("beetle.aseprite", frame),
      await inspect("beetle.json", frame),
    ];
    assertSame(own.picture, atlas.picture, `frame ${frame}`);
  }
  for (const name of ["beetle.aseprite", "beetle.json"]) {
    const sheet = await loadSheet(urlOf(name));
    assert.deepEqual(sheet.clip("Loop"), {
      name: "beetle/Loop",
      durations: [500, 500, 500],
      direction: "pingpong",
      plays: 0,
    });
    assert.equal(sheet.clip("Animation 2").direction, "reverse");
  }
});
