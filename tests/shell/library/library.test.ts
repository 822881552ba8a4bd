import assert from "node:assert/strict";
import { defineGame, replay, resume } from "@quadrille/core";
import { cabinet as hitbricks } from "@quadrille/core/games/hitbricks";
import { cabinet as qtsnake } from "@quadrille/core/games/qtsnake";
import { cabinet as skline } from "@quadrille/core/games/skline";
import { cabinet as snakefop } from "@quadrille/core/games/snakefop";
import { cabinet as sokoban } from "@quadrille/core/games/sokoban";
import type { Cabinet } from "@quadrille/core/shell";
import { PlayerData } from "../../../src/shell/storage/player_data.ts";
import { exportLibrary, importLibrary } from "../../../src/shell/storage/library_file.ts";
import { isLibraryFile } from "../../../src/shell/storage/library_format.ts";
import type { Storage } from "../../../src/shell/storage/storage.ts";
import stored from "../../replays/library.export" with { type: "text" };
import second from "../../replays/library-2.export" with { type: "text" };
import choices from "../../replays/library-3-choices.export" with { type: "text" };
import { mutations } from "../../support/files/mutate.ts";
import { memoryStorage } from "../../support/shell/shell.ts";

async function imported(text: string) {
  const storage = memoryStorage();
  await importLibrary(storage, { name: "the-file", text });
  return storage;
}

async function dataOf(cabinet: Cabinet, storage: Storage) {
  const data = new PlayerData(cabinet, storage);
  await data.load();
  return data;
}

Deno.test("the stored library export opens whole, in every game", async () => {
  const storage = await imported(stored);
  const [line, boxes, bricks, fop, qt] = await Promise.all(
    [skline, sokoban, hitbricks, snakefop, qtsnake].map((cabinet) => dataOf(cabinet, storage)),
  );
  assert.equal(await storage.get("muted"), true);

  const [played, brought] = [...(await line.rankings.lists()).values()].flat();
  assert.deepEqual([
    replay(skline.game, played.replay!).score,
    played.score,
    brought.score,
    brought.imported,
  ], [8.1, 8.1, 7.5, true]);
  assert.equal(line.choices.settings().config.rate, 20);

  assert.deepEqual(boxes.shelf!.set.value.levels.map(({ title }) => title), [
    "Bend",
    "Open",
    "Line",
  ]);
  assert.deepEqual(boxes.shelf!.bestOf(sokoban.levels!.builtIn().levels[0]), {
    Moves: 3,
    Pushes: 2,
  });
  for (const { text } of [boxes.unfinished.all.value[0], ...boxes.library.ofKind("save")]) {
    assert.equal(resume(sokoban.game, text).text().split("\n")[2], "# @$ #");
  }
  assert.deepEqual(bricks.shelf!.chosen.level.settings, { wall: ["#o#", "2.2", "X.X"] });

  const { mapName, map, config } = fop.choices.settings();
  assert.deepEqual([mapName, map.open, config.seed], ["garden", ["left", "right"], 77]);
  assert.equal(fop.library.ofKind("map")[0].notes[0].text, "庭 <b>حديقة</b>\nтропа");
  assert.equal(replay(snakefop.game, fop.library.ofKind("replay")[0].text).score, 2);
  assert.ok(resume(qtsnake.game, qt.unfinished.all.value[0].text).tick >= 40);
});

Deno.test("a library exports what it imported, and importing that again adds nothing", async () => {
  const storage = await imported(stored);
  await importLibrary(storage, await exportLibrary(storage));
  assert.deepEqual(
    JSON.parse((await exportLibrary(storage)).text).entries,
    JSON.parse(stored).entries,
  );
});

Deno.test("a library file is still known after a tool has sorted its keys", () => {
  const { format, version, entries } = JSON.parse(stored);
  assert.ok(isLibraryFile({ name: "f", text: JSON.stringify({ entries, format, version }) }));
  assert.ok(!isLibraryFile({ name: "f", text: JSON.stringify({ note: stored }) }));
});

Deno.test("a mutated library file is stored whole or not at all", async () => {
  let refused = 0;
  for (const text of mutations(stored, 300)) {
    const storage = memoryStorage();
    const error = await importLibrary(storage, { name: "the-file", text }).then(
      () => undefined,
      (error) => error,
    );
    const keys = [...(await storage.list("")).keys()];
    assert.deepEqual(keys, error ? [] : Object.keys(JSON.parse(text).entries));
    if (error) assert.match(error.message, /^the-file/), refused++;
  }
  assert.ok(refused > 30 && refused < 270, `${refused} refused`);
});

