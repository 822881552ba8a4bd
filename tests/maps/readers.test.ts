import assert from "node:assert/strict";
import * as fc from "fast-check";
import { isMap } from "../../src/maps/files.ts";
import type { MapFile, ObjectLayerInfo, TileLayerInfo } from "../../src/maps/map.ts";
import {
  base64,
  type Files,
  layer,
  ldtk,
  ldtkLayer,
  ldtkLevel,
  levels,
  packed,
  packedLayer,
  png,
  read,
  tileset,
  tmx,
  zstd,
} from "../support/files/maps.ts";

const CELLS = [1, 0, 0x8000_0002, 8], BYTES = new Uint8Array(Uint32Array.from(CELLS).buffer);
const tilesOf = (file: MapFile, i = 0) => file.levels[0].layers[i] as TileLayerInfo;
const planesOf = (file: MapFile) => tilesOf(file).planes.map(([{ cells }]) => [...cells]);
const SET = { firstgid: 1, name: "set", tilewidth: 4, tileheight: 4, image: "tiles.png" };
const tmj = (layers: object[], set: object = SET) => (
  { width: 2, height: 2, tilewidth: 4, tileheight: 4, tilesets: [set], layers }
);

Deno.test("every encoding of a layer gives the same cells", async () => {
  for (
    const map of [
      tmx(layer(CELLS.join(",\r\n"))),
      tmx(
        `<layer><data>\n<tile gid="1"/><tile/>\n<tile gid='2147483650' /><tile gid="8"></tile></data></layer>`,
      ),
      tmx(packedLayer("", base64(BYTES))),
      tmx(packedLayer("gzip", await packed(BYTES, "gzip"))),
      tmx(packedLayer("zlib", await packed(BYTES, "deflate"))),
      tmx(packedLayer("zstd", zstd(BYTES))),
      tmj([{ type: "tilelayer", data: CELLS }]),
      tmj([{ type: "tilelayer", encoding: "base64", compression: "zstd", data: zstd(BYTES) }]),
    ]
  ) assert.deepEqual(planesOf(await read({ map })), [CELLS]);
});

Deno.test("an infinite map is the chunks that hold tiles, and its objects move with them", async () => {
  const chunk = (x: number, cells: string) =>
    `<chunk x="${x}" y="0" width="2" height="1">${cells}</chunk>`;
  const inner = layer(chunk(-2, "0,3") + chunk(16, "1,0") + chunk(64, "0,0")) +
    `<objectgroup><object x="0" y="4"/></objectgroup>`;
  const [level] = await levels({ map: tmx(inner, tileset(), 'infinite="1"') });
  assert.deepEqual([level.field, level.origin], [{ width: 48, height: 16 }, { x: -16, y: 0 }]);
  assert.deepEqual([level.objects[0].x, level.objects[0].y], [16, 1]);
});

Deno.test("a layer takes its share of its groups' opacity, tint, offset, parallax and hiding", async () => {
  const style = 'opacity="0.5" offsetx="3" parallaxy="0.5"';
  const map = tmx(
    `<group name="G" ${style} tintcolor="#33ff8000" visible="0">${
      layer("1,1,1,1", `${style} tintcolor="#80ff00"`)
    }</group>`,
  );
  const { opacity, tint, offset, parallax, visible, groups } = tilesOf(await read({ map }));
  assert.deepEqual(
    [opacity, tint, offset, parallax, visible, groups],
    [0.05, 0x808000, { x: 6, y: 0 }, { x: 1, y: 0.25 }, false, ["G"]],
  );
});

Deno.test("tiles are cut by margin, spacing and sub-rectangle, and lose their colour key", async () => {
  const sets =
    `<tileset firstgid="1" name="gaps" tilewidth="3" tileheight="3" margin="1" spacing="2">
      <image source="art\\a #1.png" trans="060100"/></tileset>
    <tileset firstgid="20" name="loose" tilewidth="4" tileheight="4">
      <tile id="5" x="2" y="3" width="5" height="2"><image format="png"><data encoding="base64">${
      base64(await png())
    }</data></image></tile></tileset>`;
  const [level] = await levels({ map: tmx("", sets), "art/a #1.png": await png() });
  const sheet = await level.sheet();
  assert.deepEqual(Object.keys(sheet), ["gaps:0", "gaps:1", "gaps:2", "loose:5"]);
  assert.deepEqual([...sheet["gaps:1"].data.subarray(0, 8)], [0, 0, 0, 0, 7, 1, 0, 255]);
  const { width, height, data } = sheet[level.tiles.get(25)!.sprite];
  assert.deepEqual([width, height, data[0], data[1]], [5, 2, 2, 3]);
});

