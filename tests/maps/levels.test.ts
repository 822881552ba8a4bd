import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { drawMaps, type MapLevel, type PlaceOptions } from "@quadrille/core/maps";
import {
  layer,
  ldtk,
  ldtkLayer,
  ldtkLevel,
  levels,
  png,
  tileset,
  tmx,
} from "../support/files/maps.ts";

const SET = tileset(`<tile id="0" type="wall"/><tile id="1" type="ledge"/>
  <tile id="2"><properties><property name="hard" type="bool" value="true"/></properties></tile>
  <tile id="3"><objectgroup><object width="1" height="4"/></objectgroup></tile>
  <tile id="4"><objectgroup><object><polygon points="0,4 4,0 4,4"/></object></objectgroup></tile>
  <tile id="5" type="coin"/>`);

function placed(level: MapLevel, options?: PlaceOptions) {
  const world = new q.World({ field: level.field });
  return { world, entities: level.place(world, options) };
}

/** Each half cell of the first row: # where it is solid. */
function solidRow(level: MapLevel, options: PlaceOptions) {
  const { world } = placed(level, options);
  const marks = Array.from(
    { length: level.field.width * 2 },
    (_, i) => q.solidAt(world, { x: (i >> 1) + (i & 1 ? 0.9 : 0.1), y: 0.5 }) ? "#" : ".",
  );
  return marks.join("");
}

Deno.test("tiles are solid by layer, group, class, property or their rectangles", async () => {
  const inner = `<group name="All">${layer("1,2,3,4,2147483652,0", 'name="Walls"')}</group>`;
  const [level] = await levels({ row: tmx(inner, SET, 'width="6" height="1"') });
  assert.equal(solidRow(level, {}), "............");
  assert.equal(solidRow(level, { solid: "Walls" }), "##########..");
  assert.equal(solidRow(level, { solid: "All", oneWay: { class: "ledge" } }), "##..######..");
  assert.equal(
    solidRow(level, { solid: [{ class: "wall" }, { property: "hard" }] }),
    "##..##......",
  );
  assert.equal(solidRow(level, { solid: { shapes: true } }), "......#..#..");
  assert.equal(solidRow(level, { solid: ["Walls", { shapes: true }] }), "#######..#..");
  assert.throws(
    () => placed(level, { solid: "Wals" }),
    /^Error: \/row: Unknown layer "Wals".*Walls/,
  );
  assert.throws(() => placed(level, { solid: { class: "wal" } }), /Unknown tile class "wal"/);
  assert.throws(() => placed(level, { objects: { coinn: [] } }), /Unknown object class "coinn"/);
});

Deno.test("a large tile's rectangles follow its picture and its flips", async () => {
  const set =
    `<tileset firstgid="1" name="wide" tilewidth="8" tileheight="8"><image source="tiles.png"/>
    <tile id="0"><objectgroup><object y="4" width="2" height="4"/></objectgroup></tile></tileset>`;
  const [level] = await levels({
    wide: tmx(layer("1,0,2147483649,0"), set, 'width="4" height="1"'),
  });
  assert.equal(solidRow(level, { solid: { shapes: true } }), "#......#");
});

Deno.test("slopes are reported, and refused where they would collide", async () => {
  const inner = layer("0,5,0,0") +
    '<objectgroup name="Hills"><object id="3"><polygon points="0,4 4,0 4,4"/></object></objectgroup>';
  const [level] = await levels({ hill: tmx(inner, SET) });
  assert.match(level.warnings[0], /polygon/);
  assert.throws(
    () => placed(level, { solid: { shapes: true } }),
    /cell 1, 0: tile 4 .* polygon, and slopes/,
  );
  assert.throws(() => placed(level, { solid: "Hills" }), /object 3: a polygon cannot be solid/);
});

Deno.test("an int grid is solid by its values, and not by the tiles that dress it", async () => {
  const grid = ldtkLayer("Ground", "IntGrid", {
    intGridCsv: [2, 0, 1, 1],
    autoLayerTiles: [{ px: [4, 0], src: [4, 0] }],
  });
  const [level] = await levels({ w: ldtk({ levels: [ldtkLevel("A", [grid])] }) });
  assert.equal(solidRow(level, { solid: "Ground", objects: { Boss: [] } }), "##..");
  assert.equal(solidRow(level, { solid: { value: "rock" } }), "....");
  assert.equal(solidRow(level, { solid: { value: 2 } }), "##..");
  assert.equal(solidRow(level, { solid: { class: "Ice" } }), "..##");
  assert.equal(q.tileLayers(placed(level).world).get("Ground").at({ x: 0, y: 0 }), 2);
});

