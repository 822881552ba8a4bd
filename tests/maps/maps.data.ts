// Other people's maps, read where they lie, against their editors' own counts and pictures.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { loadMap } from "@quadrille/core/maps";
import { inspectMap } from "../../games/commands/inspect_map.ts";
import { decodePng } from "../../src/render/art/png_sheet.ts";
import { dataPath, dataTest } from "../support/files/shared_data.ts";

const folder = pathToFileURL(dataPath("maps/")), list = new URL("expected.json", folder);
const present = existsSync(list);

/**
 * The reference pictures were drawn without the maps' templates, and show a grey outline where
 * each instance's tile belongs. These are the pixels of both, which cannot be compared.
 */
async function templatePixels(path: string, width: number): Promise<Set<number>> {
  const url = new URL(path, folder), pixels = new Set<number>();
  for (const [, id] of Deno.readTextFileSync(url).matchAll(/<object id="(\d+)" template=/g)) {
    const { objects, cellSize } = await loadMap(url),
      object = objects.find((each) => each.id === +id)!;
    const [left, top, across, down] = [object.x, object.y, object.width, object.height]
      .map((cells) => Math.round(cells * cellSize));
    const mark = (x: number, y: number, w: number, h: number) => {
      for (let i = 0; i < w * h; i++) pixels.add((y + Math.floor(i / w)) * width + x + i % w);
    };
    mark(left, top, across, down);
    const sized = Deno.readTextFileSync(url).match(`<object id="${id}" [^>]*width=`);
    if (sized) mark(left, top + down - 1, across + 2, down + 3);
    else mark(left - 12, top + down - 12, 25, 25);
  }
  return pixels;
}

function inspect(path: string, level?: number) {
  const url = new URL(path, folder);
  return inspectMap(url, Deno.readFileSync(url), level);
}

// deno-lint-ignore no-explicit-any
const expected: Record<string, any> = present ? JSON.parse(Deno.readTextFileSync(list)) : {};
for (const [path, entry] of Object.entries(expected)) {
  Deno.test(`${path} gives its counts and pictures`, async () => {
    const wanted = entry.levels ?? [entry];
    for (const [i, { picture, ...counts }] of wanted.entries()) {
      const { report, draw } = await inspect(path, i + 1);
      const { levels } = report.json as { levels: Record<string, unknown>[] };
      assert.equal(levels.length, wanted.length);
      for (const key in counts) assert.equal(levels[i][key], counts[key], key);
      const ours = await draw();
      if (!picture) continue;
      const theirs = await decodePng(Deno.readFileSync(new URL(picture, folder)));
      assert.deepEqual([ours.width, ours.height], [theirs.width, theirs.height]);
      const skipped = await templatePixels(path, ours.width);
      let differing = 0;
      const apart = (at: number) => Math.abs(ours.data[at] - theirs.data[at]) > 3;
      for (let at = 0; at < ours.data.length; at += 4) {
        if (skipped.has(at / 4)) continue;
        if (apart(at) || apart(at + 1) || apart(at + 2)) differing++;
      }
      const share = differing / (ours.width * ours.height);
      const message = `${differing} pixels differ: ${(share * 100).toFixed(3)}%`;
      if (differing > 0) console.log(message);
      assert.ok(share <= (0.001), message);
    }
  });
}

dataTest("an isometric map is refused by name", async () => {
  await assert.rejects(
    inspect("tiled/isometric_grass_and_water.tmx"),
    /orientation is "isometric"/,
  );
});

dataTest("a template's instance is drawn as the plain object beside it is", async () => {
  const { data } = await (await inspect("rs-tiled/tiled_object_template.tmx")).draw();
  for (let row = 0; row < 32 * 96 * 4; row += 96 * 4) {
    assert.deepEqual(data.subarray(row + 128, row + 256), data.subarray(row, row + 128));
  }
});

dataTest("a map that is newer than the references is read", async () => {
  const { objects } = await loadMap(new URL("rs-tiled/tiled_object_list_property.tmx", folder));
  assert.deepEqual(objects[0].properties, { "list property": [4, 3, true] });
});