Deno.test("properties are typed, in XML and in old and new JSON", async () => {
  const xml = tmx(`<properties><property name="n" type="int" value="-3"/>
    <property name="f" type="float" value="1.5"/><property name="b" type="bool" value="false"/>
    <property name="c" type="color" value="#ff102030"/><property name="o" type="object" value="0"/>
    <property name="s">two\nlines</property><property name="__proto__" value="7"/>
    <property name="k" type="class"><properties><property name="x" type="int" value="1"/></properties></property>
    <property name="l" type="list"><item type="int" value="4"/></property></properties>`);
  assert.equal(
    JSON.stringify((await read({ xml })).levels[0].properties),
    '{"n":-3,"f":1.5,"b":false,"c":1056816,"o":null,"s":"two\\nlines","__proto__":"7","k":{"x":1},"l":[4]}',
  );
  const set = { ...SET, tiles: { 1: { type: "ice" } }, tileproperties: { 1: { grip: 0.5 } } };
  const old = await read({
    map: { ...tmj([], set), properties: { c: "#102030" }, propertytypes: { c: "color" } },
  });
  assert.deepEqual(old.levels[0].properties, { c: 0x102030 });
  assert.deepEqual([old.tiles.get(2)!.classes, old.tiles.get(2)!.properties], [["ice"], {
    grip: 0.5,
  }]);
});

const TEMPLATED: Files = {
  "maps/a.tmx": tmx(
    `<objectgroup name="O"><object id="1" template="../kit/coin.tj" x="8" y="8" width="8">
      <properties><property name="worth" type="int" value="5"/></properties></object>
      <object id="2" class="path" x="4" y="12"><polygon points="0,0 -4,2 4,0"/></object>
    </objectgroup>${layer("0,0,0,0")}`,
    "",
  ),
  "kit/coin.tj": {
    type: "template",
    tileset: { firstgid: 5, source: "set.tsx" },
    object: {
      gid: 0x8000_0006,
      width: 4,
      height: 4,
      properties: [{ name: "worth", type: "int", value: 1 }, { name: "gold", value: "yes" }],
    },
  },
  "kit/set.tsx": tileset(
    `<tile id="1" class="coin"><properties><property name="round" type="bool" value="true"/></properties>
      <animation><frame tileid="1" duration="100"/></animation>
      <objectgroup><object width="2" height="2"/></objectgroup></tile>`,
    'objectalignment="center"',
  ).replace("tiles.png", "../tiles.png"),
};

Deno.test("an object inherits from its template and its tile, across formats and folders", async () => {
  const file = await read(TEMPLATED),
    [coin, path] = (file.levels[0].layers[0] as ObjectLayerInfo).objects;
  assert.deepEqual([coin.class, coin.x, coin.y, coin.width, coin.height], ["coin", 4, 6, 8, 4]);
  assert.deepEqual(coin.properties, { round: true, worth: 5, gold: "yes" });
  assert.equal(file.tiles.get(coin.tile!.cell - 0x8000_0000)!.id, 1);
  assert.deepEqual([path.class, path.shape, path.x, path.width], ["path", "polygon", 0, 8]);
});

