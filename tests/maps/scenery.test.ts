import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { drawMaps, type MapLevel, type PlaceOptions } from "@quadrille/core/maps";
import { withoutExif } from "../../src/maps/image_header.ts";
import { ase } from "../support/render/art.ts";
import {
  layer,
  ldtk,
  ldtkLayer,
  ldtkLevel,
  levels,
  read,
  tileset,
  tmx,
} from "../support/files/maps.ts";

const SET = tileset(`<tile id="0" type="tree">
    <properties><property name="hard" type="bool" value="true"/></properties>
    <objectgroup><object y="3" width="1" height="1"/><object x="2" width="2" height="1"/></objectgroup>
  </tile>
  <tile id="1"><objectgroup><object><polygon points="0,4 4,0 4,4"/></object></objectgroup></tile>`);

async function yard(objects: string) {
  const inner = `<objectgroup name="Things">${objects}</objectgroup>`;
  return (await levels({ yard: tmx(inner, SET, 'width="8" height="8"') }))[0];
}

function bodies(level: MapLevel, options: PlaceOptions) {
  const world = new q.World({ field: level.field });
  return [...level.place(world, options)].filter(([, entity]) => world.has(entity, q.Body)).map(
    ([id, entity]) => {
      const { x, y } = world.get(entity, q.Position), body = world.get(entity, q.Body);
      return [id, x, y, body.width, body.height, ...body.oneWay ? ["one way"] : []].join(" ");
    },
  );
}

const tree = (gid: number, more = "") =>
  `<object id="1" gid="${gid}" x="4" y="20" width="8" height="16" ${more}/>`;

Deno.test("a tile object's rectangles block, scaled and flipped with it", async () => {
  const shapes = async (gid: number) => bodies(await yard(tree(gid)), { solid: { shapes: true } });
  assert.deepEqual(await shapes(1), ["1 1 4 0.5 1", "1#2 2 1 1 1"]);
  assert.deepEqual(await shapes(1 + 2 ** 31), ["1 2.5 4 0.5 1", "1#2 1 1 1 1"]);
  assert.deepEqual(await shapes(1 + 2 ** 30), ["1 1 1 0.5 1", "1#2 2 4 1 1"]);
  assert.deepEqual(await shapes(3), []);
  await assert.rejects(shapes(2), /object 1: a polygon cannot be solid/);
  const turned = await yard(tree(1, 'rotation="30"'));
  assert.throws(() => bodies(turned, { solid: { shapes: true } }), /object 1: a turned rectangle/);
});

Deno.test("objects are solid by class and property, unless the game spawns them", async () => {
  const level = await yard(
    tree(1, 'type="oak"') + '<object id="2" type="gem" width="4" height="4"/>',
  );
  for (const solid of [{ class: "tree" }, { class: "oak" }, { property: "hard" }]) {
    assert.deepEqual(bodies(level, { solid }), ["1 1 1 2 4"]);
  }
  assert.deepEqual(bodies(level, { oneWay: { class: "gem" } }), ["2 0 0 1 1 one way"]);
  assert.deepEqual(bodies(level, { solid: "Things", objects: { gem: [] } }), ["1 1 1 2 4"]);
  assert.deepEqual(bodies(level, { solid: ["Things", { shapes: true }] }), [
    "2 0 0 1 1",
    "1 1 4 0.5 1",
    "1#2 2 1 1 1",
  ]);
});

Deno.test("spawned decor is drawn where the decor was, and keeps its bodies", async () => {
  const level = await yard(tree(1)), world = new q.World({ field: level.field });
  const entity = level.place(world, { solid: { shapes: true }, spawnDecor: true }).get(1)!;
  const { x, y } = world.get(entity, q.Position), sprite = world.get(entity, q.Sprite);
  assert.deepEqual([x + sprite.offsetX, y + sprite.offsetY, sprite.width, sprite.height], [
    1,
    1,
    2,
    4,
  ]);
  assert.deepEqual([world.count(q.Body), world.count(q.Sprite), level.looks(world)], [2, 1, []]);
});