const THINGS = `<objectgroup name="Things" offsetx="4">
    <object id="1" gid="2147483654" x="0" y="4"/>
    <object id="2" name="start" x="0" y="4"><point/></object>
    <object id="3" gid="1" x="0" y="4" width="8" height="4" rotation="90"/>
  </objectgroup><objectgroup name="Blocks"><object id="4" x="2" y="6" width="6" height="2"/></objectgroup>`;

Deno.test("objects become entities by class or name, and the other tile objects stay as decor", async () => {
  const [level] = await levels({ things: tmx(THINGS, SET) });
  const { world, entities } = placed(level, {
    solid: "Blocks",
    objects: { coin: [q.Body()], start: ({ x }) => [q.Position.at(x, 0), q.Sprite("square")] },
  });
  assert.deepEqual([...entities.keys()], [1, 2, 4]);
  const [coin, start, block] = entities.values(),
    { name, flipX, layer } = world.get(coin, q.Sprite);
  assert.deepEqual([name, flipX, layer], [level.tiles.get(6)!.sprite, true, -1]);
  assert.deepEqual([coin, start, block].map((each) => world.get(each, q.Position)), [
    { x: 1, y: 0 },
    { x: 1, y: 0 },
    { x: 0.5, y: 1.5 },
  ]);
  assert.equal(world.get(block, q.Body).width, 1.5);
  const decor = level.looks(world).flatMap((look) => "decor" in look ? look.decor : []);
  assert.deepEqual(decor.map(({ tile }) => tile), [1]);
  // A quarter turn about its bottom left corner stands it under that corner.
  const { x, y, width, height } = level.objects[2];
  assert.deepEqual([x + width / 2, y + height / 2], [1.5, 2]);
});

Deno.test("maps with the same names keep their own sprites, and share those that are the same", async () => {
  const map = tmx(layer("1,1,1,1")).replace('"set"', '"twin"'), art = await png();
  const [[a], [b], [c]] = [
    await levels({ "a/level.tmx": map, "a/tiles.png": art }),
    await levels({ "b/level.tmx": map, "b/tiles.png": art }),
    await levels({ "a/other.tmx": map, "a/tiles.png": art }),
  ];
  assert.deepEqual([a, b, c].map(({ name, tiles }) => `${name} ${tiles.get(1)!.sprite}`), [
    "level twin:0",
    "level twin:0#2",
    "other twin:0",
  ]);
  assert.equal(placed(a).world.hash(), placed(b).world.hash());
});

Deno.test("a change of level survives a seek, and a save reopens once the map is edited", async () => {
  const build = async (cells: string) => {
    const [first] = await levels({ "one.tmx": tmx(layer("1,1,1,1", 'name="Rock"'), SET) });
    const [second] = await levels({ "two.tmx": tmx(layer(cells) + THINGS, SET) });
    const game = q.defineGame({
      name: "two-levels",
      field: first.field,
      sprites: [first.sheet, second.sheet],
      tiles: drawMaps(first, second),
      setup: (world) => void first.place(world, { solid: "Rock" }),
      systems: [(world) => {
        if (world.tick >= 3 && first.isPlaced(world)) {
          second.place(world, { solid: "L", objects: { coin: [] } });
        }
      }],
    });
    return { game, first, second };
  };
  const { game, first } = await build("0,0,1,1"), run = q.simulate(game).step(6);
  const save = run.save(), hash = run.hash();
  assert.deepEqual(q.tileLayers(run.world).names, ["L"]);
  assert.ok(!q.solidAt(run.world, { x: 0.5, y: 0.5 }) && first.looks(run.world).length === 0);
  run.seek(1);
  assert.ok(first.isPlaced(run.world) && q.solidAt(run.world, { x: 0.5, y: 0.5 }));
  assert.equal(run.seek(6).hash(), hash);

  const later = await build("1,1,0,0"), { world } = q.resume(later.game, save);
  assert.ok(later.second.isPlaced(world) && q.solidAt(world, { x: 0.5, y: 1.5 }));
  assert.ok(world.get(world.only(q.Sprite), q.Sprite).name in await later.second.sheet());
});