const field = (__identifier: string, __type: string, __value: unknown) => ({
  __identifier,
  __type,
  __value,
});
const PROJECT: Files = {
  "w.ldtk": ldtk({
    levels: [],
    worlds: [
      { identifier: "Up", levels: [ldtkLevel("A", null, { externalRelPath: "w/A.ldtkl" })] },
      { identifier: "Down", levels: [ldtkLevel("B", [])] },
    ],
  }),
  "w/A.ldtkl": ldtkLevel("A", [
    ldtkLayer("Things", "Entities", {
      entityInstances: [{
        __identifier: "Door",
        __pivot: [0.5, 1],
        px: [4, 8],
        width: 4,
        height: 8,
        fieldInstances: [
          field("to", "EntityRef", { entityIid: "b" }),
          field("way", "Array<Point>", [{ cx: 1, cy: 0 }, null]),
          field("hue", "Color", "#FF0000"),
        ],
      }],
    }),
    ldtkLayer("Ground", "IntGrid", {
      intGridCsv: [0, 1, 2, 0],
      autoLayerTiles: [
        { px: [4, 0], src: [0, 0] },
        { px: [4, 0], src: [4, 0], f: 1 },
        { px: [1, 0], src: [0, 0], a: 0.5 },
      ],
    }),
  ]),
};

Deno.test("LDtk's worlds, level files, stacked tiles and fields are read", async () => {
  const file = await read(PROJECT);
  assert.deepEqual(file.levels.map(({ world, name }) => world + name), ["UpA", "DownB"]);
  assert.deepEqual(planesOf(file), [[0, 1, 0, 0], [0, 0x8000_0002, 0, 0], [9, 0, 0, 0]]);
  assert.deepEqual([file.tiles.get(9)!.area.x, file.tiles.get(9)!.picture.opacity], [1, 0.5]);
  assert.deepEqual([file.tiles.get(2)!.classes, file.tiles.get(2)!.properties], [["Ice"], {
    data: "cold",
  }]);
  assert.deepEqual([...tilesOf(file).values!.cells], [0, 1, 2, 0]);
  const [door] = (file.levels[0].layers[1] as ObjectLayerInfo).objects;
  assert.deepEqual([door.x, door.y], [2, 0]);
  assert.deepEqual(door.properties, { to: "b", way: [{ x: 1, y: 0 }, null], hue: 0xff0000 });
});

