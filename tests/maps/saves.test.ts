import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { drawMaps, type MapLevel, renameInSave } from "@quadrille/core/maps";
import { layer, ldtk, ldtkLayer, ldtkLevel, levels, tmx } from "../support/files/maps.ts";
import { warningsOf } from "../support/warnings.ts";

function gameOf(maps: MapLevel[], migrate?: (saved: q.SavedGame) => void) {
  const solid = maps[0].layers.findLast(({ kind }) => kind === "tiles")!.name;
  return q.defineGame({
    name: "saves",
    field: maps[0].field,
    sprites: maps.map(({ sheet }) => sheet),
    tiles: drawMaps(...maps),
    setup: (world) => void maps[0].place(world, { solid, spawnDecor: true }),
    systems: [],
    migrate,
  });
}

const saveOf = (maps: MapLevel[]) => q.simulate(gameOf(maps)).step(2).save();

async function town(file: string, names = ["Ground", "Walls"], walls = "0,2,0,0") {
  const inner = names.map((name, i) =>
    layer(i < names.length - 1 ? "1,1,1,0" : walls, `name="${name}"`)
  );
  return await levels({ [file]: tmx(inner.join("")).replace("tiles.png", "../tiles.png") });
}

/** A run's text, and the warnings of drawing it twice. */
function drawn(run: { text(): string }) {
  let text = "";
  const warnings = warningsOf(() => (run.text(), text = run.text()));
  return [text, ...warnings].join("|");
}

Deno.test("a save draws a renamed layer, and names one that has gone", async () => {
  const save = saveOf(await town("a.tmx"));
  assert.equal(drawn(q.resume(gameOf(await town("a.tmx", ["Floor", "Rock"])), save)), "s#\ns.");
  assert.match(
    drawn(q.resume(gameOf(await town("a.tmx", ["Walls"])), save)),
    /^\.#\n\.\.\|\/a.tmx has no layer "Ground"[^|]*$/,
  );
});

Deno.test("a save draws the planes that an LDtk layer has no longer", async () => {
  const cave = (name: string, count: number) => {
    const autoLayerTiles = Array(count).fill({ px: [4, 0], src: [0, 0] });
    const grid = ldtkLayer(name, "IntGrid", { intGridCsv: [1, 0, 0, 0], autoLayerTiles });
    return levels({ cave: ldtk({ levels: [ldtkLevel("Pit", [grid])] }) });
  };
  const save = saveOf(await cave("Old", 2));
  for (const name of ["Old", "New"]) {
    const maps = await cave(name, 1), { world } = q.resume(gameOf(maps), save);
    const sources = maps[0].looks(world).map((look) => "source" in look && look.source);
    assert.deepEqual(sources.filter((each) => `${each}`.startsWith("Old")), ["Old#2", "Old#3"]);
  }
});

Deno.test("a renamed level is found by its content or its layers, or else is named", async () => {
  // As in a later build, no loaded map has the saved name.
  const gone = ({ singletons }: q.SavedGame) => void (singletons.PlacedMap.level = "gone");
  const save = saveOf(await town("b.tmx", undefined, "0,3,0,0"));
  const [other] = await town("c.tmx", ["X"]), [same] = await town("d.tmx", undefined, "0,3,0,0");
  const run = q.resume(gameOf([other, same], gone), save);
  assert.equal(drawn(run), "s#\ns.");
  assert.deepEqual([other.isPlaced(run.world), same.isPlaced(run.world)], [false, true]);
  await town("b.tmx");
  const [edited] = await town("e.tmx"), [rival] = await town("f.tmx");
  assert.match(drawn(q.resume(gameOf([other, edited], gone), save)), /^s#\ns\.\|.*"gone".* as "e"/);
  assert.match(
    drawn(q.resume(gameOf([rival, edited], gone), save)),
    /^\.#\n\.\.\|.*"gone".* not drawn/,
  );
  assert.match(
    drawn(q.resume(gameOf([other]), saveOf([rival]))),
    /"f" is placed, but was not given/,
  );
});

Deno.test("renameInSave gives an old save the state of a new run, and can run twice", async () => {
  const save = saveOf(await town("g.tmx"));
  const maps = await town("h.tmx", ["Floor", "Bricks"]);
  const renames = { levels: { g: "h" }, layers: { Ground: "Floor", Walls: "Bricks" } };
  const game = gameOf(maps, (saved) => renameInSave(saved, renames)), run = q.resume(game, save);
  assert.ok(maps[0].isPlaced(run.world));
  assert.equal(q.solidAt(run.world, { x: 1.5, y: 0.5 })?.layer, "Bricks");
  assert.equal(run.hash(), q.simulate(game).step(2).hash());
  assert.equal(drawn(q.resume(game, run.step(1).save())), "s#\ns.");
  const clash = gameOf(maps, (saved) => renameInSave(saved, { layers: { Ground: "Walls" } }));
  assert.throws(() => q.resume(clash, save), /two of its layers would be called "Walls"/);
});

Deno.test("levels of one name are told apart by their folders, also once they are edited", async () => {
  const [one] = await town("one/hall.tmx"), alone = saveOf([one]);
  const [two] = await town("two/hall.tmx", undefined, "2,0,0,0"), together = saveOf([two, one]);
  const placed = (maps: MapLevel[], save: string) => {
    const { world } = q.resume(gameOf(maps), save);
    return maps.map((level) => `${level.name} ${level.isPlaced(world)}`);
  };
  assert.deepEqual(placed([two, one], alone), ["hall false", "hall true"]);
  const [edited] = await town("two/hall.tmx");
  assert.deepEqual(placed([one, edited], together), ["hall false", "hall true"]);
});
