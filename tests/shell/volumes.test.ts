import assert from "node:assert/strict";
import { exportLibrary, importLibrary } from "../../src/shell/storage/library_file.ts";
import { Volumes } from "../../src/shell/storage/volumes.ts";
import { memoryStorage } from "../support/shell/shell.ts";

async function levelsIn(storage: ReturnType<typeof memoryStorage>) {
  const volumes = new Volumes(storage);
  await volumes.load();
  return [volumes.levels.sound.value, volumes.levels.music.value];
}

Deno.test("volumes are kept, also from two tabs, and travel in a library file", async () => {
  const storage = memoryStorage(), other = memoryStorage();
  assert.deepEqual(await levelsIn(storage), [10, 10]);
  await Promise.all([new Volumes(storage).set("sound", -1), new Volumes(storage).set("music", 3)]);
  await importLibrary(other, await exportLibrary(storage));
  assert.deepEqual(await levelsIn(other), [0, 3]);
});

Deno.test("a stored volume that makes no sense is full volume", async () => {
  const storage = memoryStorage();
  await storage.set("choices/.volume", { sound: "loud", music: 1e9 });
  assert.deepEqual(await levelsIn(storage), [10, 10]);
});
