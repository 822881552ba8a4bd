import assert from "node:assert/strict";
import { decode } from "fast-png";
import {
  latin1,
  SKLINE_CONFIG,
  SLC,
  SNAKE_CONFIG,
  SNAKE_MAP,
  SNAKE_RECORD,
} from "../support/files/samples.ts";
import { deno, DOT_GAME, folder, project, quadrille } from "../support/tools/project.ts";

async function json(...args: string[]) {
  const { code, out, err } = await quadrille(...args, "--json");
  return { code, err, ...out && JSON.parse(out) };
}

Deno.test("run records a replay that replay checks, stops in and draws", async () => {
  await using dir = await folder();
  const file = dir.file("a"),
    run = (ticks: string, ...more: string[]) =>
      json("run", "snakefop", "--seed", "2", "--ticks", ticks, ...more);
  const whole = await run("90", "--record", file);
  assert.equal((await json("replay", file)).hash, whole.hash);
  assert.equal(
    (await json("replay", file, "--tick", "70", "--png", dir.file("a.png"))).hash,
    (await run("70")).hash,
  );
  assert.ok(decode(await Deno.readFile(dir.file("a.png"))).width > 100);
  assert.equal((await json("inspect", file)).ticks, 90);
  assert.match((await json("replay", file, "--game", "skline")).err, /is of another game/);
});

Deno.test("a run whose system throws leaves a replay that throws the same", async () => {
  await using dir = await project({
    "game.ts": DOT_GAME.replace(
      "wraparound],",
      'function fragile(world) { if (world.tick === 7) throw new Error("ouch"); }],',
    ),
  });
  for (
    const args of [["run", "./game.ts", "--record", "a"], ["replay", "a", "--game", "./game.ts"]]
  ) {
    const { code, err } = await deno(["run", "-A", "@quadrille/core/cli", ...args], dir.path);
    assert.deepEqual([code, err.trim().split("\n").at(-1)], [
      1,
      "error: System fragile failed on tick 7: ouch",
    ]);
  }
});

Deno.test("a SnakeFoP record replays with its config and map, names a missing one, and stops at a bad line", async () => {
  await using dir = await folder({
    "a.rec": SNAKE_RECORD,
    "bad.rec": SNAKE_RECORD.replace("0 0 0 w", "0 0 0 x"),
    "quick.CONFIG": SNAKE_CONFIG,
  });
  assert.match((await json("replay", dir.file("a.rec"))).err, /needs the map "garden"/);
  await dir.write("garden.map", SNAKE_MAP);
  const good = await json("replay", dir.file("a.rec")),
    bad = await json("replay", dir.file("bad.rec"));
  assert.deepEqual([good.code, good.score, good.length, good.head], [0, 2, 5, { x: 7, y: 4 }]);
  assert.deepEqual([bad.code, bad.head], [1, { x: 7, y: 5 }]);
  assert.match(bad.err, /bad\.rec, line 6/);
});

Deno.test("inspect tells each kind of file by its content, and fails on one with nothing usable", async () => {
  await using dir = await folder({
    a: SNAKE_CONFIG,
    b: SNAKE_MAP,
    c: SKLINE_CONFIG,
    d: "3r\nU",
    e: "; \x1b[2Jx\n#####\n#@$.#\n#####",
    f: "#####\n#@$ #\n#####",
  });
  await Deno.writeFile(dir.file("g"), latin1(SLC));
  const kinds = [];
  for (const name of "abcd") kinds.push((await json("inspect", dir.file(name))).kind);
  assert.deepEqual(kinds, ["SnakeFoP config", "SnakeFoP map", "SkLine config", "Sokoban moves"]);
  assert.deepEqual((await json("inspect", dir.file("g"))).levels[0], {
    title: "Bend",
    width: 6,
    height: 5,
    boxes: 1,
    goals: 1,
    solutions: 0,
  });
  assert.ok(!(await quadrille("inspect", dir.file("e"))).out.includes("\x1b"));
  assert.equal((await json("inspect", dir.file("f"))).code, 1);
});

Deno.test("solve gives a verdict for each level", async () => {
  await using dir = await folder({
    a: "#####\n#@$.#\n#####\n\n#####\n#$@.#\n#####\n\n#####\n#@$ #\n#####\n",
  });
  const { levels } = await json("solve", dir.file("a"), "--limit", "5");
  assert.deepEqual(
    levels.map((
      { level, verdict, solution }: Record<string, unknown>,
    ) => [level, verdict, solution]),
    [[1, "solved", "R"], [2, "unsolvable", undefined], [3, "invalid", undefined]],
  );
});
