// What the second release stores. If a value differs, mend the code, not the value or the file.
import assert from "node:assert/strict";
import { replay, resume } from "@quadrille/core";
import hitbricks from "@quadrille/core/games/hitbricks";
import { cabinet as duel } from "@quadrille/core/games/skline-duel";
import { cabinet as sokoban } from "@quadrille/core/games/sokoban";
import { game as wick } from "../../examples/wick/mod.ts";
import { replayInLink } from "../../src/shell/files/link.ts";
import { collectExitCopies } from "../../src/shell/storage/exit_copy.ts";
import { exportLibrary, importLibrary } from "../../src/shell/storage/library_file.ts";
import { PlayerData } from "../../src/shell/storage/player_data.ts";
import exitCopy from "../replays/exit_copy.json" with { type: "json" };
import hitbricksSave from "../replays/hitbricks_rules_2.save" with { type: "text" };
import match from "../replays/library-3-match.export" with { type: "text" };
import link from "../replays/sokoban.link" with { type: "text" };
import unrecorded from "../replays/unrecorded.save" with { type: "text" };
import wickSave from "../replays/wick.save" with { type: "text" };
import { memoryStorage } from "../support/shell/shell.ts";

Deno.test("stored saves of Wick and of HitBricks' second rules open, and their inputs replay", () => {
  for (const open of [resume, replay]) {
    const night = open(wick, wickSave), bricks = open(hitbricks, hitbricksSave);
    assert.deepEqual([night.hash(), night.score], ["df6019f17dcceced", 4]);
    assert.deepEqual([bricks.hash(), bricks.world.version], ["d35e9726036e18fb", 2]);
  }
});

Deno.test("a stored export has an online match's replay and the player's name", async () => {
  const storage = memoryStorage(), { library } = new PlayerData(duel, storage);
  await importLibrary(storage, { name: "match", text: match });
  await library.load();
  const run = replay(duel.game, library.ofKind("replay")[0].text);
  assert.deepEqual([run.status, run.hash()], ["won", "1428debb86a4bf5b"]);
  assert.deepEqual(await storage.get("choices/.online"), { name: "Zoë" });
  assert.deepEqual(
    JSON.parse((await exportLibrary(storage)).text).entries,
    JSON.parse(match).entries,
  );
});

Deno.test("a stored link opens", async () => {
  const text = await replayInLink("sokoban", new URL(link).hash);
  assert.equal(replay(sokoban.game, text!).hash(), "fae828c65b885d3d");
});

// Its inputs were cut off after the first tick, since a file that had met the limit would be huge.
Deno.test("a stored save from past the limit of a recording opens only as a save", () => {
  const run = resume(sokoban.game, unrecorded);
  assert.deepEqual([run.tick, run.length, run.hash()], [3, 1, "fae828c65b885d3d"]);
  assert.throws(() => replay(sokoban.game, unrecorded), /opens only as a save/);
});

Deno.test("a game that a closing page left takes the place of the one that it went on from", async () => {
  const left: Record<string, string> = Object.assign(
    Object.create({
      getItem: (key: string) => left[key],
      removeItem: (key: string) => delete left[key],
    }),
    exitCopy,
  );
  const real = Object.getOwnPropertyDescriptor(globalThis, "localStorage")!;
  Object.defineProperty(globalThis, "localStorage", { value: left, configurable: true });
  try {
    const { unfinished } = new PlayerData(sokoban, memoryStorage());
    await unfinished.keep(JSON.parse(Object.values(exitCopy)[0]).from);
    await collectExitCopies("sokoban", unfinished);
    await unfinished.load();
    const hashes = unfinished.all.value.map(({ text }) => resume(sokoban.game, text).hash());
    assert.deepEqual([hashes, Object.keys(left)], [["fa811ff2594eb008"], []]);
  } finally {
    Object.defineProperty(globalThis, "localStorage", real);
  }
});
