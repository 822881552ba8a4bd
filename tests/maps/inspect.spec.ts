import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { loadMap } from "@quadrille/core/maps";
import { filesOfMap } from "../../src/maps/files.ts";
import { decodePng } from "../../src/render/art/png_sheet.ts";
import { ROOT } from "../support/tools/dev_server.ts";
import { layer, png, tileset, tmx } from "../support/files/maps.ts";
import { deno, project } from "../support/tools/project.ts";

const CAVES = `${ROOT}docs/samples/caves.ldtk`;
const inspect = (...words: string[]) => deno(["run", "-A", "main.ts", "inspect", ...words], ROOT);

Deno.test("inspect describes every level, and refuses one that is not there", async () => {
  const { levels } = JSON.parse((await inspect(CAVES, "--json")).out);
  const { name, width, height, tileWidth, tileHeight, tiles, objects } = levels[1];
  assert.deepEqual([name, width, height, tileWidth, tileHeight, tiles, objects], [
    "Depths",
    4,
    3,
    8,
    8,
    5,
    1,
  ]);
  const { code, err } = await inspect(CAVES, "--level", "3");
  assert.equal(code, 1);
  assert.match(err, /caves.ldtk: --level must be a whole number from 1 to 2/);
  await assert.rejects(
    loadMap(pathToFileURL(CAVES), "Depth"),
    /Unknown level "Depth": use Entrance, Depths/,
  );
});

Deno.test("inspect draws image layers, offsets and cells that are not square, and names a missing file", async () => {
  const inner =
    `<imagelayer offsetx="2" offsety="1" repeatx="1" parallaxx="0.5"><image source="sky.png"/></imagelayer>` +
    layer("0,0,0,0,0,2", 'offsetx="-1"') + layer("1,1,1,1,1,1", 'visible="0"');
  const map = tmx(inner, '<tileset firstgid="1" source="set.tsx"/>', 'width="2" height="3"')
    .replace('tileheight="4"', 'tileheight="3"');
  await using dir = await project({
    "a.tmx": map,
    "set.tsx": tileset('<tileoffset x="0" y="1"/>'),
  });
  const path = (name: string) => `${dir.path}/${name}`;
  Deno.writeFileSync(path("tiles.png"), await png());
  assert.match(
    (await inspect(path("a.tmx"))).err,
    /a.tmx, layer \(line 3\): .*sky.png cannot be read/,
  );
  Deno.writeFileSync(path("sky.png"), await png(3, 2));
  const files = await filesOfMap(pathToFileURL(path("a.tmx")));
  assert.deepEqual(files.map(({ href }) => href.split("/").at(-1)), [
    "set.tsx",
    "tiles.png",
    "sky.png",
  ]);

  const { code, err } = await inspect(path("a.tmx"), "--png", path("out.png"));
  assert.equal(code, 0, err);
  const { width, height, data } = await decodePng(Deno.readFileSync(path("out.png")));
  const reds = Array.from(
    { length: height },
    (_, y) => Array.from({ length: width }, (_, x) => data[(y * width + x) * 4]).join(""),
  );
  const [none, sky, tile] = ["00000000", "12012012", "00045670"];
  assert.deepEqual(reds, [none, sky, sky, none, none, none, tile, tile, tile]);
});

Deno.test("a picture and an image layer wider than a texture are drawn whole", async () => {
  const inner = '<imagelayer><image source="sky.png"/></imagelayer>';
  await using dir = await project({ "a.tmx": tmx(inner, "", 'width="1100" height="1"') });
  const sky = await png(4400, 4);
  Deno.writeFileSync(dir.file("sky.png"), sky);
  const { code, err } = await inspect(dir.file("a.tmx"), "--png", dir.file("out.png"));
  assert.equal(code, 0, err);
  assert.deepEqual(await decodePng(Deno.readFileSync(dir.file("out.png"))), await decodePng(sky));
});

Deno.test("inspect gives an image's size, and says what it reads of a file that it does not", async () => {
  const { out } = await inspect(`${ROOT}docs/samples/meadow.png`, "--json");
  assert.deepEqual(JSON.parse(out), { kind: "PNG image", width: 32, height: 8 });
  const { err } = await inspect(`${ROOT}docs/samples/pixel.ttf`);
  assert.match(err, /pixel.ttf is not text. inspect reads a Tiled/);
});

Deno.test("inspect draws a sheet's frame, and refuses a flag that does not apply", async () => {
  await using dir = await project({});
  const knight = `${ROOT}docs/samples/knight.aseprite`;
  const { out } = await inspect(knight, "--frame", "1", "--png", dir.file("out.png"), "--json");
  assert.ok(JSON.parse(out).frames > 1);
  assert.ok((await decodePng(Deno.readFileSync(dir.file("out.png")))).data.some(Boolean));
  assert.match((await inspect(knight, "--level", "1")).err, /--level does not apply to .* a sheet/);
});