Deno.test("an item that cannot be read is named, and is never the chosen one", async () => {
  const data = new PlayerData(
    snakefop,
    await imported(stored.replace("10 10\\n", "10 ten\\n")),
  );
  await assert.rejects(data.load(), /garden, line 1: expected the height/);
  await assert.rejects(
    data.choices.choose("map", data.library.ofKind("map")[0].id),
    /garden, line 1/,
  );
  assert.equal(data.choices.settings().mapName, "default");
});

Deno.test("a built-in item's name is taken, unless the text is the same too", async () => {
  const { library } = await dataOf(snakefop, memoryStorage()),
    { builtIn } = snakefop.kinds![1];
  await library.add("map", "default", builtIn.default);
  await library.add("map", "default", builtIn.endless);
  assert.deepEqual(library.items.value.map(({ name }) => name), ["default (2)"]);
});

const entriesOf = async (storage: Storage) =>
  JSON.parse((await exportLibrary(storage)).text).entries;

Deno.test("the stored format 2 export opens whole, and twice is once", async () => {
  const storage = await imported(second);
  await importLibrary(storage, { name: "again", text: second });
  assert.deepEqual(await entriesOf(storage), JSON.parse(second).entries);
  const boxes = await dataOf(sokoban, storage), [first] = sokoban.levels!.builtIn().levels;
  assert.deepEqual([boxes.shelf!.wasWonWithHelp(first), boxes.shelf!.bestOf(first)], [
    true,
    undefined,
  ]);
  assert.equal(resume(sokoban.game, boxes.unfinished.all.value[0].text).tick, 1);
  const fop = await dataOf(snakefop, storage), [[list, [row]]] = await fop.rankings.lists();
  assert.deepEqual([list, replay(snakefop.game, row.replay!).score], [row.list, row.score]);
  assert.equal(fop.library.named("config", "default (2)")!.imported!.name, "default");
});

Deno.test("the stored export of volumes, keys and progress opens whole", async () => {
  const storage = await imported(choices), { volumes, keys } = await dataOf(sokoban, storage);
  assert.deepEqual(await entriesOf(storage), JSON.parse(choices).entries);
  assert.deepEqual([volumes.levels.sound.value, volumes.levels.music.value], [4, 0]);
  assert.deepEqual([keys.of("right"), keys.of("up")], [["KeyL", "KeyD"], ["ArrowUp"]]);
  const field = { width: 1, height: 1 }, settings = { gold: 0, wax: 1 };
  const game = defineGame({ name: "wick", field, settings, systems: [] });
  const { progress } = await dataOf({ game, progress: { update: () => ({}) } }, storage);
  assert.deepEqual(progress.values, { gold: 42, wax: 0 });
});

Deno.test("a library import keeps both of two unfinished games, and both sides' choices", async () => {
  const storage = memoryStorage(), mine = { time: 1, detail: "", text: "mine" };
  const keys = [stored, second].flatMap((text) => Object.keys(JSON.parse(text).entries))
    .filter((key) => key.startsWith("current/"));
  for (const key of keys) await storage.set(key, mine);
  await storage.set("choices/skline", { difficulty: 4 });
  for (const text of [stored, second, stored, second]) {
    await importLibrary(storage, { name: "f", text });
  }
  const games = [...(await storage.list<typeof mine>("current/")).values()];
  assert.deepEqual([games.length, games.filter(({ text }) => text === "mine").length], [
    keys.length * 2,
    keys.length,
  ]);
  assert.equal((await dataOf(sokoban, storage)).unfinished.all.value.length, 4);
  assert.deepEqual(await storage.get("choices/skline"), {
    config: "1par2y3byrtimz70s1e",
    difficulty: 4,
  });
});

Deno.test("a library import never makes two items of one name", async () => {
  const storage = memoryStorage(), { library } = await dataOf(snakefop, storage);
  await library.add("map", "garden", snakefop.kinds![1].builtIn.endless);
  const text = stored.replace(/("kind": "config",\s*"name": )"[^"]*"/g, '$1"default"');
  for (let twice = 0; twice < 2; twice++) {
    await importLibrary(storage, { name: "f", text }, [snakefop]);
  }
  await library.load();
  assert.deepEqual(
    [...library.ofKind("map"), ...library.ofKind("config")].map(({ name }) => name).sort(),
    ["default (2)", "garden", "garden (2)"],
  );
});
