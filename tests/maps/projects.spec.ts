import assert from "node:assert/strict";
import { ROOT } from "../support/tools/dev_server.ts";
import { layer, png, tileset, tmx } from "../support/files/maps.ts";
import { deno, project } from "../support/tools/project.ts";

async function output(words: string[], folder: string) {
  const { code, out, err } = await deno(words, folder);
  assert.equal(code, 0, out + err);
  return out;
}

/** Loads the games that are named, in that order. It writes their saves, or checks all that there are. */
const GAMES = `
import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { drawMaps, loadMap } from "@quadrille/core/maps";

const [verb, ...names] = Deno.args, levels = [];
for (const name of names) levels.push(await loadMap(new URL(name + "/level.tmx", import.meta.url)));
for (const [i, level] of levels.entries()) {
  const game = q.defineGame({
    name: names[i],
    field: level.field,
    sprites: [level.sheet],
    tiles: drawMaps(level),
    setup: (world) => void level.place(world, { solid: "L", spawnDecor: true }),
    systems: [],
  });
  const fresh = q.simulate(game).step(2), file = names[i] + ".sav";
  if (verb === "save") Deno.writeTextFileSync(file, fresh.save());
  const run = q.resume(game, Deno.readTextFileSync(file));
  assert.ok(level.name === "level" && level.isPlaced(run.world));
  assert.deepEqual([run.hash(), run.text()], [fresh.hash(), fresh.text()]);
  if (verb === "open") assert.deepEqual(await run.pixels({ scale: 4 }), await fresh.pixels({ scale: 4 }));
}`;

Deno.test("games with maps and tilesets of one name open their saves, whichever loads first", async () => {
  await using dir = await project({ "games.ts": GAMES });
  for (const [name, cells, width] of [["a", "1,0,0,0", 16], ["b", "0,2,0,0", 20]] as const) {
    const inner = `${layer(cells)}<objectgroup><object gid="5" y="8"/></objectgroup>`;
    Deno.mkdirSync(dir.file(name));
    await dir.write(`${name}/level.tmx`, tmx(inner));
    Deno.writeFileSync(dir.file(`${name}/tiles.png`), await png(width));
  }
  for (const words of ["save a b", "open b a", "open b"]) {
    await output(["run", "-A", "games.ts", ...words.split(" ")], dir.path);
  }
});

Deno.test("a new project checks and tests with a map and its tileset in it", async () => {
  await using dir = await project({});
  const game = dir.file("game");
  await output(["run", "-A", "main.ts", "new", game], ROOT);
  Deno.mkdirSync(`${game}/maps`);
  Deno.writeFileSync(`${game}/maps/tiles.png`, await png());
  await dir.write("game/maps/set.tsx", `<?xml version="1.0"?>\n${tileset()}`);
  await dir.write(
    "game/maps/a.tmx",
    tmx(layer("1,1,1,1"), '<tileset firstgid="1" source="set.tsx"/>'),
  );
  await dir.write(
    "game/map.test.ts",
    `import { loadMap } from "@quadrille/core/maps";
    Deno.test("loads", async () => void await loadMap(new URL("./maps/a.tmx", import.meta.url)));`,
  );
  await output(["check"], game);
  assert.match(await output(["task", "test"], game), /4 passed/);
});