Deno.test("bad and unsupported input names the file, the place and the cause", async () => {
  const bomb = await packed(new Uint8Array(1e6), "deflate");
  const stack = Array(33).fill({ px: [0, 0], src: [0, 0] });
  const cases: [Files[string], RegExp, Files?][] = [
    ...["isometric", "staggered", "hexagonal", "oblique"].map((kind): [string, RegExp] => [
      tmx("").replace("orthogonal", kind),
      RegExp(`orientation is "${kind}"`),
    ]),
    [
      tmx(layer("1,1,1,1", 'name="L" mode="multiply"')),
      /layer "L" \(line 4\): the blend mode "multiply"/,
    ],
    [
      tmx("", '<tileset firstgid="1" source="x.tsx"/>'),
      /tileset "x.tsx" \(line 2\): \/x.tsx cannot be read/,
    ],
    [tmx("").replace("tiles.png", "gone.png"), /tileset "set" .*gone.png cannot be read/],
    [tmx("").replace("tiles.png", "C:/art/a.png"), /"C:\/art\/a.png" is not a path from/],
    [tmx(layer("1,1,1")), /layer "L".*it has 3 cells, where its size needs 4/],
    [tmx(layer("1,x,1,1")), /cell 2 must be a tile's number, not "x"/],
    [tmx(layer("1,1,1,9")), /cell 1, 1: tile 9 is in no tileset/],
    [tmx(layer("1,1,1,1", 'opacity="0,5"')), /opacity must be a number from 0 to 1, not "0,5"/],
    [tmx(packedLayer("lzma", "")), /compression must be .* not "lzma"/],
    [tmx(packedLayer("zlib", bomb)), /unpacks to more than the 16 bytes/],
    [
      tmx(packedLayer("zstd", base64([0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 1, 0, 0]))),
      /unpacks to more/,
    ],
    [tmx("", "", 'width="99999" height="1"'), /width must be a whole number from 1 to 16384/],
    [tmx(layer(""), "", 'width="9000" height="9000"'), /too many cells/],
    [tmx("<objectgroup/>".repeat(121)), /too many layers: the most is 120/],
    [tmx("&amp;".repeat(400_001)), /too many XML attributes and escapes/],
    [`[${"[],".repeat(1e6)}0]`, /too many lists and objects/],
    [tmx("<group>".repeat(200)), /nests too deep/],
    [tmx("").slice(0, -3), /is not well-formed XML/],
    ['{"layers": [', /is not valid JSON/],
    [tileset(), /is a Tiled tileset: open a map/],
    [tmx('<objectgroup><object template="t.tx"/></objectgroup>'), /templates nest too deep/, {
      "t.tx": '<template><object template="t.tx"/></template>',
    }],
    [
      ldtk({ levels: [ldtkLevel("A", null, { externalRelPath: "A.ldtkl" })] }),
      /level "A": \/A.ldtkl cannot/,
    ],
    [
      ldtk({ levels: [ldtkLevel("A", [ldtkLayer("T", "Tiles", { gridTiles: stack })])] }),
      /layer "T", tile 33: too many/,
    ],
  ];
  for (const [map, cause, others] of cases) {
    await assert.rejects(read({ map, ...others }), ({ message }: Error) => {
      assert.match(message, /^\/(map|t\.tx)\b/);
      assert.match(message, cause);
      return true;
    });
  }
  const [level] = await levels({
    map: tmx("").replace('"tiles.png"', '"a.jpg" width="8" height="8"'),
    "a.jpg": Uint8Array.of(0xff, 0xd8, 0xff),
  });
  await assert.rejects(
    async () => await level.sheet(),
    /a.jpg cannot be drawn: it is a JPEG image/,
  );
});

Deno.test("a map is told from other JSON and XML by its content", () => {
  const is = (text: string) => isMap("a.json", new TextEncoder().encode(text));
  const texts = [
    tmx(""),
    JSON.stringify(tmj([])),
    JSON.stringify(ldtk({})),
    JSON.stringify(SET),
    "<map/>",
  ];
  assert.deepEqual(texts.map(is), [true, true, true, false, false]);
});

/** Raise it for a longer search. */
const RUNS = 400;

Deno.test("a damaged file is read, or refused with its name", async () => {
  const samples: Files[] = [TEMPLATED, PROJECT, {
    map: tmx(
      packedLayer("zstd", zstd(BYTES)) + packedLayer("zlib", await packed(BYTES, "deflate")),
    ),
  }, {
    map: tmj([{ type: "group", layers: [{ type: "tilelayer", data: CELLS }] }], {
      ...SET,
      tiles: { 1: {} },
    }),
  }];
  const words = [
    "",
    "null",
    "[]",
    "{}",
    "[null]",
    "-1",
    "0",
    "1e99",
    "0.5",
    "true",
    '"x"',
    "constructor",
    "data",
    "object",
    "layers",
    "properties",
    "tile",
    "<",
    "AAAA",
  ];
  let refused = 0;
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(...words)), {
    minLength: 1,
    maxLength: 2,
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), fc.nat(), edits, async (files, which, edits) => {
      const [name, file] = Object.entries(files)[which % Object.keys(files).length];
      const parts = (typeof file === "string" ? file : JSON.stringify(file))
        .split(/((?<=:)(?:\[[^[\]]*\]|\{[^{}]*\}|"[^"]*")|[\w.]{1,16})/);
      for (const [at, word] of edits) parts[at % (parts.length - 1) | 1] = word;
      await levels({ ...files, [name]: parts.join("") }).catch((error) => {
        refused++;
        assert.match(error.message, /^\/[\w/.]+[ ,:]/, error.stack);
      });
    }),
    { seed: 15, numRuns: RUNS },
  );
  assert.ok(refused > RUNS / 4 && refused < RUNS);
});

Deno.test("a tile's number that a layer would take for a flip is refused", async () => {
  const mapFrom = (firstgid: number) =>
    tmj([{ type: "tilelayer", data: [firstgid, 0, 0, 0] }], { ...SET, firstgid });
  assert.deepEqual(planesOf(await read({ map: mapFrom(2 ** 24 - 8) })), [[2 ** 24 - 8, 0, 0, 0]]);
  await assert.rejects(
    read({ map: mapFrom(2 ** 24 - 7) }),
    /tile 7 of "set" has the number 16777216/,
  );
});