Deno.test("text shows walls, and a wall goes when all its planes are emptied", async () => {
  const at = (x: number) => ({ px: [x, 0], src: [0, 0] });
  const grid = ldtkLayer("Cave", "IntGrid", {
    intGridCsv: [1, 0, 0, 1],
    autoLayerTiles: [at(0), at(0), at(4)],
  });
  const [level] = await levels({ cave: ldtk({ levels: [ldtkLevel("Cave", [grid])] }) });
  const run = q.simulate(q.defineGame({
    name: "cave",
    field: level.field,
    tiles: drawMaps(level),
    setup: (world) => void level.place(world, { solid: "Cave" }),
    systems: [],
  }));
  assert.equal(run.text(), "#s\n.#");
  for (const plane of level.layers[0].planes) {
    q.tileLayers(run.world).get(plane).put({ x: 0, y: 0 }, 0);
  }
  assert.equal(run.text(), ".s\n.#");
  assert.throws(() => drawMaps([level] as never), /drawMaps\(\.\.\.levels\)/);
  assert.throws(() => drawMaps(Promise.resolve(level) as never), /await/);
});

const bytes = (text: string) =>
  Uint8Array.from(text.padEnd(40, "\0"), (sign) => sign.charCodeAt(0));
const JPEG = "\xff\xd8\xff\xe1\0\x08Exif\0\0\xff\xc2\0\x0b\x08\0\x03\x01\x02";

Deno.test("an image's size comes from its header, whatever the map says", async () => {
  const bmp = "BM".padEnd(14, "\0");
  const headers = [
    JPEG,
    "GIF89a\x02\x01\x03\0",
    `${bmp}\x28\0\0\0\x02\x01\0\0\xfd\xff\xff\xff`,
    `${bmp}\x0c\0\0\0\x02\x01\x03\0`,
    "RIFF\x20\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x01\x01\0\x02\0\0",
    "\0\0\0\0\xe0\xa5\x01\0\x02\x01\x03\0",
  ];
  const sky = (size: string, file: string) =>
    read({ m: tmx(`<imagelayer><image source="sky" ${size}/></imagelayer>`), sky: bytes(file) });
  for (const header of headers) {
    for (const size of ["", 'width="9" height="9"']) {
      const [image] = (await sky(size, header)).levels[0].layers;
      assert.deepEqual(image.kind === "image" && [image.width, image.height], [258, 3]);
    }
  }
  await assert.rejects(sky("", "\xff\xd8\xff\xda"), /sky is damaged/);
  await assert.rejects(sky("", "<svg/>"), /sky is not a PNG, Aseprite, JPEG/);
  assert.deepEqual(withoutExif(bytes(JPEG)), bytes(JPEG.replace("Exif", "\0xif")));
});

Deno.test("an Aseprite file is a tileset in both editors, with its layers merged", async () => {
  const flat = (color: number[], count: number) => Array(count).fill(color).flat();
  const [RED, BLUE] = [[255, 0, 0, 255], [0, 0, 255, 255]];
  const art = ase.file({ width: 16, height: 8 }, [
    ...[ase.layer(), ase.layer()],
    ase.cel(flat(RED, 128), { width: 16, height: 8 }),
    ase.cel(flat(BLUE, 16), { layer: 1, x: 4, width: 4, height: 4 }),
  ], []);
  const floor = ldtkLayer("Floor", "Tiles", { gridTiles: [{ px: [0, 0], src: [4, 0] }] });
  const project = JSON.stringify(ldtk({ levels: [ldtkLevel("Hall", [floor])] }));
  for (const map of [tmx(layer("1,2,0,0")), project]) {
    const [level] = await levels({ m: map.replace("tiles.png", "a.aseprite"), "a.aseprite": art });
    const sheet = await level.sheet();
    const pixels = [1, 2, 8].map((number) => [...sheet[level.tiles.get(number)!.sprite].data]);
    assert.deepEqual(pixels, [RED, BLUE, RED].map((color) => flat(color, 16)));
  }
  const broken = { m: tmx(layer("1,2,0,0")), "tiles.png": art.subarray(0, 200) };
  await assert.rejects(async () => await (await levels(broken))[0].sheet(), /tiles.png/);
});

Deno.test("Tiled's automapping tileset is refused only where a tile uses it", async () => {
  for (const source of [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"]) {
    const sets = `${tileset()}<tileset firstgid="9" source="${source}"/>`;
    assert.equal((await read({ m: tmx(layer("1,8,0,0"), sets) })).tiles.size, 8);
    await assert.rejects(read({ m: tmx(layer("1,9,0,0"), sets) }), /cell 1, 0: .* automapping/);
  }
});
