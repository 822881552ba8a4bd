import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import { cabinet as snakefop } from "@quadrille/core/games/snakefop";
import { cabinet as sokoban } from "@quadrille/core/games/sokoban";
import { importFiles } from "../../../src/shell/files/importing.ts";
import { canOpen } from "../../../src/shell/files/item_actions.ts";
import { exportLibrary, importLibrary } from "../../../src/shell/storage/library_file.ts";
import { PlayerData } from "../../../src/shell/storage/player_data.ts";
import { Storage } from "../../../src/shell/storage/storage.ts";
import { MemoryDatabase, memoryStorage, openShell, settled } from "../../support/shell/shell.ts";

const fileOf = (entries: object) => ({
  name: "library.json",
  text: JSON.stringify({ format: "quadrille-library", version: 3, entries }),
});
const item = (id: string, text = id) => ({ id, kind: "save", name: id, text, time: 1, notes: [] });
const items = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`item/sokoban/${i}`, item(`${i}`)]));

/** Counts the database's calls from now on. */
function countCalls(database: MemoryDatabase) {
  const calls = { read: 0, write: 0 };
  database.refuses = (call) => (calls[call]++, false);
  return calls;
}

Deno.test("a library file is stored in one write, which another tab follows in a read or two", async () => {
  await using other = await openShell(sokoban);
  await settled();
  const calls = countCalls(other.database);
  await importLibrary(new Storage(other.database.connect()), fileOf(items(100)));
  await settled();
  assert.deepEqual([other.shell.data.library.items.value.length, calls.write], [100, 1]);
  assert.ok(calls.read <= 3, `${calls.read} reads`);
});

Deno.test("many files are imported with one reading of the library", async () => {
  await using tab = await openShell(sokoban);
  const files = Array.from({ length: 20 }, (_, seed) => ({
    name: "same.replay",
    text: simulate(sokoban.game, { seed }).record(),
  }));
  const calls = countCalls(tab.database);
  await importFiles(tab.shell.data, [...files, files[0]]);
  assert.equal(new Set(tab.database.under("item/").map(({ name }) => name)).size, 20);
  assert.deepEqual([tab.shell.data.library.items.value.length, calls.read], [20, 1]);
});

Deno.test("an import that does not fit stores what it can, and the rest when there is room", async () => {
  const database = new MemoryDatabase(), storage = new Storage(database.connect());
  let writes = 0;
  database.refuses = (call) => call === "write" && (++writes === 1 || database.entries.size === 2);
  await importLibrary(storage, fileOf(items(4)));
  assert.deepEqual([database.entries.size, (await storage.list("item/")).size], [2, 4]);
  database.refuses = () => false;
  await storage.retry();
  assert.deepEqual(Object.fromEntries(database.entries), items(4));
});

Deno.test("a choice that is called text is merged like any other", async () => {
  const storage = memoryStorage();
  await storage.set("choices/words", { text: "mine" });
  await importLibrary(storage, fileOf({ "choices/words": { text: "theirs", size: 2 } }));
  assert.deepEqual([...await storage.list("")], [["choices/words", { text: "mine", size: 2 }]]);
});

Deno.test("a score that is not finite does not spoil an export", async () => {
  const [storage, other] = [memoryStorage(), memoryStorage()];
  await storage.set("ranking/a", [Infinity, 5, NaN].map((score, time) => ({ score, time })));
  await importLibrary(other, await exportLibrary(storage));
  const rows = await other.get<{ score: number }[]>("ranking/a");
  assert.deepEqual(rows!.map(({ score }) => score), [Number.MAX_VALUE, 5, 0]);
});

Deno.test("what another release has added to an item is kept, and its kinds are not opened", async () => {
  const storage = memoryStorage(), newer = { ...item("a"), kind: "ghost", starred: true };
  await importLibrary(storage, fileOf({ "item/sokoban/a": newer }));
  assert.deepEqual(await storage.get("item/sokoban/a"), newer);
  const kinds = ["ghost", "levels", "map", "save"];
  assert.deepEqual(kinds.filter((kind) => canOpen(sokoban, kind)), ["levels", "save"]);
  assert.deepEqual(kinds.filter((kind) => canOpen(snakefop, kind)), ["map", "save"]);
});

Deno.test("an edit that storage refused is kept, though another tab edits the item meanwhile", async () => {
  const database = new MemoryDatabase();
  const [one, two] = [1, 2].map(() => new PlayerData(sokoban, new Storage(database.connect())));
  const first = await one.library.add("save", "Mine", "first");
  database.refuses = (call) => call === "write";
  await one.library.replace(first, "from one");
  database.refuses = () => false;
  await two.library.replace(first, "from two");
  await one.storage.retry();
  await settled();
  assert.deepEqual(database.under("item/").map(({ name, text }) => `${name}: ${text}`), [
    "Mine: from two",
    "Mine (2): from one",
  ]);
});

Deno.test("an import while storage cannot be read keeps both of what turns out to clash", async () => {
  const game = (text: string, time: number) => ({ time, detail: "", text });
  const file = fileOf({ "item/sokoban/a": item("a", "theirs"), "current/sokoban": game("far", 2) });
  const [working, broken] = [new MemoryDatabase(), new MemoryDatabase()];
  for (const database of [working, broken]) {
    const storage = new Storage(database.connect());
    database.entries.set("item/sokoban/a", item("a", "mine")).set(
      "current/sokoban",
      game("near", 1),
    );
    database.refuses = () => database === broken;
    await importLibrary(storage, file);
    await storage.retry();
    database.refuses = () => false;
    await storage.retry();
    await settled();
    assert.equal(storage.holdsUnsaved, false);
  }
  assert.deepEqual(broken.under("").map(({ text }) => text), ["mine", "near", "theirs", "far"]);
  assert.deepEqual(broken.entries, working.entries);
});

Deno.test("deleting what was imported while storage could not be read spares the stored item", async () => {
  const database = new MemoryDatabase(), storage = new Storage(database.connect());
  const { library } = new PlayerData(sokoban, storage);
  database.entries.set("item/sokoban/a", item("a", "mine"));
  database.refuses = () => true;
  await importLibrary(storage, fileOf({ "item/sokoban/a": item("a", "theirs") }));
  await library.load();
  await library.remove(library.find("a")!);
  database.refuses = () => false;
  await storage.retry();
  assert.deepEqual(await storage.get("item/sokoban/a"), item("a", "mine"));
});
